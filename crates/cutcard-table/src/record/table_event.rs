//! What happens at a table of the house. All of it is public.

use std::sync::Arc;

use cutcard_core::{Event, Rules, Seat};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Checkpoint, Envelope, Terms, Timing};
use crate::bytes::Hash;
use crate::fairness::{PlayerSeed, Promise};
use crate::ids::PlayerId;

/// One thing that happened at a table. Both kinds are told apart by one `type`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema, derive_more::From)]
#[serde(untagged)]
pub enum TableEvent {
    /// In the game itself.
    Game(Event),
    /// Around it.
    Pit(PitEvent),
}

/// What the house adds to the game: who sits where, the clock, the shoe's proof and the pit
/// boss's orders.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[expect(missing_docs, reason = "each variant's line covers its fields")]
pub enum PitEvent {
    /// The table opened. This is its first event.
    Opened { name: String, rules: Rules, timing: Timing },
    /// The table's name, timers or pace changed.
    Adjusted { name: String, timing: Timing },
    /// These rules will apply from the next round, or the next shoe if they need another.
    RulesOrdered { rules: Rules },
    /// No round starts until the table is resumed.
    Paused,
    /// Rounds may start again.
    Resumed,
    /// The shoe will be retired as soon as no round is in progress.
    ShuffleOrdered { reason: String },
    /// The round is to be void; `round_voided` follows.
    VoidOrdered { reason: String },
    /// The table will close as soon as no round is in progress.
    Closing,
    /// The table is closed. This is its last event.
    Closed,
    /// An order asked for what already held. It is recorded so that it cannot act later.
    Unchanged,
    /// The house started again, perhaps from a copy, so the live and the promised shoe retire once
    /// no round is in progress. After a backup, `round_voided` follows for a round that was.
    Restarted { from_backup: bool },
    /// The server's clock went back by this much, and every timer with it.
    ClockSetBack { millis: u64 },

    /// The seat is this player's; `seated` follows with the chips.
    SeatTaken { seat: Seat, occupant: Occupant },
    /// The seat will be cashed out as soon as its round is over.
    Leaving {
        seat: Seat,
        why: Departure,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        reason: Option<String>,
    },
    /// A seated player goes by another name.
    Renamed { player: PlayerId, name: String },
    /// The player has finished betting.
    Ready { player: PlayerId },
    /// The seat gave no answer, so it stands or declines.
    TimedOut { seat: Seat },
    /// The seat's player is gone for this reason, so it stands or declines.
    AnsweredFor { seat: Seat, why: Departure },
    /// The seat's bet would pass its player's own limits; `bet_cleared` follows.
    BetReturned { seat: Seat },
    /// The pause after a round is over.
    BetsOpened,
    /// The player let a timer run out, or stepped away from a room's table. Nobody waits for them.
    Away { player: PlayerId },
    /// A player who was away has acted again.
    Back { player: PlayerId },
    /// A seated player reacted.
    Reacted { player: PlayerId, reaction: Reaction },

    /// The seat's player chose a move ahead of their turn, in place of any that they had chosen.
    MoveSealed { seat: Seat, envelope: Envelope },
    /// In a room, the seat has a bet for the next hand, in place of any that it had.
    BetSealed { seat: Seat, envelope: Envelope },
    /// The seat's envelope is taken back unopened.
    SealWithdrawn { seat: Seat },
    /// This key opens the seat's envelope; its `acted` or `bet_placed` follows.
    Unsealed { seat: Seat, key: Hash },

    /// The player joined the back of the queue for a seat.
    Queued { player: PlayerId, name: String },
    /// A seat is held for this player, for a while.
    Called { player: PlayerId },
    /// The player left the queue, or did not take the seat that was held.
    Unqueued { player: PlayerId },

    /// The table is a room's, and plays for this. It follows `opened`, and the seats follow it.
    /// `sealed_by` is the SHA-256 of the house's seed for its bets' envelopes.
    TermsSet { terms: Terms, sealed_by: Hash },
    /// In a room, the seat made no bet; `bet_placed` follows with the least.
    BetForced { seat: Seat },
    /// In a room, the seat cannot cover the least bet, and plays no more.
    WentOut { seat: Seat },
    /// Every table of the room has caught up, so the last hand may be played.
    LastHandCalled,

    /// The house promised a shoe, and takes players' seeds for it.
    ShoeCommitted(Promise),
    /// A player gave a seed for a promised shoe, in place of any that they had given.
    SeedGiven { shoe: u64, player: PlayerId, seed: String },
    /// The promised shoe was shuffled with these seeds, in this order.
    ShoeShuffled { shoe: u64, seeds: Vec<PlayerSeed> },
    /// The shoe is finished, and this was the house's seed.
    ShoeRetired { shoe: u64, seed: Hash, why: Retirement },
    /// How the table stands between rounds, so that a reader may start here.
    Checkpoint(Box<Checkpoint>),

    /// A practice table went back to before a decision, or forward again. Read the view afresh.
    Rewound,
    /// A practice table's next round starts with chosen cards, and then a fresh shuffle.
    HandChosen,
}

/// What a player can say to the table.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "each is its own word")]
pub enum Reaction {
    Nice,
    Wow,
    Ha,
    Ouch,
    Luck,
}

/// Who sits in a seat.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Occupant {
    /// The player's number.
    pub player: PlayerId,
    /// The player's name.
    pub name: String,
    /// How a bot plays; a person has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<BotPlan>)]
    pub bot: Option<Arc<BotPlan>>,
}

impl Occupant {
    /// The player, unless it is a bot.
    pub fn person(&self) -> Option<PlayerId> {
        self.bot.is_none().then_some(self.player)
    }
}

/// How a bot plays, in full, so that it plays on after a restart.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct BotPlan {
    /// The text of a player file.
    pub player: String,
    /// The text of its chart. Where it is empty, that is basic strategy for the rules in force.
    pub chart: String,
}

/// Why a seat is given up.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Departure {
    /// The player asked to leave.
    Asked,
    /// The player has been away too long.
    Idle,
    /// The pit boss, or a room's host, removed the player.
    Removed,
    /// A bot, or a spare seat at a full table, gave way to a newcomer.
    GaveWay,
    /// The table closed.
    Closing,
}

impl Departure {
    /// Whether the house answers for the seat, and does not wait for its player.
    pub(crate) fn is_absence(self) -> bool {
        matches!(self, Departure::Removed | Departure::Idle)
    }
}

/// Why a shoe was retired.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Retirement {
    /// The cut card came out, the shoe ran dry, or the shuffler is continuous.
    Spent,
    /// The pit boss ordered a shuffle.
    Ordered,
    /// A round was void.
    Void,
    /// The table closed.
    Closing,
    /// The house started again, and a copy of it may have dealt or revealed the shoe.
    Restart,
}
