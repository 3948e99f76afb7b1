//! The environments, for `envs.py`.

mod single;
mod vector;

use std::sync::{Arc, Mutex, MutexGuard};

use cutcard_env::{Croupier, Field};
use pyo3::prelude::*;

pub(crate) use single::Env;
pub(crate) use vector::Envs;

use crate::error::{parse, refused, written};
use crate::watch::locked;

/// What is to be learnt: rules, and the settings of an environment.
#[pyclass(module = "_cutcard.native", frozen, from_py_object)]
#[derive(Clone)]
pub(crate) struct Task {
    pub(crate) task: Arc<cutcard_env::Task>,
    pub(crate) fields: Arc<[Field]>,
    /// Copies of an environment share it, as only it knows their hands.
    croupier: Arc<Mutex<Croupier>>,
    /// The arguments, for a pickle.
    given: Arc<(String, String)>,
}

#[pymethods]
impl Task {
    #[new]
    fn new(rules: String, settings: String) -> PyResult<Task> {
        let task = cutcard_env::Task::new(&parse(&rules)?, parse(&settings)?).map_err(refused)?;
        Ok(Task {
            fields: task.fields().into_iter().map(|(field, _)| field).collect(),
            croupier: Mutex::new(Croupier::new(task.clone())).into(),
            task: task.into(),
            given: (rules, settings).into(),
        })
    }

    /// How many actions there are.
    fn actions(&self) -> usize {
        self.task.actions()
    }

    /// The name of each number of an observation, with its least and its greatest value.
    fn fields(&self) -> PyResult<Vec<(String, i8, i8)>> {
        let fields = self.task.fields().into_iter();
        fields
            .map(|(it, range)| Ok((parse(&written(&it))?, *range.start(), *range.end())))
            .collect()
    }

    /// The cards of each value in a full shoe, if an observation ends with the unseen ones.
    fn composition(&self) -> Option<[u16; 10]> {
        self.task.composition()
    }

    fn __getnewargs__(&self) -> (String, String) {
        (*self.given).clone()
    }
}

impl Task {
    fn croupier(&self) -> MutexGuard<'_, Croupier> {
        locked(&self.croupier)
    }

    fn action(&self, action: i64) -> PyResult<usize> {
        let actions = self.task.actions();
        let fault =
            || refused(format_args!("an action is from 0 to {}, not {action}", actions - 1));
        usize::try_from(action).ok().filter(|&action| action < actions).ok_or_else(fault)
    }
}

/// An action mask from its bits.
#[inline]
fn fill_mask(mask: &mut [i8], legal: u32) {
    (0..).zip(mask).for_each(|(action, allowed)| *allowed = (legal >> action & 1) as i8);
}
