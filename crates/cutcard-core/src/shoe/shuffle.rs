//! The shuffle: Fisher–Yates over the raw ChaCha20 key stream.
//!
//! Players verify old shoes with this, so its output for a key must never change. That is why it
//! uses none of `rand`'s own ranges or shuffles, which may differ between versions.

use derive_more::{Debug, From};
use rand_chacha::ChaCha20Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// The 256 bits that decide a shuffle. Draw them from the operating system for a real game.
#[derive(Clone, Copy, PartialEq, Eq, Debug, From)]
#[debug("ShuffleKey(..)")]
pub struct ShuffleKey([u8; 32]);

/// A key for a repeatable game: the seed in little-endian order, then zeros.
impl From<u64> for ShuffleKey {
    fn from(seed: u64) -> ShuffleKey {
        let mut bytes = [0; 32];
        bytes[..8].copy_from_slice(&seed.to_le_bytes());
        ShuffleKey(bytes)
    }
}

/// One key's stream of shuffles.
#[derive(Clone)]
pub(super) struct Shuffler(ChaCha20Rng);

impl Shuffler {
    pub(super) fn new(key: ShuffleKey) -> Shuffler {
        Shuffler(ChaCha20Rng::from_seed(key.0))
    }

    /// The key, and how many words of its stream have been used.
    pub(super) fn place(&self) -> ([u8; 32], u64) {
        (self.0.get_seed(), self.0.get_word_pos() as u64)
    }

    pub(super) fn at((key, words): ([u8; 32], u64)) -> Shuffler {
        let mut shuffler = Shuffler::new(ShuffleKey(key));
        shuffler.0.set_word_pos(words.into());
        shuffler
    }

    pub(super) fn next_key(&mut self) -> ShuffleKey {
        let mut key = [0; 32];
        self.0.fill_bytes(&mut key);
        ShuffleKey(key)
    }

    pub(super) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, below(last as u32 + 1, || self.0.next_u32()) as usize);
        }
    }
}

/// A uniform number below `bound`. Words in the last, incomplete run of `bound` are passed over,
/// as they would favour the low numbers.
fn below(bound: u32, mut next_word: impl FnMut() -> u32) -> u32 {
    loop {
        let word = next_word();
        let number = word % bound;
        if (word - number).checked_add(bound - 1).is_some() {
            return number;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::below;

    #[test]
    fn words_that_would_favour_low_numbers_are_passed_over() {
        // 2^32 leaves 48 when divided by 52, so the last 48 words are unfair.
        let mut words = [u32::MAX, u32::MAX - 47, u32::MAX - 48].into_iter();
        assert_eq!(below(52, || words.next().unwrap()), 51);
        assert_eq!(words.next(), None);
    }

    #[test]
    fn no_word_is_passed_over_when_the_bound_divides_the_range() {
        assert_eq!(below(256, || u32::MAX), 255);
    }
}
