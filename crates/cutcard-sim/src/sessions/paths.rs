//! The way that some sessions go, round by round.

use std::ops::ControlFlow;

use cutcard_core::Money;
use serde::Serialize;

use super::{SessionOptions, Supply};
use crate::workers::{self, Watch};
use crate::{Monitor, Setup, SimError};

/// As many as one plot can show.
const PATHS: u64 = 24;
const MOST_STEPS: u64 = 400;

/// The first few of the sessions that [`Setup::sessions`] plays.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct SessionPaths {
    /// The rounds played at each step, from 0 to the end of the longest session.
    pub rounds: Vec<u64>,
    /// Each session's net at each step, as far as the step in which it ends.
    pub nets: Vec<Vec<Money>>,
}

impl Setup {
    /// Follows the first 24 sessions, in up to 400 steps each.
    pub fn session_paths(
        &self,
        options: &SessionOptions,
        monitor: &Monitor,
    ) -> Result<SessionPaths, SimError> {
        options.check(self)?;
        let step = options.rounds.div_ceil(MOST_STEPS);
        let play = |piece, watch: &Watch| {
            let mut supply = Supply::new(&self.rules, options.seed, piece);
            let path = |_| self.path(options, step, &mut supply, watch);
            (0..PATHS.min(options.sessions)).map(path).collect()
        };
        let mut nets: Vec<Vec<Money>> = Vec::new();
        workers::in_order(monitor, 0..1, play, |paths| {
            nets = paths;
            ControlFlow::Break(())
        })?;
        let steps = nets.iter().map(Vec::len).max().ok_or(SimError::Cancelled)?;
        let rounds = (0..steps as u64).map(|steps| options.rounds.min(steps * step)).collect();
        Ok(SessionPaths { rounds, nets })
    }

    fn path(
        &self,
        options: &SessionOptions,
        step: u64,
        supply: &mut Supply,
        watch: &Watch,
    ) -> Result<Vec<Money>, SimError> {
        let mut path = vec![Money::ZERO];
        let follow = |rounds: u64, net| {
            path.truncate(rounds.div_ceil(step) as usize);
            path.push(net);
        };
        self.play_session(options, supply, watch, follow)?.ok_or(SimError::Cancelled)?;
        Ok(path)
    }
}
