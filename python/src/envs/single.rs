//! One environment.

use cutcard_env::Step;
use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyInt, PyTuple};
use pyo3::{import_exception, intern};

use super::{Task, fill_mask};
use crate::error::refused;

import_exception!(gymnasium.error, ResetNeeded);

type Seen<'a> = (Bound<'a, PyTuple>, Bound<'a, PyDict>);
type Stepped<'a> = (Bound<'a, PyTuple>, f64, bool, bool, Bound<'a, PyDict>);

/// A task in play. It starts at its first episode, or where a `saved` one was.
#[pyclass(module = "_cutcard.native")]
pub(crate) struct Env {
    task: Task,
    env: cutcard_env::Env,
}

#[pymethods]
impl Env {
    #[new]
    #[pyo3(signature = (task, seed, saved = None))]
    fn new(task: Task, seed: u64, saved: Option<&str>) -> PyResult<Env> {
        let restored = saved.map(cutcard_env::Env::restore).transpose().map_err(refused)?;
        let env = restored.unwrap_or_else(|| cutcard_env::Env::new(&mut task.croupier(), seed));
        Ok(Env { task, env })
    }

    /// The observation and the info.
    fn observe<'a>(&self, py: Python<'a>) -> PyResult<Seen<'a>> {
        let (Task { task, fields, .. }, seen) = (&self.task, self.env.observe(&self.task.task));
        let numbers = fields.iter().map(|&field| seen.state.get(field));
        let observation = match self.env.composition(task) {
            None => PyTuple::new(py, numbers)?,
            Some(unseen) => {
                let unseen = PyArray1::from_slice(py, &unseen.map(i32::from)).into_any();
                let parts = numbers.map(|it| PyInt::new(py, it).into_any()).chain([unseen]);
                PyTuple::new(py, Vec::from_iter(parts))?
            }
        };
        let (info, mask) = (PyDict::new(py), &mut [0; u32::BITS as usize][..task.actions()]);
        fill_mask(mask, seen.legal);
        info.set_item(intern!(py, "action_mask"), PyArray1::from_slice(py, mask))?;
        Ok((observation, info))
    }

    /// Starts the next episode.
    fn reset<'a>(&mut self, py: Python<'a>) -> PyResult<Seen<'a>> {
        self.env.reset(&mut self.task.croupier());
        self.observe(py)
    }

    /// Takes an action, and gives what Gymnasium's `step` does.
    fn step<'a>(&mut self, py: Python<'a>, action: i64) -> PyResult<Stepped<'a>> {
        if self.env.is_over() {
            return Err(ResetNeeded::new_err("the episode has ended, so call reset()"));
        }
        let Step { reward, terminated } =
            self.env.step(&mut self.task.croupier(), self.task.action(action)?);
        let (observation, info) = self.observe(py)?;
        Ok((observation, reward, terminated, false, info))
    }

    /// The table as text.
    fn render(&self) -> String {
        self.env.render(&self.task.task)
    }

    fn __getnewargs__(&self) -> (Task, u64, String) {
        (self.task.clone(), 0, self.env.save())
    }

    fn __deepcopy__(&self, _memo: Bound<PyAny>) -> Env {
        Env { task: self.task.clone(), env: self.env.clone() }
    }
}
