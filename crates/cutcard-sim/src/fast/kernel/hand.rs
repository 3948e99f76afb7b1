//! The hand in play.

use fearless_simd::Simd;

use crate::fast::lanes::{Bytes, Mask};

#[derive(Clone, Copy)]
pub(super) struct Hand<S: Simd> {
    /// The total with every ace as one.
    pub(super) hard: Bytes<S>,
    /// The value of the lowest card, which tells whether there is an ace.
    lowest: Bytes<S>,
}

impl<S: Simd> Hand<S> {
    /// The hand of one card.
    #[inline(always)]
    pub(super) fn of(value: Bytes<S>) -> Self {
        Hand { hard: value, lowest: value }
    }

    /// This hand, but for `other` in the lanes of `mask`.
    #[inline(always)]
    pub(super) fn replaced(self, mask: Mask<S>, other: Self) -> Self {
        Hand {
            hard: mask.pick(other.hard, self.hard),
            lowest: mask.pick(other.lowest, self.lowest),
        }
    }

    #[inline(always)]
    pub(super) fn with(self, value: Bytes<S>) -> Self {
        Hand { hard: self.hard + value, lowest: self.lowest.at_most(value) }
    }

    /// Whether an ace counts as eleven.
    #[inline(always)]
    pub(super) fn is_soft(self) -> Mask<S> {
        self.lowest.is(1) & self.hard.below(12)
    }

    #[inline(always)]
    pub(super) fn total(self) -> Bytes<S> {
        self.hard + self.is_soft().then(10)
    }
}

/// What a card of this rank counts in a hard total.
#[inline(always)]
pub(super) fn value<S: Simd>(rank: Bytes<S>) -> Bytes<S> {
    rank.at_most(10)
}
