//! What each rule adds to the edge.

use cutcard_core::Rules;
use serde::Serialize;
use serde_json::Value;

use crate::{Analyser, AnalysisError, Play};

/// Each key that bears on the edge, with the values that tables are known to give it.
const KEYS: [(&str, &[&str]); 13] = [
    ("decks", &["1", "2", "4", "6", "8"]),
    ("soft17", &["stand", "hit"]),
    ("natural", &["2:1", "3:2", "7:5", "6:5", "1:1"]),
    ("hole_card", &["peek", "peek-ace", "none"]),
    ("dealer_natural_takes", &["all", "original"]),
    ("double", &["any", "9-11", "10-11", "none"]),
    ("das", &["true", "false"]),
    ("double_any_cards", &["true", "false"]),
    ("split", &["rank", "value"]),
    ("max_hands", &["1", "2", "3", "4"]),
    ("resplit_aces", &["true", "false"]),
    ("hit_split_aces", &["true", "false"]),
    ("surrender", &["none", "late", "early-ten", "early"]),
];

/// One rule's part in the edge, with every other rule as it is.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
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
#[non_exhaustive]
pub struct Alternative {
    /// The value, as `--rule` takes it.
    pub value: &'static str,
    /// What a change to it would add to the player's expected gain.
    pub change: f64,
}

impl Analyser {
    /// The effect of every rule that bears on the edge. With a given shoe, `decks` is not one.
    pub fn rule_effects(&self, play: Play) -> Result<Vec<RuleEffect>, AnalysisError> {
        let ev = self.edge(play)?;
        let keys = KEYS.into_iter().filter(|(key, _)| *key != "decks" || self.given_shoe.is_none());
        keys.map(|(key, values)| self.rule_effect(play, ev, key, values)).collect()
    }

    fn rule_effect(
        &self,
        play: Play,
        ev: f64,
        key: &'static str,
        values: &[&'static str],
    ) -> Result<RuleEffect, AnalysisError> {
        let (value, default) = (written(&self.rules, key), written(&Rules::default(), key));
        let mut alternatives = Vec::new();
        for &other in values.iter().filter(|&&other| other != value) {
            // A payout that the table's chips cannot make is no alternative.
            if let Ok(rules) = self.rules.with([(key, &Value::from(other))]) {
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

fn written(rules: &Rules, key: &str) -> String {
    match &serde_json::json!(rules)[key] {
        Value::String(word) => word.clone(),
        other => other.to_string(),
    }
}
