//! The exact values of a task's states and policies, for `_policies.py`.

use std::collections::BTreeMap;

use cutcard_env::State;
use cutcard_exact::{Evaluation, MOVES, Shares};
use cutcard_sim::basic_strategy;
use cutcard_strategy::Chart;
use pyo3::prelude::*;

use crate::envs::Task;
use crate::error::refused;
use crate::watch::abandonable;

/// A state's observation, its frequency, the values of its moves, and the best of those.
type Solved = (Vec<i8>, f64, [Option<f64>; MOVES.len()], usize);

/// A task's best policy. Every list here has an entry for each of its states, in one order.
#[pyclass(module = "_cutcard.native", frozen)]
pub(crate) struct Exact {
    task: Task,
    best: Evaluation<State>,
}

#[pymethods]
impl Exact {
    #[new]
    fn new(py: Python, task: Task) -> PyResult<Exact> {
        let solved = task.task.clone();
        Ok(Exact { best: abandonable(py, move || solved.best_policy())?.map_err(refused)?, task })
    }

    /// The best policy's expected gain.
    fn ev(&self) -> f64 {
        self.best.ev
    }

    /// Every state on which an action can be taken.
    fn states(&self) -> Vec<Solved> {
        let numbers =
            |state: &State| self.task.fields.iter().map(|&field| state.get(field)).collect();
        let states = self.best.states.iter();
        states.map(|(state, it)| (numbers(state), it.frequency, it.values, it.best())).collect()
    }

    /// The action that a chart's text, or else basic strategy, takes in each state.
    fn follow(&self, chart: Option<&str>) -> PyResult<Vec<usize>> {
        let rules = self.task.task.rules();
        let chart = match chart {
            Some(text) => Chart::from_text(text).map_err(refused),
            None => basic_strategy(rules).map_err(refused),
        }?;
        let action = |play| MOVES.iter().position(|&it| it == play).unwrap_or_default();
        Ok(self.best.states.keys().map(|it| action(chart.decide(it.situation(), rules))).collect())
    }

    /// The gain of a policy with these chances of the moves, and each state's frequency and regret.
    fn grade(&self, py: Python, shares: Vec<Shares>) -> PyResult<(f64, Vec<(f64, f64)>)> {
        let policy = BTreeMap::from_iter(self.best.states.keys().zip(shares));
        let shares =
            |state: &State| policy.get(state).copied().unwrap_or([1.0, 0.0, 0.0, 0.0, 0.0]);
        let found = py.detach(|| self.task.task.evaluate(shares)).map_err(refused)?;
        let frequency = |state| found.states.get(state).map_or(0.0, |it| it.frequency);
        let states = self.best.states.iter();
        Ok((found.ev, states.map(|(it, best)| (frequency(it), best.regret(shares(it)))).collect()))
    }
}
