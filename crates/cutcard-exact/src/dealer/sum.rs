//! Adds up what some bets pay over all of a dealer's draws.

use std::array;
use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch};

use super::Bet;
use super::draws::{Draws, Set};
use super::lanes::{Bets, LANES, Lanes, MOST_CARDS};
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
    for bets in bets.chunks(LANES) {
        lanes.load(simd, shoe, bets, longest + N - 1);
        for (number, part) in (1..).zip(&draws.parts) {
            let count = lanes.counts[usize::from(part.slot)];
            ways[number] = ways[usize::from(part.smaller)] * (count - part.taken);
        }
        let mut expected = [zero; N];
        deal(&lanes, lanes.bust_pays, [0, 0], aside, &mut expected);
        for group in &sorted.groups {
            let mut paid = zero;
            for (end, sets) in &sorted.ends[group.ends.clone()] {
                if lanes.matters[*end] {
                    let ways = ways_to_any(simd, &sorted.sets[sets.clone()], &ways);
                    paid = paid + ways * lanes.pays_more[*end];
                }
            }
            deal(&lanes, paid, [group.cards, group.taken], aside, &mut expected);
        }
        for (lane, bet) in (0..LANES).zip(bets) {
            places[bet.place as usize] = array::from_fn(|aside| expected[aside].get(lane));
        }
    }
}

/// The number of runs of cards that make one of these sets.
#[inline(always)]
fn ways_to_any<S: Simd>(simd: S, sets: &[Set], ways: &[Lanes<S>]) -> Lanes<S> {
    let mut sum = Lanes::splat(simd, 0.0);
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
    /// Each end of each group, and its sets.
    ends: Vec<(usize, Range<usize>)>,
    groups: Vec<Group>,
}

/// The sets of so many `cards`, so many of which are `taken` from the value that is set aside.
struct Group {
    cards: usize,
    taken: usize,
    ends: Range<usize>,
}

impl Sorted {
    fn new(draws: &Draws, aside: Option<u8>) -> Sorted {
        let mut taken = vec![0u8; draws.parts.len() + 1];
        for (number, part) in (1..).zip(&draws.parts) {
            let adds = aside.is_some_and(|value| slot(value) == usize::from(part.slot));
            taken[number] = taken[usize::from(part.smaller)] + u8::from(adds);
        }
        let group = |set: &Set| {
            let taken = taken[usize::from(set.parts[0])] + taken[usize::from(set.parts[1])];
            usize::from(set.cards) * MOST_CARDS + usize::from(taken)
        };
        // A counting sort, which keeps each end's sets together.
        let mut places = [0u16; MOST_CARDS * MOST_CARDS];
        draws.sets.iter().for_each(|set| places[group(set)] += 1);
        places.iter_mut().fold(0, |start, place| start + std::mem::replace(place, start));
        let mut sets = vec![Set::default(); draws.sets.len()];
        for set in &draws.sets {
            let place = &mut places[group(set)];
            sets[usize::from(*place)] = *set;
            *place += 1;
        }
        let (mut ends, mut groups, mut start) =
            (Vec::with_capacity(256), Vec::with_capacity(64), 0);
        for (group, stop) in places.into_iter().map(usize::from).enumerate() {
            if stop > start {
                let first = ends.len();
                for sets in sets[start..stop].chunk_by(|first, second| first.end == second.end) {
                    ends.push((sets[0].end.into(), start..start + sets.len()));
                    start += sets.len();
                }
                let (cards, taken) = (group / MOST_CARDS, group % MOST_CARDS);
                groups.push(Group { cards, taken, ends: first..ends.len() });
            }
        }
        Sorted { sets, ends, groups }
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
