//! The rows and columns of a chart.

use std::fmt;

use cutcard_core::{Card, Hand, Rules};
use serde::{Serialize, Serializer};

/// The values of the dealer's upcard in the order of a chart's columns: 2 to 10, then the ace as 1.
pub const UPCARDS: [u8; 10] = [2, 3, 4, 5, 6, 7, 8, 9, 10, 1];

/// How a chart writes a card's value, 1 to 10: `A`, `2` to `9`, or `T`.
pub fn value_symbol(value: u8) -> char {
    match value {
        1 => 'A',
        2..=9 => char::from(b'0' + value),
        _ => 'T',
    }
}

/// A kind of hand that a chart has a row for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Row {
    /// A hard total, 4 to 20.
    Hard(u8),
    /// A soft total, 12 to 20.
    Soft(u8),
    /// Two cards of this value, 1 (aces) to 10, that may be split.
    Pair(u8),
}

impl Row {
    pub(crate) const COUNT: usize = 36;

    /// Every row, in the order that a chart is printed.
    pub fn all() -> impl Iterator<Item = Row> + Clone {
        (4..=20).map(Row::Hard).chain((12..=20).map(Row::Soft)).chain(UPCARDS.map(Row::Pair))
    }

    /// The row of a seat's only hand.
    pub fn of(cards: &[Card], rules: &Rules) -> Row {
        let hand = Hand::from_iter(cards.iter().copied());
        match *cards {
            [a, b] if rules.max_hands > 1 && rules.is_pair(a, b) => Row::Pair(a.value()),
            _ if hand.is_soft() => Row::Soft(hand.total()),
            _ => Row::Hard(hand.total()),
        }
    }

    /// The row that this hand plays by when it is not a pair, or cannot be split.
    pub fn as_total(self) -> Row {
        match self {
            Row::Pair(1) => Row::Soft(12),
            Row::Pair(value) => Row::Hard(value.saturating_mul(2)),
            total => total,
        }
    }

    /// The row's place in [`Row::all`], if a chart has such a row.
    pub(crate) fn position(self) -> Option<usize> {
        match self {
            Row::Hard(total @ 4..=20) => Some(usize::from(total) - 4),
            Row::Soft(total @ 12..=20) => Some(usize::from(total) + 5),
            Row::Pair(value @ 1..=10) => Some(26 + column(value)),
            _ => None,
        }
    }
}

/// An upcard's place in [`UPCARDS`].
pub(crate) fn column(upcard: u8) -> usize {
    (usize::from(upcard) + 8) % 10
}

impl fmt::Display for Row {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&match *self {
            Row::Hard(total) => format!("hard {total}"),
            Row::Soft(total) => format!("soft {total}"),
            Row::Pair(value) => format!("pair {}", value_symbol(value)),
        })
    }
}

impl Serialize for Row {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
