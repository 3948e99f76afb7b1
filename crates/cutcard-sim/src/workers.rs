//! Work spread over threads, and gathered in an order that does not depend on them.

use std::any::Any;
use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, mpsc};
use std::thread;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Monitor, SimError};

/// What a job sees of the work that it is part of.
pub(crate) struct Watch<'a> {
    pub(crate) monitor: &'a Monitor,
    unwanted: AtomicBool,
}

impl Watch<'_> {
    fn new(monitor: &Monitor) -> Watch<'_> {
        Watch { monitor, unwanted: AtomicBool::new(false) }
    }

    /// Whether the job should return now with what it has.
    pub(crate) fn should_stop(&self) -> bool {
        self.monitor.is_cancelled() || self.unwanted.load(Relaxed)
    }
}

/// Runs the jobs on the monitor's workers, and has `gather` add their results to `gathered` in the
/// jobs' order, until it has had enough. A [relay](crate::relay) keeps only what is in `gathered`.
pub(crate) fn in_order<Job, Output: Serialize + DeserializeOwned + Send, T: Any + Send>(
    monitor: &Monitor,
    jobs: impl Iterator<Item = Job> + Send,
    work: impl Fn(Job, &Watch) -> Result<Output, SimError> + Sync,
    mut gathered: T,
    mut gather: impl FnMut(&mut T, Output) -> ControlFlow<()>,
) -> Result<T, SimError> {
    if let Some(relay) = monitor.relay() {
        let work = |job| work(job, &Watch::new(monitor));
        return relay.in_order(monitor, jobs, &work, gathered, &mut gather);
    }
    on_threads(monitor, jobs, work, |output| gather(&mut gathered, output))?;
    Ok(gathered)
}

fn on_threads<Job, Output: Send>(
    monitor: &Monitor,
    jobs: impl Iterator<Item = Job> + Send,
    work: impl Fn(Job, &Watch) -> Result<Output, SimError> + Sync,
    mut gather: impl FnMut(Output) -> ControlFlow<()>,
) -> Result<(), SimError> {
    let watch = Watch::new(monitor);
    // WebAssembly has no threads, and is the smaller for leaving their code out.
    if monitor.threads() == 0 || cfg!(target_family = "wasm") {
        for job in jobs.take_while(|_| !watch.should_stop()) {
            if gather(work(job, &watch)?).is_break() {
                break;
            }
        }
        return Ok(());
    }
    let jobs = Mutex::new(jobs.enumerate());
    let next_job = || if watch.should_stop() { None } else { jobs.lock().ok()?.next() };
    thread::scope(|scope| {
        let (sender, results) = mpsc::sync_channel(monitor.threads());
        let _stop_on_return = StopOnDrop(&watch.unwanted);
        for _ in 0..monitor.threads() {
            let (sender, work, watch) = (sender.clone(), &work, &watch);
            let worker = move || {
                let stop_on_panic = StopOnDrop(&watch.unwanted);
                while let Some((number, job)) = next_job()
                    && sender.send((number, work(job, watch))).is_ok()
                {}
                std::mem::forget(stop_on_panic);
            };
            let spawned = thread::Builder::new().spawn_scoped(scope, worker);
            spawned.map_err(|error| SimError::Thread(error.to_string()))?;
        }
        drop(sender);
        let (mut early, mut due) = (BTreeMap::new(), 0);
        for (number, result) in results {
            early.insert(number, result);
            while let Some(result) = early.remove(&due) {
                due += 1;
                if gather(result?).is_break() {
                    return Ok(());
                }
            }
        }
        Ok(())
    })
}

struct StopOnDrop<'a>(&'a AtomicBool);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}
