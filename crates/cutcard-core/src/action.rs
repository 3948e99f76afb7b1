//! What a player is asked, and what they may answer.

use serde::{Deserialize, Serialize};
use strum::Display;

use crate::money::Money;

/// What the dealer is waiting to hear from a seat.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub enum Question {
    /// Give up half the ante before the dealer peeks?
    EarlySurrender,
    /// Take 1:1 for a natural, whatever is under the ace?
    EvenMoney,
    /// Bet that the dealer has a natural?
    Insurance,
    /// How is the active hand played?
    Play,
}

impl Question {
    /// The moves that answer this question, whether or not they are legal for a given hand.
    pub const fn moves(self) -> &'static [Move] {
        match self {
            Question::EarlySurrender => &[Move::Surrender, Move::Decline],
            Question::EvenMoney => &[Move::EvenMoney, Move::Decline],
            Question::Insurance => &[Move::Insure, Move::Decline],
            Question::Play => &[Move::Hit, Move::Stand, Move::Double, Move::Split, Move::Surrender],
        }
    }

    #[inline(always)]
    pub(crate) fn is_answered_by(self, chosen: Move) -> bool {
        // Spelt out, the commonest question's list is known to the compiler.
        match self {
            Question::Play => Question::Play.moves().contains(&chosen),
            offer => offer.moves().contains(&chosen),
        }
    }

    /// The answer of someone who says nothing: stand, or pass up the offer. It is always legal.
    pub const fn default_action(self) -> Action {
        match self {
            Question::Play => Action::Stand,
            _ => Action::Decline,
        }
    }
}

/// A kind of answer, without its amount.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, Display,
)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[strum(serialize_all = "lowercase")]
pub enum Move {
    /// Take a card.
    Hit,
    /// Take no more cards.
    Stand,
    /// Add a stake and take exactly one card.
    Double,
    /// Make two hands of a pair.
    Split,
    /// Give up the hand for half of its stake. After a double this is a rescue.
    Surrender,
    /// Take insurance.
    Insure,
    /// Take even money.
    #[strum(to_string = "even money")]
    EvenMoney,
    /// Pass up an offer.
    Decline,
}

/// An answer to a [`Question`]. An amount left out is the most that the rules and the seat's
/// chips allow.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Action {
    /// Take a card.
    Hit,
    /// Take no more cards.
    Stand,
    /// Add this stake and take exactly one card.
    Double(Option<Money>),
    /// Make two hands of a pair.
    Split,
    /// Give up the hand for half of its stake.
    Surrender,
    /// Insure for this amount.
    Insure(Option<Money>),
    /// Take even money.
    EvenMoney,
    /// Pass up an offer.
    Decline,
}

impl Action {
    /// The action that makes `chosen`, for `amount` where the move takes one.
    pub const fn new(chosen: Move, amount: Option<Money>) -> Action {
        match chosen {
            Move::Hit => Action::Hit,
            Move::Stand => Action::Stand,
            Move::Double => Action::Double(amount),
            Move::Split => Action::Split,
            Move::Surrender => Action::Surrender,
            Move::Insure => Action::Insure(amount),
            Move::EvenMoney => Action::EvenMoney,
            Move::Decline => Action::Decline,
        }
    }

    /// The move that this action makes.
    pub const fn kind(self) -> Move {
        match self {
            Action::Hit => Move::Hit,
            Action::Stand => Move::Stand,
            Action::Double(_) => Move::Double,
            Action::Split => Move::Split,
            Action::Surrender => Move::Surrender,
            Action::Insure(_) => Move::Insure,
            Action::EvenMoney => Move::EvenMoney,
            Action::Decline => Move::Decline,
        }
    }
}

impl From<Move> for Action {
    fn from(chosen: Move) -> Action {
        Action::new(chosen, None)
    }
}
