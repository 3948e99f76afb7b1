//! Why a command is refused.

use crate::action::Move;
use crate::money::Money;
use crate::seat::Seat;
use crate::settlement::BetKind;
use crate::side_bets::SideBet;

/// The reason that a command changed nothing, worded for the player.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each variant's message is its description")]
pub enum Refusal {
    #[error("seat {0} is taken")]
    SeatTaken(Seat),
    #[error("nobody sits in seat {0}")]
    SeatEmpty(Seat),
    #[error("a seat takes chips worth more than nothing, not {0}")]
    NoChips(Money),
    #[error("a round is in progress")]
    RoundInProgress,
    #[error("no round is in progress")]
    NoRound,
    #[error("nobody has bet")]
    NoBets,
    #[error("it is not seat {0}'s turn")]
    OutOfTurn(Seat),

    #[error("this table has no {0}")]
    BetNotOffered(BetKind),
    #[error("a seat makes {} side bets at most", SideBet::MOST)]
    TooManySideBets,
    #[error("the {bet} must be from {min} to {max}, not {stake}")]
    OutsideLimits { bet: BetKind, stake: Money, min: Money, max: Money },
    #[error("the table's chips cannot make {0}")]
    NotInChips(Money),
    #[error("insurance goes in steps of {0}")]
    InsuranceStep(Money),
    #[error("that takes {needed} in chips, and the seat has {held}")]
    InsufficientChips { needed: Money, held: Money },

    #[error("{0} does not answer the dealer's question")]
    NotAsked(Move),
    #[error("this table does not let you {0}")]
    NotAtThisTable(Move),
    #[error("you can {0} only on your first two cards")]
    NotFirstTwoCards(Move),
    #[error("you cannot {0} after a split")]
    NotAfterSplit(Move),
    #[error("split aces get one card each")]
    SplitAces,
    #[error("a hand that has doubled cannot hit")]
    Doubled,
    #[error("the hand has doubled as often as this table allows")]
    TooManyDoubles,
    #[error("you can double only on a hard total from {0} to 11")]
    DoubleTotal(u8),
    #[error("this table doubles for the whole stake only")]
    NoDoubleForLess,
    #[error("only a pair can be split")]
    NotAPair,
    #[error("this table splits by rank, so unlike tens are no pair")]
    UnlikeTens,
    #[error("a seat may split to {0} hands at most")]
    TooManyHands(u8),
    #[error("aces may be split only once")]
    NoResplitAces,
    #[error("this table has no surrender against an ace")]
    NoSurrenderAgainstAce,
}

impl Refusal {
    /// A fixed word for the kind of refusal: `invalid_bet`, `insufficient_chips`, `seat_taken`
    /// or `illegal_action`.
    pub const fn code(self) -> &'static str {
        match self {
            Refusal::NoChips(_)
            | Refusal::BetNotOffered(_)
            | Refusal::TooManySideBets
            | Refusal::OutsideLimits { .. }
            | Refusal::NotInChips(_)
            | Refusal::InsuranceStep(_) => "invalid_bet",
            Refusal::InsufficientChips { .. } => "insufficient_chips",
            Refusal::SeatTaken(_) => "seat_taken",
            _ => "illegal_action",
        }
    }
}
