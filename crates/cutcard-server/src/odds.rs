//! The analyser's answers about a table's rules, worked out away from the tables and remembered.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use cutcard_core::Rules;
use cutcard_exact::{Analyser, AnalysisError, Play, SideBetOdds, SideBetsOdds};
use cutcard_house::{Error, ErrorKind};
use serde::Serialize;
use tokio::sync::Semaphore;
use utoipa::ToSchema;

use crate::problem::Problem;

/// Sets of rules whose odds are remembered; past this, all are forgotten.
const REMEMBERED: usize = 4096;
/// Analyses that may wait their turn.
const LONGEST_QUEUE: usize = 256;

/// A player's expected gain at a table. Above zero, the game favours the player.
#[derive(Debug, Clone, Copy, Serialize, ToSchema)]
pub(crate) struct Odds {
    /// The ante under basic strategy, off the top of the shoe.
    pub(crate) ante: BetOdds,
    /// Perfect Pairs, if it is offered.
    pub(crate) perfect_pairs: Option<BetOdds>,
    /// 21+3, if it is offered.
    pub(crate) twenty_one_three: Option<BetOdds>,
}

/// What one unit staked brings.
#[derive(Debug, Clone, Copy, Serialize, ToSchema)]
pub(crate) struct BetOdds {
    /// The expected gain: -0.004 is a house edge of 0.4%.
    pub(crate) ev: f64,
    /// Its variance.
    pub(crate) variance: f64,
}

impl Odds {
    /// Works them out here and now, in some tens of milliseconds.
    pub(crate) fn of(rules: &Rules) -> Result<Odds, AnalysisError> {
        let (analyser, side_bets) = (Analyser::new(rules), SideBetsOdds::new(rules));
        let chart = analyser.basic_strategy()?;
        let side = |bet: SideBetOdds| BetOdds { ev: bet.ev, variance: bet.variance };
        Ok(Odds {
            ante: BetOdds {
                ev: analyser.edge(Play::Chart(&chart))?,
                variance: analyser.variance(Play::Chart(&chart))?,
            },
            perfect_pairs: side_bets.perfect_pairs.map(side),
            twenty_one_three: side_bets.twenty_one_three.map(side),
        })
    }
}

pub(crate) struct OddsBoard {
    known: Mutex<HashMap<String, Arc<OnceLock<Odds>>>>,
    queue: Semaphore,
    /// One analysis runs at a time, which leaves the other cores to the tables.
    turn: Arc<Semaphore>,
}

impl Default for OddsBoard {
    fn default() -> OddsBoard {
        OddsBoard {
            known: Mutex::default(),
            queue: Semaphore::new(LONGEST_QUEUE),
            turn: Arc::new(Semaphore::new(1)),
        }
    }
}

impl OddsBoard {
    pub(crate) async fn of(&self, rules: &Rules) -> Result<Odds, Problem> {
        let cell = self.cell(rules);
        if let Some(&odds) = cell.get() {
            return Ok(odds);
        }
        let rules = rules.clone();
        // The thread stores the answer, so it is kept even if the caller has stopped waiting.
        let work_out = move || match cell.get() {
            Some(&odds) => Ok(odds),
            None => Odds::of(&rules).map(|odds| *cell.get_or_init(|| odds)),
        };
        Ok(self.analyse(work_out).await??)
    }

    /// The odds, if they have been worked out already.
    pub(crate) fn known(&self, rules: &Rules) -> Option<Odds> {
        self.cell(rules).get().copied()
    }

    /// Runs a short analysis on a thread that no table waits for.
    pub(crate) async fn analyse<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Problem> {
        let busy =
            |_| Error::new(ErrorKind::Unavailable, "busy", "the analyser is busy; try again");
        let _place = self.queue.try_acquire().map_err(busy)?;
        let turn = self.turn.clone().acquire_owned().await.map_err(Error::unavailable)?;
        let holding_the_turn = move || {
            let _turn = turn;
            work()
        };
        Ok(tokio::task::spawn_blocking(holding_the_turn).await.map_err(Error::unavailable)?)
    }

    fn cell(&self, rules: &Rules) -> Arc<OnceLock<Odds>> {
        let key = format!(
            "{rules} {:?} {:?} {:?}",
            rules.split, rules.perfect_pairs, rules.twenty_one_three
        );
        let mut known = self.known.lock().unwrap_or_else(PoisonError::into_inner);
        if known.len() >= REMEMBERED {
            known.clear();
        }
        known.entry(key).or_default().clone()
    }
}
