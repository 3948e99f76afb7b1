//! The analyser's answers about a table's rules, worked out away from the tables and remembered.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use cutcard_core::Rules;
use cutcard_exact::{Analyser, AnalysisError, Play, SideBetOdds, SideBetsOdds};
use serde::Serialize;
use utoipa::ToSchema;

use crate::app::App;
use crate::guard::Client;
use crate::problem::Problem;

/// Sets of rules whose odds are remembered; past this, all are forgotten.
const REMEMBERED: usize = 4096;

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

#[derive(Default)]
pub(crate) struct OddsBoard(Mutex<HashMap<String, Odds>>);

impl OddsBoard {
    /// The odds, if they have been worked out already.
    pub(crate) fn known(&self, rules: &Rules) -> Option<Odds> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).get(&key(rules)).copied()
    }

    fn work_out(&self, rules: &Rules) -> Result<Odds, AnalysisError> {
        let odds = self.known(rules).map_or_else(|| Odds::of(rules), Ok)?;
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if known.len() >= REMEMBERED {
            known.clear();
        }
        known.insert(key(rules), odds);
        Ok(odds)
    }
}

fn key(rules: &Rules) -> String {
    format!("{rules} {:?} {:?} {:?}", rules.split, rules.perfect_pairs, rules.twenty_one_three)
}

impl App {
    /// The job stores its answer, so that is kept even if the caller has stopped waiting.
    pub(crate) async fn odds_of(&self, rules: &Rules, client: Client) -> Result<Odds, Problem> {
        if let Some(odds) = self.odds.known(rules) {
            return Ok(odds);
        }
        let (app, rules) = (self.clone(), rules.clone());
        self.queues.studies.run(client, move || Ok(app.odds.work_out(&rules)?)).await
    }
}
