//! The analyser's answers about a table's rules, and a cache of them.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use cutcard_core::Rules;
use cutcard_exact::{Analyser, AnalysisError, Play, SideBetOdds, SideBetsOdds};
use serde::Serialize;

/// Sets of rules whose odds are remembered; past this, all are forgotten.
const REMEMBERED: usize = 4096;

/// A player's expected gain at a table. Above zero, the game favours the player.
#[derive(Debug, Clone, Copy, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Odds {
    /// The ante under basic strategy, off the top of the shoe.
    pub ante: BetOdds,
    /// Perfect Pairs, if it is offered.
    pub perfect_pairs: Option<BetOdds>,
    /// 21+3, if it is offered.
    pub twenty_one_three: Option<BetOdds>,
}

/// What one unit staked brings.
#[derive(Debug, Clone, Copy, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct BetOdds {
    /// The expected gain: -0.004 is a house edge of 0.4%.
    pub ev: f64,
    /// Its variance.
    pub variance: f64,
}

impl Odds {
    /// Works them out here and now, in some tens of milliseconds.
    pub fn of(rules: &Rules) -> Result<Odds, AnalysisError> {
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

    /// A sentence for each bet that favours the player.
    pub fn warnings(&self) -> Vec<String> {
        let bets = [
            ("These rules favour", Some(self.ante)),
            ("The Perfect Pairs pay table favours", self.perfect_pairs),
            ("The 21+3 pay table favours", self.twenty_one_three),
        ];
        let warnings = bets.into_iter().filter_map(|(what, bet)| {
            bet.filter(|bet| bet.ev > 0.0)
                .map(|bet| format!("{what} the player by {:.2}%.", bet.ev * 100.0))
        });
        warnings.collect()
    }
}

/// The odds of the rules that have been asked about.
#[derive(Default)]
pub struct OddsCache(Mutex<HashMap<String, Odds>>);

impl OddsCache {
    /// The odds, if they have been worked out already.
    pub fn known(&self, rules: &Rules) -> Option<Odds> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).get(&key(rules)).copied()
    }

    /// The odds, worked out here and now unless they are known.
    pub fn work_out(&self, rules: &Rules) -> Result<Odds, AnalysisError> {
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
