//! The three-card bonuses that two cards can draw to.

use cutcard_core::{Card, Rules, Suit};
use serde::{Deserialize, Serialize};

use crate::Row;

/// The best 6-7-8 or 7-7-7 that one more card could make. Later ones pay more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reach {
    /// The two cards are of different suits.
    Mixed,
    /// They are of one suit, which is not spades.
    Suited,
    /// Both are spades.
    Spades,
}

impl Reach {
    /// Every one, the least first.
    pub const ALL: [Reach; 3] = [Reach::Mixed, Reach::Suited, Reach::Spades];

    /// The rows of 6-7, 6-8, 7-8 and 7-7.
    pub const ROWS: [Row; 4] = [Row::Hard(13), Row::Hard(14), Row::Hard(15), Row::Pair(7)];

    /// What these cards can draw to, where the rules pay for it.
    #[inline]
    pub fn of(cards: &[Card], rules: &Rules) -> Option<Reach> {
        let (true, &[first, second]) = (rules.bonus_21, cards) else { return None };
        Reach::is_open_to(first.value(), second.value()).then_some(match first.suit {
            suit if suit != second.suit => Reach::Mixed,
            Suit::Spades => Reach::Spades,
            _ => Reach::Suited,
        })
    }

    /// Whether cards of these two values are part of a 6-7-8 or a 7-7-7.
    #[inline]
    pub fn is_open_to(first: u8, second: u8) -> bool {
        matches!((first.min(second), first.max(second)), (6, 7 | 8) | (7, 7 | 8))
    }

    /// The sign by which published cards say to hit for this bonus or a better one. That for
    /// spades is two apostrophes, which CSV, JSON and TOML need not escape.
    pub fn mark(self) -> &'static str {
        match self {
            Reach::Mixed => "*",
            Reach::Suited => "'",
            Reach::Spades => "''",
        }
    }
}
