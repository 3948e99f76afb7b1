//! How a bet ends, and why.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::money::Money;
use crate::seat::Seat;
use crate::side_bets::{PairLine, ThreeCardLine};

/// What a stake was put on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub enum BetKind {
    /// The main bet, which stays with the seat's first hand.
    Ante,
    /// The stake of a hand made by a split.
    Split,
    /// The second stake of a doubled hand.
    Double,
    /// The bet on a dealer natural.
    Insurance,
    /// The side bet on the seat's two cards.
    PerfectPairs,
    /// The side bet on the seat's two cards and the upcard.
    TwentyOneThree,
}

impl BetKind {
    /// Whether the bet rides on a hand, as an ante, a split and a double do.
    pub fn is_main(self) -> bool {
        matches!(self, BetKind::Ante | BetKind::Split | BetKind::Double)
    }
}

impl fmt::Display for BetKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            BetKind::Ante => "ante",
            BetKind::Split => "split",
            BetKind::Double => "double",
            BetKind::Insurance => "insurance",
            BetKind::PerfectPairs => "Perfect Pairs",
            BetKind::TwentyOneThree => "21+3",
        })
    }
}

/// How a bet ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub enum Outcome {
    /// The stake came back with winnings.
    Won,
    /// The house took the stake.
    Lost,
    /// The stake came back.
    Push,
    /// Half the stake came back.
    Surrendered,
}

/// Why a bet ended as it did. Its `Display` says so in a few words.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
#[expect(missing_docs, reason = "`Display` describes each variant")]
pub enum Reason {
    Natural,
    EvenMoney,
    DealerBust,
    HigherTotal,
    SameTotal,
    LowerTotal,
    Bust,
    Surrendered,
    BothNaturals,
    DealerNatural,
    AddedStakeReturned,
    NoDealerNatural,
    PerfectPair,
    ColouredPair,
    MixedPair,
    SuitedTrips,
    StraightFlush,
    Trips,
    Straight,
    Flush,
    NoWinningLine,
    Void,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Reason::Natural => "blackjack",
            Reason::EvenMoney => "even money",
            Reason::DealerBust => "the dealer busts",
            Reason::HigherTotal => "higher than the dealer",
            Reason::SameTotal => "level with the dealer",
            Reason::LowerTotal => "lower than the dealer",
            Reason::Bust => "bust",
            Reason::Surrendered => "surrendered",
            Reason::BothNaturals => "both have blackjack",
            Reason::DealerNatural => "the dealer has blackjack",
            Reason::AddedStakeReturned => "the dealer's blackjack takes only the ante",
            Reason::NoDealerNatural => "the dealer has no blackjack",
            Reason::PerfectPair => "a perfect pair",
            Reason::ColouredPair => "a coloured pair",
            Reason::MixedPair => "a mixed pair",
            Reason::SuitedTrips => "suited trips",
            Reason::StraightFlush => "a straight flush",
            Reason::Trips => "three of a kind",
            Reason::Straight => "a straight",
            Reason::Flush => "a flush",
            Reason::NoWinningLine => "no winning line",
            Reason::Void => "the round is void",
        })
    }
}

impl From<PairLine> for Reason {
    fn from(line: PairLine) -> Reason {
        match line {
            PairLine::Perfect => Reason::PerfectPair,
            PairLine::Coloured => Reason::ColouredPair,
            PairLine::Mixed => Reason::MixedPair,
        }
    }
}

impl From<ThreeCardLine> for Reason {
    fn from(line: ThreeCardLine) -> Reason {
        match line {
            ThreeCardLine::SuitedTrips => Reason::SuitedTrips,
            ThreeCardLine::StraightFlush => Reason::StraightFlush,
            ThreeCardLine::Trips => Reason::Trips,
            ThreeCardLine::Straight => Reason::Straight,
            ThreeCardLine::Flush => Reason::Flush,
        }
    }
}

/// The end of one bet.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Settlement {
    /// Whose bet it was.
    pub seat: Seat,
    /// Which of the seat's hands it rode on, from 0. Side bets and insurance say 0.
    pub hand: u8,
    /// What it was put on.
    pub bet: BetKind,
    /// What was staked.
    pub stake: Money,
    /// How it ended.
    pub outcome: Outcome,
    /// Why.
    pub reason: Reason,
    /// What went back to the seat's chips, the stake included.
    pub paid: Money,
}

impl Settlement {
    /// What the seat gained by this bet; negative for a loss.
    pub fn net(&self) -> Money {
        self.paid - self.stake
    }
}

impl fmt::Display for Settlement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Settlement { bet, stake, reason, .. } = self;
        match self.outcome {
            Outcome::Won => write!(f, "{bet} of {stake} wins {}: {reason}", self.net()),
            Outcome::Lost => write!(f, "{bet} of {stake} loses: {reason}"),
            Outcome::Push => write!(f, "{bet} of {stake} goes back: {reason}"),
            Outcome::Surrendered => write!(f, "{bet} of {stake} loses {}: {reason}", -self.net()),
        }
    }
}
