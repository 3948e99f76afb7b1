//! The value of any policy over states of one's own choosing, and the best such policy.

use std::collections::BTreeMap;

use crate::analyser::Column;
use crate::play::{Decision, MOVES, Meeting, Policy, Shares};
use crate::{Analyser, AnalysisError};

/// The chance of a slip. It changes no figure, and yet has play reach every state.
const TREMBLE: f64 = 1e-20;

/// A state changes its move only for one that gains this much more, so ties stay as they are.
const LEAST_GAIN: f64 = 1e-11;

/// A policy settles in about six passes. This bounds two states that keep trading places.
const MOST_PASSES: usize = 32;

/// What a policy comes to, in the first round off the shoe and without insurance.
#[derive(Debug, Clone, PartialEq)]
pub struct Evaluation<S> {
    /// The expected gain of a round, in antes.
    pub ev: f64,
    /// The states that play reaches. A round with no choice has one, which can only stand.
    pub states: BTreeMap<S, StateValues>,
}

/// One state, over all the hands that reach it.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct StateValues {
    /// How many times a round comes to it, on average.
    pub frequency: f64,
    /// The hand's expected gain by each legal one of the [`MOVES`], with the policy's play after
    /// it. The gains of the seat's other hands are left out, but for what a resplit does to them.
    pub values: [Option<f64>; MOVES.len()],
}

impl StateValues {
    /// The place of the first move that is worth the most.
    pub fn best(&self) -> usize {
        self.improving(0)
    }

    /// What these chances of the moves lose against the best one. An illegal move stands.
    pub fn regret(&self, shares: Shares) -> f64 {
        let lost = |place| self.value(self.best()) - self.value(place);
        shares.into_iter().enumerate().map(|(place, share)| share * lost(place)).sum()
    }

    fn value(&self, place: usize) -> f64 {
        self.values[place].or(self.values[0]).unwrap_or_default()
    }

    fn improving(&self, from: usize) -> usize {
        let better = |best, next| self.value(next) > self.value(best) + LEAST_GAIN;
        (0..MOVES.len()).fold(from, |best, next| if better(best, next) { next } else { best })
    }

    fn add(&mut self, meeting: &Meeting) {
        self.frequency += meeting.chance;
        for (sum, gain) in self.values.iter_mut().zip(meeting.gains) {
            *sum = gain.map(|gain| gain + sum.unwrap_or_default());
        }
    }
}

impl Analyser {
    /// Values a policy that sees only the `state` of each decision, which must tell the upcard and
    /// the legal moves. It gives the chance of each of the [`MOVES`], and one that is illegal stands.
    pub fn evaluate<S: Ord + Send>(
        &self,
        state: impl Fn(Decision) -> S + Sync,
        policy: impl Fn(&S) -> Shares + Sync,
    ) -> Result<Evaluation<S>, AnalysisError> {
        Ok(whole(self.by_upcard(|column| evaluate(column, &state, &policy))?))
    }

    /// [Evaluates](Analyser::evaluate) the policy over these states that no change of one state's
    /// move improves. Every state that any play could reach has its values.
    pub fn best_policy<S: Ord + Clone + Send + Sync>(
        &self,
        state: impl Fn(Decision) -> S + Sync,
    ) -> Result<Evaluation<S>, AnalysisError> {
        Ok(whole(self.by_upcard(|column| improve(column, &state))?))
    }
}

fn whole<S: Ord>(columns: Vec<Evaluation<S>>) -> Evaluation<S> {
    let ev = columns.iter().map(|column| column.ev).sum();
    Evaluation { ev, states: columns.into_iter().flat_map(|column| column.states).collect() }
}

/// One upcard's part of an evaluation.
fn evaluate<S: Ord>(
    column: &Column,
    state: &(dyn Fn(Decision) -> S + Sync),
    policy: &(dyn Fn(&S) -> Shares + Sync),
) -> Result<Evaluation<S>, AnalysisError> {
    let mixer = |decision| policy(&state(decision));
    let (solution, mut states) = (column.solve(Policy::Mixed(&mixer)), BTreeMap::new());
    solution.meetings(&column.openings, &mixer, &mut |meeting| {
        StateValues::add(states.entry(state(meeting.decision)).or_default(), &meeting);
    })?;
    states.retain(|_, sums| sums.frequency > 0.0);
    for StateValues { frequency, values } in states.values_mut() {
        values.iter_mut().flatten().for_each(|sum| *sum /= *frequency);
        *frequency *= column.chance;
    }
    Ok(Evaluation { ev: column.chance * solution.gain(&column.openings)?, states })
}

/// Policy iteration, from always standing.
fn improve<S: Ord + Clone + Sync>(
    column: &Column,
    state: &(dyn Fn(Decision) -> S + Sync),
) -> Result<Evaluation<S>, AnalysisError> {
    let mut moves = BTreeMap::<S, usize>::new();
    let (mut passes, mut most, mut changes) = (0, f64::NEG_INFINITY, usize::MAX);
    loop {
        let made = |state: &S| moves.get(state).copied().unwrap_or_default();
        let evaluation = evaluate(column, state, &|state| {
            let mut shares = [TREMBLE; _];
            shares[made(state)] = 1.0;
            shares
        })?;
        // Changes that each gain can lose together, and then go one at a time.
        changes = if evaluation.ev < most { 1 } else { changes };
        (passes, most) = (passes + 1, evaluation.ev);
        let wanted = evaluation.states.iter().map(|(at, it)| (at, it.improving(made(at))));
        let changed = wanted.filter(|&(at, play)| play != made(at)).take(changes);
        let changed = Vec::from_iter(changed.map(|(at, play)| (at.clone(), play)));
        if changed.is_empty() || passes == MOST_PASSES {
            return Ok(evaluation);
        }
        moves.extend(changed);
    }
}
