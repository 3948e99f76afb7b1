//! Adds up what some bets pay over all of a dealer's draws.

use std::{array, mem};

use fearless_simd::{Level, dispatch};

use super::draws::{Draws, Set};
use super::lanes::{Bets, LANES, Lanes, MOST_CARDS};
use super::{BUST, Bet};
use crate::cards::slot;

/// The ways to pick each part. It is indexed by a byte, so that no look-up needs a check.
type Ways = [Lanes; 256];

/// See [`Dealer::expect_beside`](super::Dealer::expect_beside).
pub(super) fn expect<const N: usize>(draws: &Draws, bets: &[Bet], value: u8) -> Vec<[f64; N]> {
    let aside = if N == 1 { Aside::NOTHING } else { Aside::new(draws, value) };
    dispatch!(Level::new(), _ => expect_all(draws, bets, &aside))
}

#[inline(always)]
fn expect_all<const N: usize>(draws: &Draws, bets: &[Bet], aside: &Aside) -> Vec<[f64; N]> {
    let mut all = Vec::with_capacity(bets.len());
    let (mut lanes, mut ways) = (Bets::NONE, [Lanes::ONE; 256]);
    // What the sets of one size pay, by how many cards they take of the value that is set aside.
    let mut paid = [Lanes::ZERO; MOST_CARDS];
    for bets in bets.chunks(LANES) {
        lanes.load(bets, draws.sets.len() + N - 1);
        for (number, part) in (1..256).zip(&draws.parts) {
            let count = &lanes.counts[usize::from(part.slot)];
            ways[number] = ways[usize::from(part.smaller)].picking(count, part.taken);
        }
        let mut expected = [Lanes::ZERO; N];
        aside.deal(&lanes, lanes.bust_pays, [0, 0], &mut expected);
        for ((cards, sets), most_taken) in (1..).zip(&draws.sets).zip(aside.most_taken) {
            for end in (0..BUST).filter(|&end| lanes.matters[end]) {
                if most_taken == 0 {
                    paid[0].add_product(&ways_to_any(&sets[end], &ways), &lanes.pays_more[end]);
                } else {
                    aside.sort(&sets[end], &ways, lanes.pays_more[end], &mut paid);
                }
            }
            for (taken, paid) in paid[..=most_taken].iter_mut().enumerate() {
                aside.deal(&lanes, mem::replace(paid, Lanes::ZERO), [cards, taken], &mut expected);
            }
        }
        all.extend((0..bets.len()).map(|lane| array::from_fn(|aside| expected[aside].0[lane])));
    }
    all
}

/// The number of runs of cards that make a set.
#[inline(always)]
fn ways_to(set: &Set, ways: &Ways) -> Lanes {
    let (low, high) = (&ways[usize::from(set.parts[0])], &ways[usize::from(set.parts[1])]);
    Lanes::new(|lane| set.orders * low.0[lane] * high.0[lane])
}

#[inline(always)]
fn ways_to_any(sets: &[Set], ways: &Ways) -> Lanes {
    let mut sum = Lanes::ZERO;
    for set in sets {
        let ways = ways_to(set, ways);
        sum = Lanes::new(|lane| sum.0[lane] + ways.0[lane]);
    }
    sum
}

/// The value of the cards that are set aside.
///
/// Those cards may as well be dealt after the dealer's. Their chance then depends only on how many
/// cards the dealer took, and how many of their value, so one sum serves for any number of them.
struct Aside {
    slot: usize,
    /// How many cards of the value each part has.
    taken: [u8; 256],
    /// The most that a set of one card has, of two and so on.
    most_taken: [usize; MOST_CARDS],
}

impl Aside {
    const NOTHING: Aside = Aside { slot: 0, taken: [0; 256], most_taken: [0; MOST_CARDS] };

    fn new(draws: &Draws, value: u8) -> Aside {
        let mut aside = Aside { slot: slot(value), ..Aside::NOTHING };
        for (number, part) in (1..).zip(&draws.parts) {
            let adds = u8::from(usize::from(part.slot) == aside.slot);
            aside.taken[number] = aside.taken[usize::from(part.smaller)] + adds;
        }
        for (size, sets) in draws.sets.iter().enumerate() {
            let taken = sets.iter().flatten().map(|set| aside.taken_by(set));
            aside.most_taken[size] = taken.max().unwrap_or(0);
        }
        aside
    }

    #[inline(always)]
    fn taken_by(&self, set: &Set) -> usize {
        usize::from(self.taken[usize::from(set.parts[0])] + self.taken[usize::from(set.parts[1])])
    }

    /// Adds what each set pays to the sum for as many cards of the value as it takes.
    #[inline(always)]
    fn sort(&self, sets: &[Set], ways: &Ways, pays: Lanes, paid: &mut [Lanes; MOST_CARDS]) {
        for set in sets {
            paid[self.taken_by(set)].add_product(&ways_to(set, ways), &pays);
        }
    }

    /// Follows the dealer's runs of so many `cards`, of which some were `taken` from this value, with
    /// 0, 1, … cards of the value, and adds what those runs have `paid` to each expectation.
    #[inline(always)]
    fn deal<const N: usize>(
        &self,
        bets: &Bets,
        mut paid: Lanes,
        [cards, taken]: [usize; 2],
        expected: &mut [Lanes; N],
    ) {
        for (aside, expected) in expected.iter_mut().enumerate() {
            expected.add_product(&paid, &bets.runs[cards + aside]);
            paid = paid.picking(&bets.counts[self.slot], f64::from((taken + aside) as u8));
        }
    }
}

#[cfg(test)]
mod tests {
    use cutcard_core::Soft17;

    use super::*;
    use crate::Composition;
    use crate::dealer::{Dealer, standing_pays};

    #[test]
    fn the_widest_instructions_give_the_same_bits_as_the_plainest() {
        let (draws, shoe) =
            (Dealer::new(2, Soft17::Hit).draws(), Composition::full(&Default::default()).cards());
        let bets: Vec<Bet> =
            (12..=21).map(|total| Bet { shoe, pays: standing_pays(total) }).collect();
        assert_eq!(expect::<5>(draws, &bets, 3), expect_all(draws, &bets, &Aside::new(draws, 3)));
    }
}
