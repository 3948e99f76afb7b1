//! What a rule, or a card that leaves the shoe, does to the edge.

use cutcard_exact::{Correlations, Removal, RuleEffect};
use cutcard_sim::Monitor;
use cutcard_strategy::Count;
use serde::{Deserialize, Serialize};

use super::conditions::{Conditions, Method};
use crate::ask::{Ask, LabError};

/// Asks what each rule adds to the edge.
#[derive(Debug, Clone, Serialize, Deserialize, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct RuleEffectsQuestion {
    /// The game.
    pub game: Conditions,
    /// How it is played.
    pub method: Method,
}

/// Each rule's part in the edge.
#[derive(Debug, Clone, Serialize, utoipa::ToSchema)]
pub struct RuleEffects {
    /// One for each rule that bears on it.
    pub effects: Vec<RuleEffect>,
}

impl Ask for RuleEffectsQuestion {
    type Answer = RuleEffects;

    fn ask(self, monitor: &Monitor) -> Result<RuleEffects, LabError> {
        let analyser = self.game.analyser(monitor)?;
        Ok(RuleEffects { effects: self.method.with_play(|play| analyser.rule_effects(play))? })
    }
}

/// Asks for the effects of removal, and how closely some counts follow them.
#[derive(Debug, Clone, Serialize, Deserialize, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct RemovalQuestion {
    /// The game.
    pub game: Conditions,
    /// How it is played.
    pub method: Method,
    /// Each count's name, or its ten tags with aces first. With none, the built-in ones are rated.
    #[serde(default)]
    pub counts: Vec<String>,
}

/// The effects of removal, and counts rated by them.
#[derive(Debug, Clone, Serialize, utoipa::ToSchema)]
pub struct RatedCounts {
    /// The effects.
    pub removal: Removal,
    /// The counts.
    pub counts: Vec<RatedCount>,
}

/// A count, and how good it is.
#[derive(Debug, Clone, Serialize, utoipa::ToSchema)]
pub struct RatedCount {
    /// Its usual name, or `custom`.
    pub name: &'static str,
    /// From ace to ten.
    pub tags: [f64; 10],
    /// How closely those follow the effects.
    pub correlations: Correlations,
}

impl Ask for RemovalQuestion {
    type Answer = RatedCounts;

    fn ask(self, monitor: &Monitor) -> Result<RatedCounts, LabError> {
        let counts: Vec<Count> = match &self.counts[..] {
            [] => Count::built_in().collect(),
            names => names.iter().map(|name| name.parse()).collect::<Result<_, _>>()?,
        };
        let analyser = self.game.analyser(monitor)?;
        let removal = self.method.with_play(|play| analyser.effects_of_removal(play))?;
        let rated = |count: &Count| RatedCount {
            name: count.name(),
            tags: count.tags(),
            correlations: removal.correlations(count),
        };
        Ok(RatedCounts { removal, counts: counts.iter().map(rated).collect() })
    }
}
