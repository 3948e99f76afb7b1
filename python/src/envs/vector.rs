//! Many environments, stepped in one call.

use cutcard_env::{Croupier, Env, Step};
use numpy::{PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;

use super::{Task, fill_mask};
use crate::error::refused;

/// So many environments stay in the nearest cache while they are changed and looked at.
const GROUP: usize = 64;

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
        let fresh = seeds.into_iter().map(|seed| Ok(Env::new(&mut task.croupier(), seed)));
        let envs = fresh
            .chain(saved.iter().map(|it| Env::restore(it).map_err(refused)))
            .collect::<PyResult<_>>()?;
        Ok(Envs { task, envs })
    }

    /// Starts the next episode of each that is `wanted`, or its first if it has a seed.
    fn reset<'a>(
        &mut self,
        py: Python<'a>,
        seeds: Vec<Option<u64>>,
        wanted: Vec<bool>,
    ) -> PyResult<Seen<'a>> {
        self.check_length("seeds", seeds.len()).and(self.check_length("flags", wanted.len()))?;
        self.each(py, |croupier, first, group| {
            for (place, env) in (first..).zip(group).filter(|&(place, _)| wanted[place]) {
                match seeds[place] {
                    Some(seed) => *env = Env::new(croupier, seed),
                    None => env.reset(croupier),
                }
            }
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
        let seen = self.each(py, |croupier, first, group| {
            // Sorting them first spares the processor a wrong guess at most of them.
            let (mut sorted, mut lengths) = ([[0; GROUP]; 2], [0; 2]);
            for (place, env) in group.iter().enumerate() {
                let kind = usize::from(env.is_over());
                sorted[kind][lengths[kind]] = place;
                lengths[kind] += 1;
            }
            for &place in &sorted[0][..lengths[0]] {
                Step { reward: rewards[first + place], terminated: ended[first + place] } =
                    group[place].step(croupier, actions[first + place] as usize);
            }
            sorted[1][..lengths[1]].iter().for_each(|&place| group[place].reset(croupier));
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

    /// Changes each group, given its first one's place, and looks at it. The interpreter is free.
    fn each<'a>(
        &mut self,
        py: Python<'a>,
        mut change: impl FnMut(&mut Croupier, usize, &mut [Env]) + Send,
    ) -> PyResult<Seen<'a>> {
        let (shared @ Task { task, fields, .. }, envs) = (&self.task, &mut self.envs);
        let (count, actions) = (envs.len(), task.actions());
        let (mut numbers, mut compositions) =
            (Vec::with_capacity(fields.len() * count), Vec::new());
        let (mut states, mut masks) = (Vec::with_capacity(count), vec![0; actions * count]);
        py.detach(|| {
            let croupier = &mut *shared.croupier();
            let mut masks = masks.chunks_mut(actions);
            for (number, group) in envs.chunks_mut(GROUP).enumerate() {
                change(croupier, number * GROUP, group);
                for (env, mask) in group.iter().zip(&mut masks) {
                    let seen = env.observe(task);
                    states.push(seen.state.numbers());
                    if let Some(unseen) = env.composition(task) {
                        compositions.extend(unseen.map(i32::from));
                    }
                    fill_mask(mask, seen.legal);
                }
            }
            for &field in fields.iter() {
                numbers.extend(states.iter().map(|state| i64::from(state[field as usize])));
            }
        });
        let values = compositions.len() / count.max(1);
        Ok((
            PyArray1::from_vec(py, numbers).reshape([fields.len(), count])?,
            PyArray1::from_vec(py, compositions).reshape([count, values])?,
            PyArray1::from_vec(py, masks).reshape([count, actions])?,
        ))
    }
}
