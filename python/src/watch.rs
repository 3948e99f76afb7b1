//! Long work, which shows its progress and stops on Ctrl-C.

use std::panic::resume_unwind;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use cutcard_lab::Monitor;
use pyo3::prelude::*;

const TICK: Duration = Duration::from_millis(50);

/// One call from Python. The first exception in it stops its work, and is raised at its end.
#[derive(Debug)]
pub(crate) struct Watch {
    pub(crate) monitor: Monitor,
    /// Is told the steps done, and the steps expected.
    progress: Option<Py<PyAny>>,
    raised: Mutex<Option<PyErr>>,
    last_tick: Mutex<Instant>,
}

impl Watch {
    pub(crate) fn new(monitor: Monitor, progress: Option<Py<PyAny>>) -> Watch {
        Watch { monitor, progress, raised: Mutex::new(None), last_tick: Instant::now().into() }
    }

    /// Does the work on another thread, and leaves the interpreter free.
    pub(crate) fn detached<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce() -> T + Send,
    ) -> PyResult<T> {
        let done = py.detach(|| {
            thread::scope(|scope| {
                let (working, finished) = mpsc::channel::<()>();
                let worker =
                    thread::Builder::new().spawn_scoped(scope, move || (work(), working).0)?;
                while finished.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                    self.tick();
                }
                PyResult::Ok(worker.join().unwrap_or_else(|it| resume_unwind(it)))
            })
        });
        self.finish(done?)
    }

    /// Runs some Python, unless the work has been stopped.
    pub(crate) fn attempt<T>(&self, call: impl FnOnce(Python) -> PyResult<T>) -> Option<T> {
        if self.monitor.is_cancelled() {
            return None;
        }
        let stop = |error| {
            *locked(&self.raised) = Some(error);
            self.monitor.cancel();
        };
        Python::attach(call).map_err(stop).ok()
    }

    /// Looks for Ctrl-C and shows the progress, if it is time to. Only the main thread hears Ctrl-C.
    pub(crate) fn tick(&self) {
        if locked(&self.last_tick).elapsed() >= TICK {
            *locked(&self.last_tick) = Instant::now();
            self.attempt(|py| {
                py.check_signals()?;
                self.progress.as_ref().map(|it| it.call1(py, self.monitor.progress())).transpose()
            });
        }
    }

    /// What the work came to, unless an exception stopped it.
    pub(crate) fn finish<T>(&self, done: T) -> PyResult<T> {
        locked(&self.raised).take().map_or(Ok(done), Err)
    }
}

/// Does work of some seconds at most, which cannot be stopped, and leaves the interpreter free.
/// After Ctrl-C the work is left to finish on its own thread.
pub(crate) fn abandonable<T: Send + 'static>(
    py: Python,
    work: impl FnOnce() -> T + Send + 'static,
) -> PyResult<T> {
    py.detach(|| {
        let (working, finished) = mpsc::channel::<()>();
        let worker = thread::Builder::new().spawn(move || (work(), working).0)?;
        while finished.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
            Python::attach(|py| py.check_signals())?;
        }
        Ok(worker.join().unwrap_or_else(|panic| resume_unwind(panic)))
    })
}

pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
