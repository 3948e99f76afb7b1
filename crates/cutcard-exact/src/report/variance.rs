//! How widely the result of a round varies.

use cutcard_core::Move;

use crate::analyser::Column;
use crate::cards::{Cards, chance_of_run};
use crate::dealer::{ByEnd, NATURAL, standing_pays};
use crate::play::{Matchup, Origin, Pair, Solution, Visit, Walk, sequences};
use crate::{Analyser, AnalysisError, Play};

impl Analyser {
    /// The variance of a round's result, in antes squared, for one seat without insurance or side bets.
    ///
    /// It is exact but for splits, whose hands are taken to be linked by the dealer's total alone.
    pub fn variance(&self, play: Play) -> Result<f64, AnalysisError> {
        let variance = self.average(play, mean_square)? - self.edge(play)?.powi(2);
        // Where every round ends alike, rounding could take it below zero.
        Ok(variance.max(0.0))
    }
}

fn mean_square(column: &Column, solution: &Solution) -> Result<f64, AnalysisError> {
    let matchup = solution.matchup;
    let (mut walk, mut visits) = (Walk::new(solution, Origin::Dealt), Vec::new());
    let mut square = 0.0;
    for &(opening, chance) in &column.openings {
        let natural = matchup.natural(opening.holding);
        square += chance
            * match (solution.open(&opening)?.0, opening.pair) {
                _ if opening.is_natural() => {
                    matchup.rules.natural.to_f64().powi(2) * (1.0 - natural)
                }
                (Move::Surrender, _) if matchup.surrenders_early() => 0.25,
                (Move::Surrender, _) => 0.25 * (1.0 - natural) + natural,
                (Move::Split, Some(pair)) => split_square(solution, pair),
                (play, _) => {
                    visits.push(walk.make(opening.holding, play, [chance]));
                    // A natural that takes one ante is left out of the moments.
                    1.0 - matchup.risk(&matchup.unseen(opening.holding))
                }
            };
    }
    visits.extend(walk.finish());
    Ok(square + Moments::of(matchup, &matchup.shoe, &visits).square)
}

fn split_square(solution: &Solution, pair: Pair) -> f64 {
    let matchup = solution.matchup;
    let walk = Walk::after_split(solution, pair.value);
    let (shoe, unseen) = (walk.shoe, walk.shoe.without(pair.value));
    let hand = Moments::of(matchup, &shoe, &walk.finish());
    let ends = hand.gain.iter().zip(hand.chance).filter(|(_, chance)| *chance > 0.0);
    let product_of_two: f64 = ends.map(|(gain, chance)| gain * gain / chance).sum();

    let pairing = |cards| chance_of_run(pair.matching, unseen.len(), cards as u16);
    let squares = sequences(pair.most_hands).into_iter().map(|sequence| {
        let hands = sequence.hands() as f64;
        sequence.chance(&pairing) * hands * (hand.square + (hands - 1.0) * product_of_two)
    });
    squares.sum::<f64>() + 1.0 - matchup.risk(&unseen)
}

/// The result of one hand, leaving out the rounds in which a natural takes just the ante.
#[derive(Default)]
struct Moments {
    chance: ByEnd<f64>,
    gain: ByEnd<f64>,
    square: f64,
}

impl Moments {
    fn of<const N: usize>(matchup: &Matchup, shoe: &Cards, visits: &[Visit<N>]) -> Moments {
        let shoes: Vec<Cards> =
            visits.iter().map(|visit| shoe.less(&visit.holding.cards)).collect();
        let counted = |(end, _): &(usize, f64)| *end != NATURAL || matchup.natural_takes_all();
        let sum = |chances: [f64; N]| chances.iter().sum::<f64>();
        let mut moments = Moments::default();
        for (visit, ends) in visits.iter().zip(matchup.dealer.ends(&shoes)) {
            let started = if visit.holding.len() == 2 { sum(visit.reached) } else { 0.0 };
            let (doubling, doubled) = (sum(visit.making(Move::Double)), sum(visit.doubled));
            let standing = sum(visit.making(Move::Stand));
            for (end, chance) in ends.into_iter().enumerate().filter(counted) {
                // Every stake counts as lost, until the hand ends in a win or a push.
                let returned = f64::from(standing_pays(visit.holding.total)[end]);
                let pushed = if returned == 1.0 { standing + 4.0 * doubled } else { 0.0 };
                moments.chance[end] += chance * started;
                moments.gain[end] +=
                    chance * (returned * (standing + 2.0 * doubled) - started - doubling);
                moments.square += chance * (started + 3.0 * doubling - pushed);
            }
        }
        moments
    }
}
