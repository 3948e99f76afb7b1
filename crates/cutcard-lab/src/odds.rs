//! The analyser's answers about a table's rules, and a cache of them.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Mutex, PoisonError};

use cutcard_core::{BetKind, OddsKey, Rules, SideBet};
use cutcard_exact::{Analyser, AnalysisError, Play, SideBetOdds};
use serde::Serialize;

/// Sets of rules whose odds are remembered; past this, all are forgotten.
const REMEMBERED: usize = 4096;

/// A player's expected gain at a table. Above zero, the game favours the player.
#[derive(Debug, Clone, Serialize, utoipa::ToSchema)]
#[schema(as = TableOdds)]
pub struct Odds {
    /// The ante under basic strategy, off the top of the shoe.
    pub ante: BetOdds,
    /// Each side bet, if it is offered.
    #[serde(flatten)]
    #[schema(value_type = BTreeMap<SideBet, IfOffered<BetOdds>>)]
    pub side_bets: BTreeMap<SideBet, Option<BetOdds>>,
}

/// `null` for a side bet that is not offered. utoipa cannot describe a map of options without it.
#[derive(utoipa::ToSchema)]
pub(crate) struct IfOffered<T>(Option<T>);

/// What one unit staked brings.
#[derive(Debug, Clone, Copy, Serialize, utoipa::ToSchema)]
pub struct BetOdds {
    /// The expected gain: -0.004 is a house edge of 0.4%.
    pub ev: f64,
    /// Its variance.
    pub variance: f64,
}

impl Odds {
    /// Works them out here and now, in some tens of milliseconds.
    pub fn of(rules: &Rules) -> Result<Odds, AnalysisError> {
        let (analyser, side_bets) = (Analyser::new(rules), SideBetOdds::all(rules)?);
        let chart = analyser.basic_strategy()?;
        let side = |bet: &SideBetOdds| BetOdds { ev: bet.ev, variance: bet.variance };
        Ok(Odds {
            ante: BetOdds {
                ev: analyser.edge(Play::Chart(&chart))?,
                variance: analyser.variance(Play::Chart(&chart))?,
            },
            side_bets: side_bets
                .iter()
                .map(|(&bet, odds)| (bet, odds.as_ref().map(side)))
                .collect(),
        })
    }

    /// What one kind of stake brings under the rules that these odds are of.
    pub fn of_bet(&self, bet: BetKind, rules: &Rules) -> Option<BetOdds> {
        match bet {
            BetKind::Ante => Some(self.ante),
            // The ante's edge already counts these.
            BetKind::Split | BetKind::Double | BetKind::FreeSplit | BetKind::FreeDouble => {
                Some(BetOdds { ev: 0.0, variance: 0.0 })
            }
            BetKind::Insurance => {
                let tens = f64::from(rules.deck().count(10)) * f64::from(rules.decks);
                let ten = tens / (rules.cards() - 1) as f64;
                Some(BetOdds { ev: 3.0 * ten - 1.0, variance: 9.0 * ten * (1.0 - ten) })
            }
            BetKind::Side(bet) => *self.side_bets.get(&bet)?,
        }
    }

    /// A sentence for each bet that favours the player.
    pub fn warnings(&self, rules: &Rules) -> Vec<String> {
        let side_bets = self.side_bets.iter().filter_map(|(&bet, &odds)| {
            Some((format!("The {} pay table favours", rules.name_of(BetKind::Side(bet))), odds?))
        });
        let bets = [("These rules favour".to_owned(), self.ante)].into_iter().chain(side_bets);
        let favourable = bets.filter(|(_, odds)| odds.ev > 0.0);
        favourable
            .map(|(what, odds)| format!("{what} the player by {:.2}%.", odds.ev * 100.0))
            .collect()
    }
}

/// The odds of the rules that have been asked about.
#[derive(Default)]
pub struct OddsCache(Mutex<HashMap<OddsKey, Odds>>);

impl OddsCache {
    /// The odds, if they have been worked out already.
    pub fn known(&self, rules: &Rules) -> Option<Odds> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).get(&rules.odds_key()).cloned()
    }

    /// The odds, worked out here and now unless they are known.
    pub fn work_out(&self, rules: &Rules) -> Result<Odds, AnalysisError> {
        let odds = self.known(rules).map_or_else(|| Odds::of(rules), Ok)?;
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if known.len() >= REMEMBERED {
            known.clear();
        }
        known.insert(rules.odds_key(), odds.clone());
        Ok(odds)
    }
}
