//! The audit trail: one hash chain for each table, and one for the house.

mod bans;
mod chain;
mod checkpoint;
mod envelope;
mod house_event;
mod queue;
mod room_event;
mod seen;
mod sight;
mod table_event;
mod timing;
mod tournament;

use cutcard_core::Event;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::clock::Millis;
use crate::ids::{PIT_BOSS, PlayerId};
pub use bans::Ban;
pub(crate) use bans::Bans;
pub use chain::{Chain, Head, PublicKey, Sealed, Signer, Tip};
pub use checkpoint::{Checkpoint, SeatCheckpoint, ShoeCheckpoint, Waiting, table_before_deal};
pub use envelope::Envelope;
pub use house_event::HouseEvent;
pub(crate) use queue::Queue;
pub use queue::Waiter;
pub use room_event::{Entrant, RoomEvent, RoomOpening, RoomPlan};
pub use seen::SeenCards;
pub use sight::Sight;
pub use table_event::{BotPlan, Departure, Occupant, PitEvent, Reaction, Retirement, TableEvent};
pub use timing::{Pace, Timing};
pub(crate) use tournament::Tournament;
pub use tournament::{Progress, Score, Terms};

/// The version of [`Entry`] that this release writes.
pub const FORMAT: u32 = 3;

/// The first format that today's engine wrote. A release whose engine would play any recorded
/// command differently raises [`FORMAT`] and sets this to it, and older rounds still verify.
pub const ENGINE_SINCE: u32 = 1;

/// Whose a command was, and the id that they gave it.
pub type CommandId = (PlayerId, String);

/// Who caused an entry.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Actor {
    /// This player or bot.
    Player(PlayerId),
    /// The pit boss, or the owner of a practice table.
    Pit,
    /// A timer, or the house's own routine.
    House,
    /// Someone who has not signed in.
    Stranger,
}

impl Actor {
    /// The number under which the actor's tokens and commands are stored.
    pub(crate) fn number(self) -> Option<PlayerId> {
        match self {
            Actor::Player(player) => Some(player),
            Actor::Pit => Some(PIT_BOSS),
            Actor::House | Actor::Stranger => None,
        }
    }
}

/// All that one command or timer caused, which is stored and shown as a whole or not at all.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Entry<E> {
    /// The version of this layout.
    pub format: u32,
    /// The number of the last of `events`. A chain numbers its events from 1, with no gaps.
    pub seq: u64,
    /// When it happened.
    pub at: Millis,
    /// Who caused it.
    pub by: Actor,
    /// The id that came with the command or the order.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub command: Option<String>,
    /// What happened.
    pub events: Vec<E>,
}

impl<E> Entry<E> {
    /// The entry that follows event number `previous`.
    pub fn after(
        previous: u64,
        at: Millis,
        by: Actor,
        command: Option<String>,
        events: Vec<E>,
    ) -> Entry<E> {
        Entry { format: FORMAT, seq: previous + events.len() as u64, at, by, command, events }
    }

    /// The number of the last event before this entry.
    pub fn previous_seq(&self) -> u64 {
        self.seq.saturating_sub(self.events.len() as u64)
    }

    /// The command that caused it, if that came with an id.
    pub fn command_id(&self) -> Option<CommandId> {
        Some((self.by.number()?, self.command.clone()?))
    }

    /// Each event with its number.
    pub fn numbered(&self) -> impl Iterator<Item = (u64, &E)> {
        (self.previous_seq() + 1..).zip(&self.events)
    }
}

/// A table's event as clients get it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct PublicEvent {
    /// The event's number at its table.
    pub seq: u64,
    /// When it happened.
    pub at: Millis,
    /// Who gave the command that led to it.
    pub by: Actor,
    /// What happened.
    #[serde(flatten)]
    pub event: TableEvent,
}

impl Entry<TableEvent> {
    /// Whether cards are dealt for a new round in it.
    pub fn starts_a_round(&self) -> bool {
        self.events
            .iter()
            .any(|event| matches!(event, TableEvent::Game(Event::RoundStarted { .. })))
    }

    /// The entry's events as clients get them.
    pub fn into_public_events(self) -> impl Iterator<Item = PublicEvent> {
        let (first, Entry { at, by, events, .. }) = (self.previous_seq() + 1, self);
        events.into_iter().zip(first..).map(move |(event, seq)| PublicEvent { seq, at, by, event })
    }
}
