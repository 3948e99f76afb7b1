//! How widely the result of a round varies.

use cutcard_core::Move;

use crate::analyser::Column;
use crate::cards::slot;
use crate::dealer::{ByEnd, NATURAL};
use crate::holding::Holding;
use crate::play::{Origin, Pair, Returns, Solution, Stakes, Visit, Walk};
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
    let (mut walk, mut square) = (Walk::new(matchup.shoe), 0.0);
    let mut split_hands: [Option<SplitHands>; 10] = Default::default();
    for &(opening, chance) in &column.openings {
        let holding = opening.hand.holding;
        let natural = matchup.natural(holding);
        // A natural that takes one ante is left out of the moments.
        let lone_ante = 1.0 - matchup.risk(&matchup.unseen(holding));
        square += chance
            * match (solution.open(&opening)?.0, &opening.pair) {
                _ if opening.is_natural() => {
                    matchup.rules.natural.to_f64().powi(2) * matchup.natural_wins(holding)
                }
                (Move::Surrender, _) if matchup.surrenders_early() => 0.25,
                (Move::Surrender, _) => 0.25 * (1.0 - natural) + natural,
                (Move::Split, Some(pair)) => {
                    let hands = split_hands[slot(pair.value)]
                        .get_or_insert_with(|| SplitHands::new(solution, pair));
                    let mut square = lone_ante;
                    let add = |chance, dealt: &[_]| square += chance * hands.square(dealt);
                    solution.split(pair.value).deals(solution, pair, add);
                    square
                }
                (play, _) => {
                    walk.make(matchup, opening, play, chance);
                    lone_ante
                }
            };
    }
    let visits = walk.finish(solution.returns(), Origin::Dealt);
    Ok(square + Moments::of(solution.returns(), &visits).square)
}

/// The hands of a split: on an own stake and on a free one, and with a second card of another value
/// and of the pair's.
struct SplitHands {
    moments: [[Moments; 2]; 2],
    /// The chance of a second card of the pair's value.
    pairing: f64,
}

impl SplitHands {
    fn new(solution: &Solution, pair: &Pair) -> SplitHands {
        let split = solution.split(pair.value);
        let moments = [Stakes::Own, Stakes::Free].map(|stakes| {
            let is_dealt =
                [Stakes::Own, solution.matchup.split_stake(pair.value)].contains(&stakes);
            [[1.0, 0.0], [0.0, 1.0]].map(|shares| {
                let walk =
                    split.walk(solution, pair, stakes, if is_dealt { shares } else { [0.0; 2] });
                Moments::of(&split.returns, &walk.finish(&split.returns, Origin::Split(pair.value)))
            })
        });
        let pairing = split.returns.finishes.shoe.without(pair.value).chance(pair.value);
        SplitHands { moments, pairing }
    }

    /// The mean square of the result of some hands together.
    fn square(&self, hands: &[(Stakes, Option<bool>)]) -> f64 {
        let (mut square, mut earlier) = (0.0, Moments::default());
        for &(stakes, pairs) in hands {
            let weights = match pairs {
                None => [1.0; 2],
                Some(false) if self.pairing < 1.0 => [1.0 / (1.0 - self.pairing), 0.0],
                Some(true) if self.pairing > 0.0 => [0.0, 1.0 / self.pairing],
                Some(_) => return 0.0,
            };
            let mut hand = Moments::default();
            for (part, weight) in self.moments[stakes as usize].iter().zip(weights) {
                hand.add(part, weight);
            }
            square += hand.square + 2.0 * hand.times(&earlier);
            earlier.add(&hand, 1.0);
        }
        square
    }
}

/// The result of one hand, leaving out the rounds in which a natural takes just the ante.
#[derive(Clone, Copy, Default)]
struct Moments {
    chance: ByEnd<f64>,
    gain: ByEnd<f64>,
    square: f64,
}

/// A change in what a hand would gain were it to bust, which is all its own stakes, or in what it
/// does gain.
struct Change {
    holding: Holding,
    chance: f64,
    /// `None` as the hand starts.
    before: Option<f64>,
    after: ByEnd<f64>,
}

impl Moments {
    fn of<const N: usize>(returns: &Returns<N>, visits: &[Visit]) -> Moments {
        let (matchup, shoe) = (returns.matchup, returns.finishes.shoe);
        let changes = Vec::from_iter(visits.iter().flat_map(|it| changes(returns, it)).flatten());
        let holdings = Vec::from_iter(changes.iter().map(|change| change.holding));
        let counted = |(end, _): &(usize, f64)| *end != NATURAL || matchup.natural_takes_all();
        let mut moments = Moments::default();
        for (change, ends) in changes.iter().zip(matchup.dealer.ends(&shoe, &holdings)) {
            let before = change.before.unwrap_or(0.0);
            for (end, chance) in ends.into_iter().enumerate().filter(counted) {
                let (chance, after) = (chance * change.chance, change.after[end]);
                moments.chance[end] += chance * f64::from(change.before.is_none());
                moments.gain[end] += chance * (after - before);
                moments.square += chance * (after * after - before * before);
            }
        }
        moments
    }

    fn add(&mut self, other: &Moments, weight: f64) {
        for end in 0..self.chance.len() {
            self.chance[end] += weight * other.chance[end];
            self.gain[end] += weight * other.gain[end];
        }
        self.square += weight * other.square;
    }

    /// The mean product of this hand's result and that of others.
    fn times(&self, other: &Moments) -> f64 {
        let ends = (0..self.chance.len()).filter(|&end| self.chance[end] > 0.0);
        ends.map(|end| self.gain[end] * other.gain[end] / self.chance[end]).sum()
    }
}

fn changes<const N: usize>(returns: &Returns<N>, visit: &Visit) -> [Option<Change>; 2] {
    let (matchup, Visit { opening, play, chance }) = (returns.matchup, *visit);
    let (hand, holding) = (opening.hand, opening.hand.holding);
    let (own, free) = (hand.stakes.own(), hand.stakes.free());
    let to = |after| Some(Change { holding, chance, before: Some(-own), after });
    let start = Change { holding, chance, before: None, after: [-own; _] };
    let change = match play {
        Move::Hit => returns.suited(holding, play, opening.draw).map(|(holding, share, odds)| {
            Change { holding, chance: chance * share, before: Some(odds[0]), after: [odds[1]; _] }
        }),
        Move::Double => to([-matchup.doubled(hand).own(); _]),
        Move::Surrender => to([-own / 2.0; _]),
        _ if matchup.pays_at_once(&holding) => to([own + free + matchup.bonus(hand); _]),
        _ => {
            let pays = matchup.dealer.pays(holding.total, false);
            to(std::array::from_fn(|end| [-own, 0.0, own + free][usize::from(pays.of(end))]))
        }
    };
    [(holding.len() == 2).then_some(start), change]
}
