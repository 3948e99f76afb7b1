//! What a learner may choose about the questions.

use std::ops::RangeInclusive;

use cutcard_strategy::{Row, Section};
use serde::{Deserialize, Serialize};

/// What a learner may choose about the questions.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = DrillOptions))]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// The part of the chart that basic strategy asks about, if not all.
    pub hands: Option<Hands>,
    /// How many cards a run has in the running count drill. It never takes the shoe's last card.
    pub cards: u16,
    /// Whether the decks that are left must be judged from the tray, for true counts and bets.
    pub tray_only: bool,
}

impl Options {
    /// The lengths that a run of cards may have.
    pub const CARDS: RangeInclusive<u16> = 2..=416;
}

impl Default for Options {
    fn default() -> Options {
        Options { hands: None, cards: 12, tray_only: false }
    }
}

/// A part of a chart.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = DrillHands))]
#[serde(rename_all = "snake_case")]
pub enum Hands {
    /// Hard totals.
    Hard,
    /// Soft totals.
    Soft,
    /// Pairs.
    Pairs,
    /// Hands on a free stake, of any kind.
    Free,
    /// Hands that have doubled.
    Doubled,
}

impl Hands {
    pub(crate) fn of(section: Section, row: Row) -> Hands {
        match (section, row) {
            (Section::Free, _) => Hands::Free,
            (Section::Doubled, _) => Hands::Doubled,
            (_, Row::Hard(_)) => Hands::Hard,
            (_, Row::Soft(_)) => Hands::Soft,
            (_, Row::Pair(_)) => Hands::Pairs,
        }
    }
}
