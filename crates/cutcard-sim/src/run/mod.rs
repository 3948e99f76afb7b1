//! Long runs: many rounds, on any number of threads or machines.

pub(crate) mod engine;
mod saved;
pub(crate) mod schedule;

use std::ops::ControlFlow;

pub use engine::Engine;
pub use saved::Run;
pub use schedule::Shard;

use self::schedule::Piece;
use crate::error::require;
use crate::{Monitor, Setup, SimError, workers};

/// The most rounds in one run.
pub const MAX_ROUNDS: u64 = 100_000_000_000_000;

/// How long a run is, and which shoes it plays.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct RunOptions {
    /// The least number of rounds. Whole shoes are played, so there may be a few more.
    pub rounds: u64,
    /// Decides every shoe. The results depend on nothing else: not threads, engine or machine.
    pub seed: u64,
    /// The engine to insist on. With none, the fast one plays whatever it can.
    pub engine: Option<Engine>,
    /// Ends the run early, once every player's standard error is at most this many units a round.
    pub precision: Option<f64>,
    /// The share of the run to play.
    pub shard: Shard,
}

impl RunOptions {
    /// A whole run of this many rounds.
    pub fn new(rounds: u64, seed: u64) -> RunOptions {
        RunOptions { rounds, seed, engine: None, precision: None, shard: Shard::WHOLE }
    }

    pub(crate) fn check(&self) -> Result<(), SimError> {
        require((1..=MAX_ROUNDS).contains(&self.rounds), "rounds", "from 1 to 1e14")?;
        require(self.precision.is_none_or(|it| it > 0.0 && it.is_finite()), "precision", "above 0")
    }
}

impl Setup {
    /// Plays a run. If the monitor is cancelled, the run has the shoes played until then.
    pub fn run(&self, options: &RunOptions, monitor: &Monitor) -> Result<Run, SimError> {
        self.run_watched(options, monitor, |_| {})
    }

    /// Plays a run, and shows `watch` the run so far after each piece of it.
    pub fn run_watched(
        &self,
        options: &RunOptions,
        monitor: &Monitor,
        mut watch: impl FnMut(&Run),
    ) -> Result<Run, SimError> {
        options.check()?;
        let prepared = self.prepare(options.engine)?;
        let mut run = Run::new(self, options, prepared.name());
        let pieces = Piece::growing(options.rounds).filter(|&piece| options.shard.holds(piece));
        monitor.start((options.rounds as f64 * options.shard.share()) as u64);
        let play = |piece, watch: &workers::Watch| prepared.play(options.seed, piece, watch);
        workers::in_order(monitor, pieces, play, |tally| {
            run.tally.absorb(&tally);
            watch(&run);
            let Some(precision) = options.precision else { return ControlFlow::Continue(()) };
            let needed = run.rounds() as f64 * (run.largest_error() / precision).powi(2);
            monitor.expect(options.rounds.min(needed as u64));
            if needed > run.rounds() as f64 {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        })?;
        run.interrupted = monitor.is_cancelled();
        if run.interrupted && run.rounds() == 0 { Err(SimError::Cancelled) } else { Ok(run) }
    }
}
