//! A cell with its exceptions, as the cards for Spanish 21 print them.

use std::fmt;
use std::ops::RangeInclusive;

use serde::{Serialize, Serializer};

use super::{Cell, Row};
use crate::{Reach, Situation};

/// A [`Cell`], and the hands that hit instead because a card more may earn a bonus.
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
}

impl Entry {
    /// The numbers of cards that an entry can name. Longer hands play as the longest does.
    pub const CARDS: RangeInclusive<u8> = 3..=9;

    /// Whether an exception makes this hand hit.
    #[inline]
    pub fn excepts(self, situation: Situation) -> bool {
        situation.can_hit
            && (self.hit_from.is_some_and(|cards| situation.cards >= cards)
                || self.hit_for.is_some() && situation.reach >= self.hit_for)
    }

    /// Without the exceptions that could change no move in a row.
    pub(super) fn in_row(self, row: Row) -> Entry {
        let departs = self.cell != Cell::Hit;
        Entry {
            cell: self.cell,
            hit_from: self.hit_from.filter(|_| departs && !matches!(row, Row::Pair(_))),
            hit_for: self.hit_for.filter(|_| departs && Reach::ROWS.contains(&row)),
        }
    }
}

impl From<Cell> for Entry {
    fn from(cell: Cell) -> Entry {
        Entry { cell, hit_from: None, hit_for: None }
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
        formatter.pad(&code)
    }
}

impl Serialize for Entry {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
