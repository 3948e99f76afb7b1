//! What players and the pit boss can tell a table to do.

use cutcard_core::{Action, Card, Money, Move, Seat, SideStakes, Wager};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::settings::Settings;
use crate::bytes::Hash;
use crate::ids::PlayerId;
use crate::record::Reaction;

/// A player's order, with an id that makes it safe to send again.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct PlayerCommand {
    /// Any text that the client has not used at this table before. Sent again, the command
    /// succeeds and changes nothing more.
    pub id: String,
    /// What to do.
    #[serde(flatten)]
    pub order: PlayerOrder,
}

/// What a player can do at a table.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
#[expect(missing_docs, reason = "each variant's line covers its fields")]
pub enum PlayerOrder {
    /// Take a seat, moving `buy_in` from the balance to the table.
    Sit { seat: Seat, buy_in: Money },
    /// Move more from the balance to the seat.
    AddChips { seat: Seat, amount: Money },
    /// Cash out, once the seat's round is over. In a room, be away.
    Leave { seat: Seat },
    /// Set the seat's stakes for the next round.
    Bet(Stakes),
    /// Take them back.
    ClearBet { seat: Seat },
    /// Give a seed for the promised shoe with this commitment.
    Seed {
        commitment: Hash,
        seed: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        seat: Option<Seat>,
    },
    /// Be ready for the cards, in all of one's seats.
    Deal { seat: Option<Seat> },
    /// Choose the move for a hand whose turn is to come, or with no `action` take the choice back.
    /// It is stale unless the seat holds these `cards` in this `round`.
    Decide { seat: Seat, round: u64, cards: Vec<Card>, action: Option<Move> },
    /// Be away no longer. Any other command but `seed` and `leave` does that too.
    Back { seat: Option<Seat> },
    /// React, for the table to see.
    React { reaction: Reaction, seat: Option<Seat> },
    /// Wait for a seat.
    Queue {},
    /// Stop waiting for one.
    LeaveQueue {},
    /// Take a card.
    Hit(Answer),
    /// Take no more cards.
    Stand(Answer),
    /// Double down.
    Double(Answer),
    /// Split a pair.
    Split(Answer),
    /// Give up the hand, early or late.
    Surrender(Answer),
    /// Take insurance.
    Insure(Answer),
    /// Take even money.
    EvenMoney(Answer),
    /// Pass up an offer.
    Decline(Answer),
}

/// What a seat bets. Every other field is the stake on a side bet, by its key.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Stakes {
    /// The seat.
    pub seat: Seat,
    /// The ante.
    pub amount: Money,
    /// The side bets.
    #[serde(flatten)]
    pub side: SideStakes,
}

/// Which prompt an order answers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Answer {
    /// The seat that was asked.
    pub seat: Seat,
    /// The prompt's number.
    pub turn: u64,
    /// The stake of a double or of insurance; the most allowed if left out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub amount: Option<Money>,
}

impl PlayerOrder {
    /// The order that puts down `wager`.
    pub fn betting(seat: Seat, wager: Wager) -> PlayerOrder {
        PlayerOrder::Bet(Stakes { seat, amount: wager.ante, side: wager.side })
    }

    /// The order that answers a prompt with `chosen`.
    pub fn answering(chosen: Move, answer: Answer) -> PlayerOrder {
        match chosen {
            Move::Hit => PlayerOrder::Hit(answer),
            Move::Stand => PlayerOrder::Stand(answer),
            Move::Double => PlayerOrder::Double(answer),
            Move::Split => PlayerOrder::Split(answer),
            Move::Surrender => PlayerOrder::Surrender(answer),
            Move::Insure => PlayerOrder::Insure(answer),
            Move::EvenMoney => PlayerOrder::EvenMoney(answer),
            Move::Decline => PlayerOrder::Decline(answer),
        }
    }

    /// The prompt that this order answers and how, if it answers one.
    pub(crate) fn as_answer(&self) -> Option<(Answer, Action)> {
        let (answer, chosen) = match *self {
            PlayerOrder::Hit(answer) => (answer, Move::Hit),
            PlayerOrder::Stand(answer) => (answer, Move::Stand),
            PlayerOrder::Double(answer) => (answer, Move::Double),
            PlayerOrder::Split(answer) => (answer, Move::Split),
            PlayerOrder::Surrender(answer) => (answer, Move::Surrender),
            PlayerOrder::Insure(answer) => (answer, Move::Insure),
            PlayerOrder::EvenMoney(answer) => (answer, Move::EvenMoney),
            PlayerOrder::Decline(answer) => (answer, Move::Decline),
            _ => return None,
        };
        Some((answer, Action::new(chosen, answer.amount)))
    }
}

/// An order of the pit boss, with what makes it act once, and only on what they saw.
#[derive(Debug, Clone, PartialEq)]
pub struct PitCommand {
    /// Sent again with the same id, the order succeeds and changes nothing more.
    pub id: Option<String>,
    /// How the table stood when the order was given.
    pub seen: Seen,
    /// What to do.
    pub order: PitOrder,
}

/// Parts of a table's view that an order was meant for. If one has changed, the order is stale.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Seen {
    /// The view's `version`.
    pub version: Option<u64>,
    /// The view's `round`.
    pub round: Option<u64>,
    /// The number of the view's shoe.
    pub shoe: Option<u64>,
}

impl From<PitOrder> for PitCommand {
    fn from(order: PitOrder) -> PitCommand {
        let (id, version) = match &order {
            PitOrder::Change(settings) => (settings.id.clone(), settings.version),
            _ => (None, None),
        };
        PitCommand { id, seen: Seen { version, ..Seen::default() }, order }
    }
}

/// What the pit boss can do at a table.
#[derive(Debug, Clone, PartialEq)]
#[expect(missing_docs, reason = "each variant's line covers its fields")]
pub enum PitOrder {
    /// Change the settings. Rules wait for the next round, or the next shoe if they need another.
    Change(Settings),
    /// Start no more rounds for now.
    Pause,
    /// Start rounds again.
    Resume,
    /// Retire the shoe, once the round is over.
    Shuffle { reason: String },
    /// Call off the round, and retire its shoe.
    Void { reason: String },
    /// Stand a player's hands, and cash them out once the round is over.
    Remove { player: PlayerId, reason: String },
    /// Finish the round, cash everyone out and retire the shoe.
    Close,
}
