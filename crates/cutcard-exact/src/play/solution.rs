//! The return of every move, worked backwards from the fullest holdings.

use std::cell::OnceCell;

use cutcard_core::Move;
use cutcard_strategy::{Chart, Situation};

use super::split::Split;
use super::{Matchup, Opening, Origin, TIE};
use crate::AnalysisError;
use crate::cards::slot;
use crate::holding::{ByHolding, Holding};

/// The moves of a turn. Of two that are worth the same, the earlier is made.
const MOVES: [Move; 5] = [Move::Stand, Move::Hit, Move::Double, Move::Split, Move::Surrender];

/// How moves are chosen.
#[derive(Clone, Copy)]
pub(crate) enum Policy<'a> {
    Best,
    Chart(&'a Chart),
}

#[derive(Clone, Copy, Default)]
struct Returns {
    hit: f64,
    double: f64,
    /// Of the move that the policy makes.
    chosen: f64,
}

/// A matchup, played by one policy.
pub(crate) struct Solution<'a> {
    pub(crate) matchup: &'a Matchup<'a>,
    policy: Policy<'a>,
    origin: Origin,
    choices: ByHolding<Move>,
    returns: ByHolding<Returns>,
    splits: [OnceCell<Split>; 10],
}

impl<'a> Solution<'a> {
    /// Solves the play of a hand of this origin.
    pub(crate) fn new(matchup: &'a Matchup, policy: Policy<'a>, origin: Origin) -> Solution<'a> {
        let mut solution = Solution {
            matchup,
            policy,
            origin,
            choices: ByHolding::filled(Move::Stand),
            returns: ByHolding::filled(Returns::default()),
            splits: Default::default(),
        };
        for &holding in matchup.holdings.iter().rev() {
            let unseen = matchup.unseen(holding);
            let (mut hit, mut stand) = (0.0, 0.0);
            for (value, next) in holding.draws() {
                let count = f64::from(unseen.count(value));
                hit += count * solution.returns[next].chosen;
                stand += count * matchup.stand[next];
            }
            let each = 1.0 / f64::from(unseen.len().max(1));
            let double = 2.0 * stand * each - matchup.risk(&unseen);
            solution.returns[holding] = Returns { hit: hit * each, double, chosen: 0.0 };
            let chosen = solution.choose(holding, origin);
            solution.choices[holding] = chosen;
            solution.returns[holding].chosen = solution.playing(holding, chosen);
        }
        solution
    }

    /// Whether the policy stands, hits or doubles. A split hand plays as its cards would unsplit,
    /// among the moves that it has.
    pub(crate) fn choice(&self, holding: Holding, origin: Origin) -> Move {
        if self.matchup.limits(origin) == self.matchup.limits(self.origin) {
            self.choices[holding]
        } else {
            self.choose(holding, origin)
        }
    }

    fn choose(&self, holding: Holding, origin: Origin) -> Move {
        let situation = self.matchup.situation(holding, origin);
        match self.policy {
            Policy::Chart(chart) => chart.decide(situation, self.matchup.rules),
            Policy::Best => {
                let moves = allowed(situation, &MOVES[..3]);
                best(moves.map(|play| (play, self.playing(holding, play)))).0
            }
        }
    }

    /// The return of a stand, a hit or a double.
    pub(crate) fn playing(&self, holding: Holding, play: Move) -> f64 {
        match play {
            Move::Hit => self.returns[holding].hit,
            Move::Double => self.returns[holding].double,
            _ => self.matchup.stand[holding],
        }
    }

    /// The return of any move that an opening allows.
    pub(crate) fn making(&self, opening: &Opening, play: Move) -> Result<f64, AnalysisError> {
        Ok(match (play, opening.pair) {
            _ if opening.is_natural() => self.matchup.natural_return(opening.holding),
            (Move::Surrender, _) => self.matchup.surrender_return(opening.holding),
            (Move::Split, Some(pair)) => self.splits[slot(pair.value)]
                .get_or_init(|| Split::new(self, pair))
                .returned(self, pair)?,
            _ => self.playing(opening.holding, play),
        })
    }

    /// Each move that an opening allows, with its return.
    pub(crate) fn moves(&self, opening: &Opening) -> Result<Vec<(Move, f64)>, AnalysisError> {
        allowed(opening.situation(self.matchup), &MOVES)
            .map(|play| Ok((play, self.making(opening, play)?)))
            .collect()
    }

    /// The policy's move on an opening, with its return.
    pub(crate) fn open(&self, opening: &Opening) -> Result<(Move, f64), AnalysisError> {
        match self.policy {
            Policy::Best => Ok(best(self.moves(opening)?)),
            Policy::Chart(chart) => {
                let play = chart.decide(opening.situation(self.matchup), self.matchup.rules);
                Ok((play, self.making(opening, play)?))
            }
        }
    }

    /// The expected gain of a round that starts with one of these openings.
    pub(crate) fn gain(&self, openings: &[(Opening, f64)]) -> Result<f64, AnalysisError> {
        openings.iter().map(|(opening, chance)| Ok(chance * (self.open(opening)?.1 - 1.0))).sum()
    }
}

fn allowed(situation: Situation, moves: &[Move]) -> impl Iterator<Item = Move> {
    moves.iter().copied().filter(move |&play| situation.allows(play))
}

/// The first of the moves that are worth the most.
pub(crate) fn best(moves: impl IntoIterator<Item = (Move, f64)>) -> (Move, f64) {
    let worst = (Move::Stand, f64::NEG_INFINITY);
    moves.into_iter().fold(worst, |best, next| if next.1 > best.1 + TIE { next } else { best })
}
