//! Presets, and trying out a set of rules.

use cutcard_core::{Preset, Rules};
use cutcard_lab::Odds;
use serde::Serialize;
use utoipa::ToSchema;

/// The default rules and the well-known games.
#[derive(Serialize, ToSchema)]
pub struct Presets {
    default: Rules,
    presets: Vec<NamedRules>,
}

#[derive(Serialize, ToSchema)]
struct NamedRules {
    name: String,
    title: &'static str,
    rules: Rules,
}

impl Presets {
    /// Every one.
    pub fn all() -> Presets {
        let named = |preset: &Preset| NamedRules {
            name: preset.name(),
            title: preset.title(),
            rules: preset.rules(),
        };
        Presets { default: Rules::default(), presets: Preset::ALL.iter().map(named).collect() }
    }
}

/// Rules that a table can deal, and their edges.
#[derive(Serialize, ToSchema)]
pub struct CheckedRules {
    /// Every key, with the defaults filled in.
    rules: Rules,
    /// The rules that change the odds, in a line.
    summary: String,
    odds: Odds,
    /// A sentence for each bet that favours the player.
    warnings: Vec<String>,
}

impl CheckedRules {
    /// The answer about rules with these odds.
    pub fn new(rules: Rules, odds: Odds) -> CheckedRules {
        CheckedRules { summary: rules.to_string(), warnings: odds.warnings(&rules), rules, odds }
    }
}
