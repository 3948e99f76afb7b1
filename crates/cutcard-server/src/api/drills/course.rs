//! What a learner has chosen to learn, and the trainer for it.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use cutcard_core::Rules;
use cutcard_drills::Trainer;
use cutcard_exact::Analyser;
use cutcard_house::table::RulesRequest;
use cutcard_strategy::{Chart, Count, PlayerFile};
use serde::Deserialize;
use utoipa::ToSchema;

use crate::api::rules::rules_of;
use crate::app::App;
use crate::guard::Client;
use crate::problem::Problem;

/// Games whose charts are remembered; past this, all are forgotten.
const REMEMBERED: usize = 1024;

/// What to learn. With nothing set, it is Hi-Lo under the default rules.
#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = DrillCourse)]
pub(super) struct Course {
    rules: Option<RulesRequest>,
    /// A count's name, or ten tags with aces first.
    count: Option<String>,
    /// The text of a player file, whose count, deviations and bets are taught instead.
    player: Option<String>,
}

impl Course {
    /// Does some work with the course's trainer, on the analyser's thread.
    pub(super) async fn teach<T: Send + 'static>(
        self,
        app: &App,
        client: Client,
        charts: Arc<Charts>,
        work: impl FnOnce(&Trainer) -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        app.queues.studies.run(client, move || work(&self.trainer(&charts)?)).await
    }

    fn trainer(self, charts: &Charts) -> Result<Trainer, Problem> {
        let rules = rules_of(self.rules.as_ref())?;
        let chart = charts.basic(&rules)?;
        let Some(text) = self.player else {
            let count = self.count.map_or(Ok(Count::hi_lo()), |name| name.parse());
            return Ok(Trainer::of_count(rules, chart, count.map_err(Problem::invalid)?));
        };
        let file = PlayerFile::from_toml(&text).map_err(Problem::invalid)?;
        if file.chart().is_some() {
            return Err(Problem::invalid(
                "the player file names a chart file, which cannot be read from here; paste the chart into it, or write chart = \"basic\"",
            ));
        }
        Ok(Trainer::new(rules, file.into_player(chart).map_err(Problem::invalid)?))
    }
}

/// Basic strategy for the games that are being learnt, as every question needs it.
#[derive(Default)]
pub(super) struct Charts(Mutex<HashMap<String, Chart>>);

impl Charts {
    fn basic(&self, rules: &Rules) -> Result<Chart, Problem> {
        let key = format!("{rules} {:?}", rules.split);
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(chart) = known.get(&key) {
            return Ok(chart.clone());
        } else if known.len() >= REMEMBERED {
            known.clear();
        }
        let chart = Analyser::new(rules).basic_strategy()?;
        Ok(known.entry(key).or_insert(chart).clone())
    }
}
