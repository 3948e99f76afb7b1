//! What a player is asked about a hand, and what the answer looks like.

use fearless_simd::Simd;

use super::hand::Hand;
use super::variants::Progress;
use crate::fast::lanes::{Bytes, Mask};
use crate::fast::plan::Game;

/// A hand, and all else but the count that its play may depend on.
#[derive(Clone, Copy)]
pub(super) struct Situation<S: Simd> {
    pub(super) hand: Hand<S>,
    /// The value of the hand's first card.
    pub(super) first: Bytes<S>,
    /// The hand is a pair that may be split.
    pub(super) pair: Mask<S>,
    /// The hand is the two cards that were dealt.
    pub(super) opening: Mask<S>,
    /// The upcard's value.
    pub(super) upcard: Bytes<S>,

    // Only a table of moves reads the rest, and they are known only with `VARIANTS`.
    /// The lanes that have a choice to make.
    pub(super) asked: Mask<S>,
    /// The hand may double, if its total may.
    pub(super) may_double: Mask<S>,
    pub(super) progress: Progress<S>,
}

/// The running count of the cards that have been face up, and the last card to have left the shoe.
#[derive(Clone, Copy)]
pub(super) struct Seen<S: Simd> {
    pub(super) count: Bytes<S>,
    pub(super) last_card: usize,
}

/// The moves that a player would make. The first of them that the hand may make is made.
#[derive(Clone, Copy)]
pub(super) struct Advice<S: Simd> {
    pub(super) split: Mask<S>,
    pub(super) surrender: Mask<S>,
    pub(super) double: Mask<S>,
    pub(super) hit: Mask<S>,
}

impl<S: Simd> Advice<S> {
    /// This advice, but for `other` in the lanes of `mask`.
    #[inline(always)]
    pub(super) fn replaced(self, mask: Mask<S>, other: Self) -> Self {
        Advice {
            split: mask.choose(other.split, self.split),
            surrender: mask.choose(other.surrender, self.surrender),
            double: mask.choose(other.double, self.double),
            hit: mask.choose(other.hit, self.hit),
        }
    }
}

/// A player's chart and deviations, compiled.
pub(super) trait Adviser {
    fn reads_the_count(&self) -> bool;

    /// The advice in the lanes that are asked, which follows the count if that is given.
    fn advice<S: Simd>(
        &self,
        game: &Game,
        situation: &Situation<S>,
        seen: Option<Seen<S>>,
    ) -> Advice<S>;
}
