//! Many environments, stepped in one call.

use cutcard_env::{Env, Step};
use numpy::{PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;

use super::{Task, fill_mask};
use crate::error::refused;

/// Each field's row of numbers, each environment's composition, and each one's action mask.
type Seen<'a> = (Bound<'a, PyArray2<i64>>, Bound<'a, PyArray2<i32>>, Bound<'a, PyArray2<i8>>);
type Stepped<'a> = (Seen<'a>, Bound<'a, PyArray1<f64>>, Bound<'a, PyArray1<bool>>);

/// A task in play at many tables. Each starts at its first episode, or where a `saved` one was.
#[pyclass(module = "_cutcard.native")]
pub(crate) struct Envs {
    task: Task,
    envs: Vec<Env>,
}

#[pymethods]
impl Envs {
    #[new]
    #[pyo3(signature = (task, seeds, saved = Vec::new()))]
    fn new(task: Task, seeds: Vec<u64>, saved: Vec<String>) -> PyResult<Envs> {
        let fresh = seeds.into_iter().map(|seed| Ok(Env::new(&task.task, seed)));
        let envs = fresh.chain(saved.iter().map(|it| Env::restore(it))).collect::<Result<_, _>>();
        Ok(Envs { envs: envs.map_err(refused)?, task })
    }

    /// What is seen of each.
    fn observe<'a>(&mut self, py: Python<'a>) -> PyResult<Seen<'a>> {
        self.each(py, |_, _| {})
    }

    /// Starts the next episode of each that is `wanted`, or its first if it has a seed.
    fn reset<'a>(
        &mut self,
        py: Python<'a>,
        seeds: Vec<Option<u64>>,
        wanted: Vec<bool>,
    ) -> PyResult<Seen<'a>> {
        self.check_length("seeds", seeds.len()).and(self.check_length("flags", wanted.len()))?;
        let task = self.task.task.clone();
        self.each(py, |place, env| match seeds[place] {
            _ if !wanted[place] => {}
            Some(seed) => *env = Env::new(&task, seed),
            None => env.reset(&task),
        })
    }

    /// Takes an action in each. One whose episode had ended starts its next instead.
    fn step<'a>(
        &mut self,
        py: Python<'a>,
        actions: PyReadonlyArray1<i64>,
    ) -> PyResult<Stepped<'a>> {
        // The copy is safe from other threads, and all is checked before anything is played.
        let actions = actions.to_vec()?;
        self.check_length("actions", actions.len())?;
        actions.iter().try_for_each(|&action| self.task.action(action).map(drop))?;
        let (mut rewards, mut ended) = (vec![0.0; actions.len()], vec![false; actions.len()]);
        let task = self.task.task.clone();
        let seen = self.each(py, |place, env| {
            if env.is_over() {
                env.reset(&task);
            } else {
                Step { reward: rewards[place], terminated: ended[place] } =
                    env.step(&task, actions[place] as usize);
            }
        })?;
        Ok((seen, PyArray1::from_vec(py, rewards), PyArray1::from_vec(py, ended)))
    }

    /// Each table as text.
    fn render(&self) -> Vec<String> {
        self.envs.iter().map(|env| env.render(&self.task.task)).collect()
    }

    fn __getnewargs__(&self) -> (Task, Vec<u64>, Vec<String>) {
        (self.task.clone(), Vec::new(), self.envs.iter().map(Env::save).collect())
    }
}

impl Envs {
    fn check_length(&self, what: &str, given: usize) -> PyResult<()> {
        let envs = self.envs.len();
        let fault = || refused(format_args!("there are {envs} environments, and {given} {what}"));
        (given == envs).then_some(()).ok_or_else(fault)
    }

    /// Changes each environment and looks at it while it is in the cache, with the interpreter free.
    fn each<'a>(
        &mut self,
        py: Python<'a>,
        mut change: impl FnMut(usize, &mut Env) + Send,
    ) -> PyResult<Seen<'a>> {
        let (Task { task, fields, has_composition, .. }, envs) = (&self.task, &mut self.envs);
        let (count, actions, values) =
            (envs.len(), task.actions(), 10 * usize::from(*has_composition));
        let (mut numbers, mut compositions) =
            (Vec::with_capacity(fields.len() * count), Vec::new());
        let (mut states, mut masks) = (Vec::with_capacity(count), vec![0; actions * count]);
        py.detach(|| {
            for ((place, env), mask) in envs.iter_mut().enumerate().zip(masks.chunks_mut(actions)) {
                change(place, env);
                let seen = env.observe(task);
                states.push(seen.state);
                compositions.extend(seen.composition[..values].iter().copied().map(i32::from));
                fill_mask(mask, seen.legal);
            }
            for &field in fields.iter() {
                numbers.extend(states.iter().map(|state| i64::from(state[field])));
            }
        });
        Ok((
            PyArray1::from_vec(py, numbers).reshape([fields.len(), count])?,
            PyArray1::from_vec(py, compositions).reshape([count, values])?,
            PyArray1::from_vec(py, masks).reshape([count, actions])?,
        ))
    }
}
