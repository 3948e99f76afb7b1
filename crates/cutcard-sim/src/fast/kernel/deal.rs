//! The first pass: lays out the cards and counts them, which needs nothing from the play.

use fearless_simd::Simd;

use super::Features;
use super::record::Record;
use crate::fast::lanes::{Bytes, Mask};
use crate::fast::plan::{Plan, Tags};
use crate::fast::shoes::{Layer, RANK_BITS, RED_BIT};

/// The shoes of one vector: neighbouring stacks, dealt in one order.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub(super) layers: &'a [Layer],
    pub(super) first_stack: usize,
    /// The place in a stack of each card.
    pub(super) places: &'a [u16],
}

impl Source<'_> {
    #[inline(always)]
    fn cards<S: Simd>(self, simd: S, place: u16) -> Bytes<S> {
        Bytes::load(simd, &self.layers[usize::from(place)].0[self.first_stack..])
    }
}

/// Writes down the ranks and the running counts. Returns the lanes where a count outgrew its byte.
#[inline(always)]
pub(super) fn deal<S: Simd, F: Features>(
    simd: S,
    plan: &Plan,
    source: Source,
    record: &mut Record<S>,
) -> Mask<S> {
    let highest_rank = Bytes::all(simd, plan.game.highest_rank);
    for (rank, &place) in record.ranks.iter_mut().zip(source.places) {
        let cards = source.cards(simd, place);
        *rank = (cards & RANK_BITS).at_most(highest_rank);
        if F::VARIANTS {
            *rank |= cards & !RANK_BITS;
        }
    }
    let mut overflowed = Mask::none(simd);
    for (&tags, line) in plan.counts.iter().zip(&mut record.counts) {
        let mut count = Running::new(simd, &tags);
        line[0] = count.now;
        let after_each = &mut line[1..=source.places.len()];
        if tags.red == tags.black {
            for (after, &rank) in after_each.iter_mut().zip(record.ranks.iter()) {
                *after = count.add(tags.black.at(F::rank(rank)));
            }
        } else {
            for (after, &place) in after_each.iter_mut().zip(source.places) {
                let cards = source.cards(simd, place);
                let (black, red) =
                    (tags.black.at(cards & RANK_BITS), tags.red.at(cards & RANK_BITS));
                *after = count.add(cards.below(RED_BIT).pick(black, red));
            }
        }
        overflowed |= count.lowest.below(-tags.reach) | count.highest.above(tags.reach);
    }
    overflowed
}

/// A running count, and how far it has strayed.
struct Running<S: Simd> {
    now: Bytes<S>,
    lowest: Bytes<S>,
    highest: Bytes<S>,
}

impl<S: Simd> Running<S> {
    #[inline(always)]
    fn new(simd: S, tags: &Tags) -> Self {
        let now = Bytes::all(simd, tags.start);
        Running { now, lowest: now, highest: now }
    }

    #[inline(always)]
    fn add(&mut self, tag: Bytes<S>) -> Bytes<S> {
        self.now += tag;
        self.lowest = self.lowest.at_most(self.now);
        self.highest = self.highest.at_least(self.now);
        self.now
    }
}
