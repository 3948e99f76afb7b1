//! What happens in a room, away from its tables. It is part of the house's chain.

use cutcard_core::Rules;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Terms, Timing};
use crate::ids::{PlayerId, RoomCode, TableId};

/// One thing that happened in a room.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[expect(missing_docs, reason = "each variant's line covers its fields")]
pub enum RoomEvent {
    /// The room was opened. This is its first event.
    Opened(Box<RoomOpening>),
    /// A player came in, or the host seated a bot.
    Joined(Entrant),
    /// A player left. After the start they keep their seat, and only stop being the host.
    Left { player: PlayerId },
    /// The host removed a player or a bot, who cannot come back.
    Removed { player: PlayerId },
    /// Everyone was seated at these tables, whose own chains begin.
    Started { tables: Vec<TableId> },
    /// No hand starts until the room is resumed.
    Paused,
    /// Hands may start again.
    Resumed,
    /// The host ended the room. Hands in progress play on.
    Ended,
}

/// How a room begins.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct RoomOpening {
    /// What is played.
    pub plan: RoomPlan,
    /// The host, and then any bots of the room before.
    pub entrants: Vec<Entrant>,
    /// Where it was opened from.
    pub address: String,
    /// The room of which it is the rematch.
    pub rematch_of: Option<RoomCode>,
}

/// What a room plays.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct RoomPlan {
    /// The room's name.
    pub name: String,
    /// The game, its limits and its chips.
    pub rules: Rules,
    /// The hands and the stack.
    #[serde(flatten)]
    pub terms: Terms,
    /// The timers and the pace.
    #[serde(flatten)]
    pub timing: Timing,
}

/// A player or a bot in a room.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Entrant {
    /// The player's number. A bot's is below zero.
    pub player: PlayerId,
    /// A name that nobody else in the room has.
    pub name: String,
}

impl Entrant {
    /// Whether it is a bot.
    pub fn is_bot(&self) -> bool {
        self.player.0 < 0
    }
}
