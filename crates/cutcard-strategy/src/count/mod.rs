//! Card counting: tags, and how a running count becomes the number that a player acts on.

mod counter;
mod system;

use serde::{Deserialize, Serialize};

pub use counter::Counter;
pub use system::Count;

/// How finely a player judges the unseen cards: to the nearest step, and never less than one.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum DeckEstimate {
    /// To the card.
    #[default]
    Exact,
    /// To a quarter of a deck.
    #[serde(alias = "quarter-deck")]
    Quarter,
    /// To half a deck.
    #[serde(alias = "half-deck")]
    Half,
    /// To a whole deck.
    #[serde(alias = "full-deck", alias = "whole", alias = "deck")]
    Full,
}

impl DeckEstimate {
    /// How many cards the player takes `unseen` cards to be.
    pub fn cards(self, unseen: u32) -> u32 {
        let step = match self {
            DeckEstimate::Exact => 1,
            DeckEstimate::Quarter => 13,
            DeckEstimate::Half => 26,
            DeckEstimate::Full => 52,
        };
        ((unseen + step / 2) / step).max(1) * step
    }
}

/// How a count becomes a whole number.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Rounding {
    /// Downwards: -0.5 is -1.
    #[default]
    Floor,
    /// Towards zero: -0.5 is 0.
    #[serde(alias = "trunc")]
    Truncate,
    /// To the nearest, with halves away from zero: -0.5 is -1, and 0.5 is 1.
    #[serde(alias = "round")]
    Nearest,
}

impl Rounding {
    fn divide(self, dividend: i32, divisor: i32) -> i32 {
        match self {
            Rounding::Floor => dividend.div_euclid(divisor),
            Rounding::Truncate => dividend / divisor,
            Rounding::Nearest => (2 * dividend + dividend.signum() * divisor) / (2 * divisor),
        }
    }
}

/// A counting system and the way that one player uses it.
///
/// Running counts here are in `1 / scale` of a point, like the [tags](Count::tag).
///
/// ```
/// use cutcard_strategy::{Count, Counting};
///
/// let counting = Counting::new(Count::hi_lo());
/// assert_eq!(counting.playing_count(7, 104), 3);
/// assert_eq!(counting.playing_count(-7, 104), -4);
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Counting {
    /// The tags.
    pub count: Count,
    /// Whether the running count is divided by the unseen decks, or used as it is.
    pub true_count: bool,
    /// The running count after a shuffle, in points, if it is not the system's usual one.
    pub initial_count: Option<i16>,
    /// How the unseen decks are judged.
    pub deck_estimate: DeckEstimate,
    /// How the count becomes a whole number.
    pub rounding: Rounding,
    /// The points that each surplus ace adds to the running count for betting, or 0.
    pub ace_side_count: i8,
}

impl Counting {
    /// The usual way: a true count for a balanced system, and the running count for any other.
    pub fn new(count: Count) -> Counting {
        Counting {
            true_count: count.is_balanced(),
            count,
            initial_count: None,
            deck_estimate: DeckEstimate::default(),
            rounding: Rounding::default(),
            ace_side_count: 0,
        }
    }

    /// The running count after a shuffle. The usual one ends a shoe at 0, or at +4 in KO.
    pub fn initial_running(&self, decks: u8) -> i32 {
        let pivot = if self.count.name() == "KO" && !self.true_count { 4 } else { 0 };
        let usual = pivot - self.count.imbalance() * i32::from(decks);
        self.initial_count.map_or(usual, |points| i32::from(points) * self.count.scale())
    }

    /// The count that decides plays and insurance, with this many cards unseen.
    pub fn playing_count(&self, running: i32, unseen: u32) -> i32 {
        self.convert(13 * running, unseen)
    }

    /// The count that sizes a bet: the playing count, adjusted by any side count of aces.
    pub fn betting_count(&self, running: i32, unseen_aces: u32, unseen: u32) -> i32 {
        let surplus = 13 * unseen_aces as i32 - self.deck_estimate.cards(unseen) as i32;
        let weight = i32::from(self.ace_side_count) * self.count.scale();
        self.convert(13 * running + weight * surplus, unseen)
    }

    /// Thirteenths keep the expected number of aces exact.
    fn convert(&self, thirteenths: i32, unseen: u32) -> i32 {
        let cards = if self.true_count { self.deck_estimate.cards(unseen) as i32 } else { 52 };
        self.rounding.divide(4 * thirteenths, self.count.scale() * cards)
    }
}
