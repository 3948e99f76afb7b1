//! Adds up what some bets pay over all of a dealer's draws.

use std::array;

use fearless_simd::{Level, Simd, dispatch};

use super::draws::{Draws, Set};
use super::lanes::{Bets, Lanes, MOST_CARDS};
use super::{BUST, Bet};
use crate::cards::{Cards, slot};

/// See [`Dealer::expect`](super::Dealer::expect).
pub(super) fn expect<const N: usize>(
    draws: &Draws,
    shoe: &Cards,
    bets: &[Bet],
    value: u8,
    places: &mut [[f64; N]],
) {
    let sorted = Sorted::new(draws, (N > 1).then_some(value));
    dispatch!(Level::new(), simd => expect_all(simd, (draws, &sorted), shoe, bets, slot(value), places));
}

#[inline(always)]
fn expect_all<S: Simd, const N: usize>(
    simd: S,
    (draws, sorted): (&Draws, &Sorted),
    shoe: &Cards,
    bets: &[Bet],
    aside: usize,
    places: &mut [[f64; N]],
) {
    // The ways to pick each part.
    let mut ways = vec![Lanes::splat(simd, 1.0); draws.parts.len() + 1];
    let (mut lanes, zero) = (Bets::none(simd), Lanes::splat(simd, 0.0));
    let longest = sorted.groups.last().map_or(0, |group| group.cards);
    for bets in bets.chunks(Lanes::<S>::LEN) {
        lanes.load(simd, shoe, bets, longest + N - 1);
        for (number, part) in (1..).zip(&draws.parts) {
            let count = lanes.counts[usize::from(part.slot)];
            ways[number] = ways[usize::from(part.smaller)] * (count - part.taken);
        }
        let mut expected = [zero; N];
        deal(&lanes, lanes.bust_pays, [0, 0], aside, &mut expected);
        for group in &sorted.groups {
            let (mut paid, mut later, mut from) = (zero, zero, group.start);
            let mut stepping = lanes.stepping & draws.ends;
            while let Some(end) = stepping.checked_ilog2() {
                let to = group.stops[end as usize];
                later = add_ways(later, &sorted.sets[usize::from(from)..usize::from(to)], &ways);
                paid = paid + later * lanes.steps[end as usize];
                (from, stepping) = (to, stepping ^ 1 << end);
            }
            deal(&lanes, paid, [group.cards, group.taken], aside, &mut expected);
        }
        for (lane, bet) in (0..Lanes::<S>::LEN).zip(bets) {
            places[bet.place as usize] = array::from_fn(|aside| expected[aside].get(lane));
        }
    }
}

/// Adds the number of runs of cards that make one of these sets.
#[inline(always)]
fn add_ways<S: Simd>(mut sum: Lanes<S>, sets: &[Set], ways: &[Lanes<S>]) -> Lanes<S> {
    for set in sets {
        let (low, high) = (ways[usize::from(set.parts[0])], ways[usize::from(set.parts[1])]);
        sum = sum + low * set.orders * high;
    }
    sum
}

/// Follows the dealer's runs of so many `cards`, of which some were `taken` from the value that is
/// set aside, with 0, 1, … cards of that value, and adds what they have `paid` to each expectation.
#[inline(always)]
fn deal<S: Simd, const N: usize>(
    bets: &Bets<S>,
    mut paid: Lanes<S>,
    [cards, taken]: [usize; 2],
    slot: usize,
    expected: &mut [Lanes<S>; N],
) {
    for (aside, expected) in expected.iter_mut().enumerate() {
        *expected = *expected + paid * bets.runs[cards + aside];
        paid = paid * (bets.counts[slot] - f64::from((taken + aside) as u8));
    }
}

/// A dealer's sets, in groups that share a divisor.
///
/// Cards that are set aside may as well be dealt after the dealer's. Their chance then depends only
/// on how many cards the dealer took, and how many of their value, so one sum serves for any number
/// of them.
struct Sorted {
    sets: Vec<Set>,
    groups: Vec<Group>,
}

/// The sets of so many `cards`, so many of which are `taken` from the value that is set aside.
struct Group {
    cards: usize,
    taken: usize,
    start: u16,
    /// Its sets have the last end first. These are the places after each end's.
    stops: [u16; BUST],
}

impl Sorted {
    fn new(draws: &Draws, aside: Option<u8>) -> Sorted {
        let mut taken = vec![0u8; draws.parts.len() + 1];
        for (number, part) in (1..).zip(&draws.parts) {
            let adds = aside.is_some_and(|value| slot(value) == usize::from(part.slot));
            taken[number] = taken[usize::from(part.smaller)] + u8::from(adds);
        }
        let groups = Vec::from_iter(draws.sets.iter().map(|set| {
            let taken = taken[usize::from(set.parts[0])] + taken[usize::from(set.parts[1])];
            u16::from(set.cards) * MOST_CARDS as u16 + u16::from(taken)
        }));
        // A counting sort.
        let mut places = [[0u16; BUST + 1]; MOST_CARDS * MOST_CARDS];
        let keys = || {
            draws
                .sets
                .iter()
                .zip(&groups)
                .map(|(set, &group)| (set, usize::from(group), usize::from(set.end)))
        };
        keys().for_each(|(_, group, end)| places[group][end] += 1);
        let (mut filled, mut next) = (Vec::with_capacity(64), 0);
        for (group, places) in places.iter_mut().enumerate().filter(|(_, it)| **it != [0; _]) {
            let (start, mut stops) = (next, [0; BUST]);
            for end in (0..BUST).rev() {
                next += std::mem::replace(&mut places[end], next);
                stops[end] = next;
            }
            filled.push(Group {
                cards: group / MOST_CARDS,
                taken: group % MOST_CARDS,
                start,
                stops,
            });
        }
        let mut sets = vec![Set::default(); draws.sets.len()];
        for (set, group, end) in keys() {
            sets[usize::from(places[group][end])] = *set;
            places[group][end] += 1;
        }
        Sorted { sets, groups: filled }
    }
}

#[cfg(test)]
mod tests {
    use cutcard_core::Preset;

    use super::*;
    use crate::Composition;
    use crate::dealer::Dealer;
    use crate::holding::Holding;

    #[test]
    fn the_widest_instructions_give_the_same_bits_as_the_plainest() {
        let rules = Preset::FreeBet.rules();
        let (dealer, shoe) = (Dealer::new(2, &rules), Composition::full(&rules).cards());
        let bet = |place| {
            let holding = Holding::of([10, place as u8 + 1]).unwrap();
            Bet { held: holding.packed, pays: dealer.pays(holding.total, false), place }
        };
        let (bets, draws) = (Vec::from_iter((0..10).map(bet)), dealer.draws());
        let [mut widest, mut plainest] = [[[0.0; 5]; 10]; 2];
        expect(draws, &shoe, &bets, 3, &mut widest);
        let sorted = (draws, &Sorted::new(draws, Some(3)));
        dispatch!(Level::baseline(), simd => expect_all(simd, sorted, &shoe, &bets, slot(3), &mut plainest));
        assert_eq!(widest, plainest);
    }
}
