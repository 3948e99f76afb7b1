//! What a learner has chosen to learn, and the trainer for it.

use cutcard_drills::Trainer;
use cutcard_sim::basic_strategy;
use cutcard_strategy::{Count, PlayerFile};
use cutcard_table::RulesRequest;
use serde::Deserialize;
use utoipa::ToSchema;

use crate::api::rules::rules_of;
use crate::app::App;
use crate::guard::Client;
use crate::problem::Problem;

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
        work: impl FnOnce(&Trainer) -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        app.queues.studies.run(client, move || work(&self.trainer()?)).await
    }

    fn trainer(self) -> Result<Trainer, Problem> {
        let rules = rules_of(self.rules.as_ref())?;
        let chart = basic_strategy(&rules)?;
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
