//! The six drills.

use serde::{Deserialize, Serialize};

/// A skill to practise.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Drill {
    /// The chart's move for a hand.
    Strategy,
    /// The count of cards that go by.
    RunningCount,
    /// The decks that are left, judged from the discard tray.
    Decks,
    /// The running count for each deck that is left.
    TrueCount,
    /// The moves that the count changes, and insurance.
    Deviations,
    /// The bet for a count.
    Betting,
}

impl Drill {
    /// Every drill, in the order to learn them.
    pub const ALL: [Drill; 6] = {
        use Drill::*;
        [Strategy, RunningCount, Decks, TrueCount, Betting, Deviations]
    };

    /// Its name for programs, as in JSON.
    pub fn name(self) -> &'static str {
        self.words()[0]
    }

    /// Its name for people.
    pub fn title(self) -> &'static str {
        self.words()[1]
    }

    /// What it teaches, in a line.
    pub fn summary(self) -> &'static str {
        self.words()[2]
    }

    fn words(self) -> [&'static str; 3] {
        match self {
            Drill::Strategy => ["strategy", "Basic strategy", "The best move for every hand"],
            Drill::RunningCount => {
                ["running-count", "Running count", "Keep count as the cards go by"]
            }
            Drill::Decks => ["decks", "Deck estimation", "Judge what is left from the tray"],
            Drill::TrueCount => ["true-count", "True count", "Divide by the decks that are left"],
            Drill::Betting => ["betting", "Bet sizing", "Bet more as the count rises"],
            Drill::Deviations => ["deviations", "Deviations", "Know when to leave the chart"],
        }
    }
}
