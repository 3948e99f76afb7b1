//! A table's timers and pace.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// How much time the table leaves for cards to be seen.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Pace {
    /// As a dealer deals.
    #[default]
    Normal,
    /// Twice as fast.
    Fast,
    /// No pauses at all.
    Instant,
}

impl Pace {
    /// How long a client may take to show one card, on top of any timer.
    pub fn per_card(self) -> Duration {
        Duration::from_millis(match self {
            Pace::Normal => 400,
            Pace::Fast => 200,
            Pace::Instant => 0,
        })
    }

    /// How long a round's results stay up before the table calls for bets.
    pub(crate) fn after_round(self) -> Duration {
        self.per_card() * 4
    }
}

/// A table's timers and pace. A timer that is not set runs only while people share the table.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Timing {
    /// From the first bet to the deal.
    pub bet_seconds: Option<u32>,
    /// For each answer.
    pub turn_seconds: Option<u32>,
    /// The table's pace.
    pub pace: Pace,
}
