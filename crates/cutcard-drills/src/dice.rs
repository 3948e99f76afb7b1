//! The chance in a question.

use std::ops::RangeInclusive;

use cutcard_core::{Card, Deck};
use rand_chacha::ChaCha20Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

pub(crate) struct Dice(ChaCha20Rng);

impl Dice {
    pub(crate) fn new(seed: u64) -> Dice {
        Dice(ChaCha20Rng::seed_from_u64(seed))
    }

    /// A number below `bound`, which is so small beside a word that the remainder is fair.
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        (self.0.next_u64() % bound.max(1) as u64) as usize
    }

    pub(crate) fn within(&mut self, range: RangeInclusive<i32>) -> i32 {
        range.start() + self.below(range.clone().count()) as i32
    }

    pub(crate) fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    pub(crate) fn weighted<T>(&mut self, items: Vec<(T, usize)>) -> Option<T> {
        let mut place = self.below(items.iter().map(|(_, weight)| weight).sum());
        let holds_place = |(_, weight): &(T, usize)| {
            place.checked_sub(*weight).map(|rest| place = rest).is_none()
        };
        items.into_iter().find(holds_place).map(|(item, _)| item)
    }

    pub(crate) fn shoe(&mut self, deck: Deck, decks: u8) -> Vec<Card> {
        let mut cards: Vec<Card> = (0..decks).flat_map(|_| deck.cards()).collect();
        for last in (1..cards.len()).rev() {
            cards.swap(last, self.below(last + 1));
        }
        cards
    }
}
