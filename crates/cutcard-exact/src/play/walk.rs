//! The chance of reaching each holding, worked forwards from the first cards.

use cutcard_core::Move;

use super::{Origin, Solution};
use crate::cards::Cards;
use crate::holding::{ByHolding, Holding};

/// A holding that play reaches. Each chance is kept `N` times, for hands that started differently.
pub(crate) struct Visit<const N: usize> {
    pub(crate) holding: Holding,
    /// The move made by the hands that reach it with a choice.
    pub(crate) play: Move,
    pub(crate) reached: [f64; N],
    /// The chance of ending here by a double.
    pub(crate) doubled: [f64; N],
}

impl<const N: usize> Visit<N> {
    /// The chance of reaching this holding and making this move.
    pub(crate) fn making(&self, play: Move) -> [f64; N] {
        if self.play == play { self.reached } else { [0.0; N] }
    }
}

/// Hands in play, about to be followed to their ends.
pub(crate) struct Walk<'a, const N: usize> {
    solution: &'a Solution<'a>,
    origin: Origin,
    /// The shoe with the hand's cards still in it: after a split, it lacks the other hand's card.
    pub(crate) shoe: Cards,
    /// The holdings reached so far, which are few, and the place of each among them.
    visits: Vec<Visit<N>>,
    places: ByHolding<Option<u16>>,
}

impl<'a, const N: usize> Walk<'a, N> {
    pub(crate) fn new(solution: &'a Solution, origin: Origin) -> Self {
        let shoe = match origin {
            Origin::Dealt => solution.matchup.shoe,
            Origin::Split(value) => solution.matchup.shoe.without(value),
        };
        Walk { solution, origin, shoe, visits: Vec::new(), places: ByHolding::filled(None) }
    }

    /// Adds hands that are to play as the policy says.
    pub(crate) fn arrive(&mut self, holding: Holding, chance: [f64; N]) {
        if chance != [0.0; N] {
            add(&mut self.visit(holding).reached, chance, 1.0);
        }
    }

    /// Adds hands that make a given move first, and returns the visit that this is.
    pub(crate) fn make(&mut self, holding: Holding, play: Move, reached: [f64; N]) -> Visit<N> {
        if matches!(play, Move::Hit | Move::Double) && reached != [0.0; N] {
            let unseen = self.shoe.less(&holding.cards);
            let each = 1.0 / f64::from(unseen.len().max(1));
            for (value, next) in holding.draws().filter(|&(value, _)| unseen.count(value) > 0) {
                let visit = self.visit(next);
                let sum = if play == Move::Hit { &mut visit.reached } else { &mut visit.doubled };
                add(sum, reached, f64::from(unseen.count(value)) * each);
            }
        }
        Visit { holding, play, reached, doubled: [0.0; N] }
    }

    /// Plays every hand out, and gives the visits in the order of their holdings.
    pub(crate) fn finish(mut self) -> Vec<Visit<N>> {
        let mut finished = Vec::new();
        for holding in Holding::all() {
            if let Some(place) = self.places[holding] {
                let Visit { reached, doubled, .. } = self.visits[usize::from(place)];
                let play = self.solution.choice(holding, self.origin);
                finished.push(Visit { doubled, ..self.make(holding, play, reached) });
            }
        }
        finished
    }

    fn visit(&mut self, holding: Holding) -> &mut Visit<N> {
        let place = self.places[holding].get_or_insert_with(|| {
            self.visits.push(Visit {
                holding,
                play: Move::Stand,
                reached: [0.0; N],
                doubled: [0.0; N],
            });
            self.visits.len() as u16 - 1
        });
        &mut self.visits[usize::from(*place)]
    }
}

impl<'a> Walk<'a, 2> {
    /// One hand of a split pair: first the hands whose second card is of another value, then those
    /// that draw the pair's value again and play on.
    pub(crate) fn after_split(solution: &'a Solution, value: u8) -> Self {
        let mut walk = Walk::new(solution, Origin::Split(value));
        let unseen = walk.shoe.without(value);
        for (second, holding) in Holding::single(value).draws() {
            let mut chances = [0.0; 2];
            chances[usize::from(second == value)] = unseen.chance(second);
            walk.arrive(holding, chances);
        }
        walk
    }
}

/// Adds a multiple of some chances to a sum.
pub(super) fn add<const N: usize>(sum: &mut [f64; N], chances: [f64; N], times: f64) {
    for (sum, chance) in sum.iter_mut().zip(chances) {
        *sum += chance * times;
    }
}
