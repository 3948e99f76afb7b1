//! Keeping busy threads out of the tables' way.

use std::thread;
use std::time::Duration;

use thread_priority::{ThreadPriority, set_current_thread_priority};

/// How far a job gives way, on a scale of 0 to 99.
#[derive(Clone, Copy)]
pub(super) enum Priority {
    /// To the tables alone, for a job so short that it may take any core. On Linux this is a
    /// niceness of 2.
    Middling = 43,
    /// Not the lowest, at which a job would hardly move on a busy machine: a niceness of 10.
    Low = 22,
}

/// Linux may leave a table's thread waiting behind a job until its next tick, 4 ms away, but chooses
/// again whenever any thread wakes on that core.
const NUDGE_EVERY: Duration = Duration::from_micros(400);

/// Does the work at a low priority, as on Unix do the threads that it starts, and outlives its
/// panic. For a long job, the calling thread is kept to the jobs' cores for good.
pub(super) fn giving_way(priority: Priority, work: Box<dyn FnOnce() + Send>) {
    #[cfg(target_os = "linux")]
    if matches!(priority, Priority::Low)
        && let Err(error) = keep_off_one_core()
    {
        tracing::debug!(%error, "a job may run on any core");
    }
    let held_back = move || {
        let low =
            (priority as u8).try_into().map_or(ThreadPriority::Min, ThreadPriority::Crossplatform);
        if let Err(error) = set_current_thread_priority(low) {
            tracing::debug!(?error, "a job runs at the server's own priority");
        }
        work()
    };
    let Ok(job) = thread::Builder::new().name("job".into()).spawn(held_back) else { return };
    while cfg!(target_os = "linux") && !job.is_finished() {
        thread::sleep(NUDGE_EVERY);
    }
    drop(job.join());
}

/// Even a thread of low priority finishes its slice of time, so the tables need a core without one.
#[cfg(target_os = "linux")]
fn keep_off_one_core() -> nix::Result<()> {
    use nix::sched::{CpuSet, sched_getaffinity, sched_setaffinity};

    let this_thread = nix::unistd::Pid::from_raw(0);
    let mut cores = sched_getaffinity(this_thread)?;
    let allowed = Vec::from_iter((0..CpuSet::count()).filter(|&it| cores.is_set(it) == Ok(true)));
    if let [first, _, ..] = allowed[..] {
        cores.unset(first)?;
    }
    sched_setaffinity(this_thread, &cores)
}
