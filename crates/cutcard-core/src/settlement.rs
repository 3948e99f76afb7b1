//! How a bet ends, and why.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::bonus::Bonus;
use crate::money::Money;
use crate::rules::Rules;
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
    /// All that a hand has added by doubling.
    Double,
    /// The house's stake on a hand made by a free split.
    FreeSplit,
    /// The house's stake on a free double.
    FreeDouble,
    /// The bet on a dealer natural.
    Insurance,
    /// A side bet.
    #[serde(untagged)]
    Side(SideBet),
}

impl BetKind {
    /// Every kind of bet but a user's own.
    pub fn built_in() -> impl Iterator<Item = BetKind> {
        use BetKind::*;
        let main = [Ante, Split, Double, FreeSplit, FreeDouble, Insurance];
        main.into_iter().chain(SideBet::built_in().map(Side))
    }

    /// Its name in JSON and in the database.
    pub fn key(&self) -> &str {
        match self {
            BetKind::Ante => "ante",
            BetKind::Split => "split",
            BetKind::Double => "double",
            BetKind::FreeSplit => "free_split",
            BetKind::FreeDouble => "free_double",
            BetKind::Insurance => "insurance",
            BetKind::Side(bet) => bet.key(),
        }
    }

    /// Whether the bet rides on a hand, as an ante, a split and a double do.
    pub fn is_main(self) -> bool {
        !matches!(self, BetKind::Insurance | BetKind::Side(_))
    }

    /// Whether the house put up the stake. Such a bet settles with a stake of nothing.
    pub fn is_free(self) -> bool {
        matches!(self, BetKind::FreeSplit | BetKind::FreeDouble)
    }
}

impl fmt::Display for BetKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&Rules::usual().name_of(*self))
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
            /// A side bet's cards made this line. [The rules](crate::RulesDraft::reason_for) name it.
            #[serde(untagged)]
            Line(WinningLine),
        }

        impl Reason {
            /// Every reason but a side bet's lines.
            pub const FIXED: &[Reason] = &[$(Reason::$name),+];
        }

        impl fmt::Display for Reason {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                match self {
                    $(Reason::$name => f.pad($words),)+
                    Reason::Line(line) => f.pad(&line.to_string().replace('_', " ")),
                }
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
    TwentyOne: "21 always wins",
    Charlie: "a Charlie, with enough cards and no bust",
    FiveCardBonus: "a five-card 21, at 3:2",
    SixCardBonus: "a six-card 21, at 2:1",
    SevenCardBonus: "a 21 of seven cards or more, at 3:1",
    MixedBonus: "a 6-7-8 or 7-7-7, at 3:2",
    SuitedBonus: "a suited 6-7-8 or 7-7-7, at 2:1",
    SpadesBonus: "a 6-7-8 or 7-7-7 of spades, at 3:1",
    Rescued: "rescued, for half of the doubled stake",
    DealerTwentyTwo: "the dealer's 22 pushes",
}

impl From<Bonus> for Reason {
    fn from(bonus: Bonus) -> Reason {
        match bonus {
            Bonus::FiveCards => Reason::FiveCardBonus,
            Bonus::SixCards => Reason::SixCardBonus,
            Bonus::SevenCards => Reason::SevenCardBonus,
            Bonus::Mixed => Reason::MixedBonus,
            Bonus::Suited => Reason::SuitedBonus,
            Bonus::Spades => Reason::SpadesBonus,
        }
    }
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
    /// What the seat staked, which is nothing for a free bet.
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

    /// The settlement in words, with a side bet named as these rules name it.
    pub fn told(&self, rules: &Rules) -> String {
        let (bet, reason) = (rules.name_of(self.bet), rules.reason_for(self.bet, self.reason));
        let (stake, net) = (self.stake, self.net());
        match self.outcome {
            Outcome::Won if self.bet.is_free() => format!("{bet} wins {net}: {reason}"),
            _ if self.bet.is_free() => format!("{bet} ends at no cost: {reason}"),
            Outcome::Won => format!("{bet} of {stake} wins {net}: {reason}"),
            Outcome::Lost => format!("{bet} of {stake} loses: {reason}"),
            Outcome::Push => format!("{bet} of {stake} goes back: {reason}"),
            Outcome::Surrendered => format!("{bet} of {stake} loses {}: {reason}", -net),
        }
    }
}

impl fmt::Display for Settlement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.told(Rules::usual()))
    }
}
