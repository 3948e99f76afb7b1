//! What each rule adds to the edge.

use cutcard_core::{Rule, Rules};
use serde::Serialize;
use serde_json::Value;

use crate::supported::PLAYED_RULES;
use crate::{Analyser, AnalysisError, Play};

/// One rule's part in the edge, with every other rule as it is.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct RuleEffect {
    /// The rule's key.
    pub key: &'static str,
    /// Its value, as `--rule` takes it.
    pub value: String,
    /// What that value adds to the player's expected gain, compared with the rule's default. `None`
    /// where the default would not be playable with the other rules.
    pub adds: Option<f64>,
    /// The other values that it might have.
    pub alternatives: Vec<Alternative>,
}

/// Another value for a rule.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = RuleAlternative))]
pub struct Alternative {
    /// The value, as `--rule` takes it.
    pub value: String,
    /// What a change to it would add to the player's expected gain.
    pub change: f64,
}

impl Analyser {
    /// The effect of every rule that bears on the edge. With a given shoe, `decks` is not one.
    pub fn rule_effects(&self, play: Play) -> Result<Vec<RuleEffect>, AnalysisError> {
        let ev = self.edge(play)?;
        let rules = Rules::declared().iter().filter(|rule| PLAYED_RULES.contains(&rule.key));
        let rules = rules.filter(|rule| rule.key != "decks" || self.given_shoe.is_none());
        rules.map(|rule| self.rule_effect(play, ev, rule)).collect()
    }

    fn rule_effect(&self, play: Play, ev: f64, rule: &Rule) -> Result<RuleEffect, AnalysisError> {
        let (key, value, default) =
            (rule.key, rule.written(&self.rules), rule.written(&Rules::default()));
        let mut alternatives = Vec::new();
        for other in rule.usual_values().into_iter().filter(|other| *other != value) {
            // A payout that the table's chips cannot make is no alternative.
            if let Ok(rules) = self.rules.with([(key, &Value::from(other.as_str()))]) {
                let mut analyser = self.clone();
                analyser.rules = rules;
                match analyser.edge(play) {
                    // Nor is a rule under which a short shoe could run out.
                    Err(AnalysisError::ShoeTooSmall) => {}
                    edge => alternatives.push(Alternative { value: other, change: edge? - ev }),
                }
            }
        }
        let to_default = alternatives.iter().find(|other| other.value == default);
        let adds = to_default.map(|other| -other.change).or((value == default).then_some(0.0));
        Ok(RuleEffect { key, value, adds, alternatives })
    }
}
