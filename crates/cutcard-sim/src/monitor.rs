//! Watching and stopping work from another thread.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use crate::relay::Relay;

/// The most threads that any job uses.
pub const MAX_THREADS: usize = 1024;

/// How many threads a job may use, how far it has come, and a way to stop it. Clones share their
/// progress and their stop.
#[derive(Debug, Clone)]
pub struct Monitor {
    threads: usize,
    shared: Arc<Shared>,
    relay: Option<Arc<Relay>>,
}

#[derive(Debug, Default)]
struct Shared {
    done: AtomicU64,
    total: AtomicU64,
    cancelled: AtomicBool,
}

impl Monitor {
    /// A monitor for jobs on this many threads, from 1 to [`MAX_THREADS`].
    pub fn with_threads(threads: usize) -> Monitor {
        Monitor { threads: threads.clamp(1, MAX_THREADS), ..Monitor::on_this_thread() }
    }

    /// A monitor for jobs that start no thread, and do all their work on the caller's.
    pub fn on_this_thread() -> Monitor {
        Monitor { threads: 0, shared: Arc::default(), relay: None }
    }

    pub(crate) fn relayed(relay: Arc<Relay>) -> Monitor {
        Monitor { relay: Some(relay), ..Monitor::on_this_thread() }
    }

    /// The steps done and the steps expected: rounds, sessions or shoes, as the job has them.
    pub fn progress(&self) -> (u64, u64) {
        let total = self.shared.total.load(Relaxed);
        (self.shared.done.load(Relaxed).min(total), total)
    }

    /// Asks the job to return soon with what it has.
    pub fn cancel(&self) {
        self.shared.cancelled.store(true, Relaxed);
    }

    /// Whether [`cancel`](Monitor::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        self.shared.cancelled.load(Relaxed)
    }

    /// How many threads a job may start.
    pub fn threads(&self) -> usize {
        self.threads
    }

    pub(crate) fn relay(&self) -> Option<&Relay> {
        self.relay.as_deref()
    }

    pub(crate) fn start(&self, total: u64) {
        self.shared.done.store(0, Relaxed);
        self.expect(total);
    }

    pub(crate) fn expect(&self, total: u64) {
        self.shared.total.store(total, Relaxed);
    }

    pub(crate) fn advance(&self, steps: u64) {
        self.shared.done.fetch_add(steps, Relaxed);
        if let Some(advance) = self.relay().and_then(|relay| relay.advance) {
            advance(steps);
        }
    }
}

/// One thread for each core.
impl Default for Monitor {
    fn default() -> Monitor {
        Monitor::with_threads(std::thread::available_parallelism().map_or(1, NonZeroUsize::get))
    }
}
