//! A cell with its exceptions, as the cards for Spanish 21 print them.

use std::fmt;
use std::ops::RangeInclusive;

use cutcard_core::Move;
use serde::{Serialize, Serializer};

use super::{Cell, Row};
use crate::{Reach, Situation};

/// A [`Cell`], and the hands that draw instead because a card more may earn a bonus.
///
/// ```
/// use cutcard_strategy::{Cell, Entry, Reach};
///
/// let entry = Entry { hit_from: Some(4), hit_for: Some(Reach::Mixed), ..Cell::Stand.into() };
/// assert_eq!(entry.to_string(), "S4*");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Entry {
    /// The move of any other hand.
    pub cell: Cell,
    /// A hand of this many cards or more hits. It is one of [`Entry::CARDS`].
    pub hit_from: Option<u8>,
    /// A hand with this 6-7-8 or 7-7-7 in reach, or a better one, hits.
    pub hit_for: Option<Reach>,
    /// A hand of this many cards or more doubles where it may, before any other exception. It is
    /// for a hand that is all but sure of a Charlie, and one of [`Entry::CARDS`].
    pub double_from: Option<u8>,
}

impl Entry {
    /// The numbers of cards that an entry can name. Longer hands play as the longest does.
    pub const CARDS: RangeInclusive<u8> = 3..=9;

    /// The move that an exception gives this hand, if one does.
    #[inline]
    pub fn exception(self, situation: Situation) -> Option<Move> {
        let holds = |from: Option<u8>| from.is_some_and(|cards| situation.cards >= cards);
        if situation.can_double && holds(self.double_from) {
            return Some(Move::Double);
        }
        let reaches = self.hit_for.is_some() && situation.reach >= self.hit_for;
        (situation.can_hit && (reaches || holds(self.hit_from))).then_some(Move::Hit)
    }

    /// Without the exceptions that could change no move in a row.
    pub(super) fn in_row(self, row: Row) -> Entry {
        let departs = self.cell != Cell::Hit;
        Entry {
            cell: self.cell,
            hit_from: self.hit_from.filter(|_| departs && !matches!(row, Row::Pair(_))),
            hit_for: self.hit_for.filter(|_| departs && Reach::ROWS.contains(&row)),
            double_from: self.double_from.filter(|_| !matches!(row, Row::Pair(_))),
        }
    }
}

impl From<Cell> for Entry {
    fn from(cell: Cell) -> Entry {
        Entry { cell, hit_from: None, hit_for: None, double_from: None }
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut code = String::from(match (self.cell, self.hit_from) {
            (Cell::DoubleElseHit, Some(_)) => "D",
            (cell, _) => cell.code(),
        });
        code.extend(self.hit_from.map(|cards| cards.to_string()));
        code.extend(self.hit_for.map(Reach::mark));
        code.extend(self.double_from.map(|cards| format!("/D{cards}")));
        formatter.pad(&code)
    }
}

impl Serialize for Entry {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
