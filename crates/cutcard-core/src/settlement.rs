//! How a bet ends, and why.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::money::Money;
use crate::seat::Seat;
use crate::side_bets::{SideBet, WinningLine};

/// What a stake was put on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BetKind {
    /// The main bet, which stays with the seat's first hand.
    Ante,
    /// The stake of a hand made by a split.
    Split,
    /// The second stake of a doubled hand.
    Double,
    /// The bet on a dealer natural.
    Insurance,
    /// A side bet.
    #[serde(untagged)]
    Side(SideBet),
}

impl BetKind {
    /// Every kind of bet.
    pub fn all() -> impl Iterator<Item = BetKind> {
        let main = [BetKind::Ante, BetKind::Split, BetKind::Double, BetKind::Insurance];
        main.into_iter().chain(SideBet::all().map(BetKind::Side))
    }

    /// Its name in JSON and in the database.
    pub fn key(self) -> &'static str {
        match self {
            BetKind::Ante => "ante",
            BetKind::Split => "split",
            BetKind::Double => "double",
            BetKind::Insurance => "insurance",
            BetKind::Side(bet) => bet.key(),
        }
    }

    /// Whether the bet rides on a hand, as an ante, a split and a double do.
    pub fn is_main(self) -> bool {
        matches!(self, BetKind::Ante | BetKind::Split | BetKind::Double)
    }
}

impl fmt::Display for BetKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if let BetKind::Side(bet) = self { &bet.title } else { self.key() })
    }
}

/// How a bet ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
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

macro_rules! reasons {
    ($($name:ident: $words:literal,)+) => {
        /// Why a bet ended as it did. Its `Display` says so in a few words.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub enum Reason {
            $(#[doc = $words] $name,)+
            /// A side bet's cards made this line.
            #[serde(untagged)]
            Line(WinningLine),
        }

        impl Reason {
            /// Every reason.
            pub fn all() -> impl Iterator<Item = Reason> {
                [$(Reason::$name),+].into_iter().chain(WinningLine::all().map(Reason::Line))
            }
        }

        impl fmt::Display for Reason {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(match self {
                    $(Reason::$name => $words,)+
                    Reason::Line(line) => &line.name,
                })
            }
        }
    };
}

reasons! {
    Natural: "blackjack",
    EvenMoney: "even money",
    DealerBust: "the dealer busts",
    HigherTotal: "higher than the dealer",
    SameTotal: "level with the dealer",
    LowerTotal: "lower than the dealer",
    Bust: "bust",
    Surrendered: "surrendered",
    BothNaturals: "both have blackjack",
    DealerNatural: "the dealer has blackjack",
    AddedStakeReturned: "the dealer's blackjack takes only the ante",
    NoDealerNatural: "the dealer has no blackjack",
    NoWinningLine: "no winning line",
    Void: "the round is void",
}

/// The end of one bet.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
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
