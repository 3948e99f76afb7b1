//! `cutcard rule-effects`: what each rule adds to the edge.

use clap::Args;
use comfy_table::CellAlignment;
use cutcard_exact::{Alternative, RuleEffect};
use cutcard_lab::{Ask, EdgeQuestion, Method, Monitor, RuleEffectsQuestion};
use serde_json::json;

use super::figures::{self, signed_percent};
use super::flags::{PlayFlag, SharedFlags, SplitsFlag};
use crate::failure::Failure;
use crate::output;

/// Show what each rule adds to the edge, and what changing it would do
///
/// Figures are changes in the player's expected gain, with every other rule kept as it is.
#[derive(Args)]
#[command(after_help = "Example:\n  cutcard rule-effects --rules downtown")]
pub(crate) struct RuleEffects {
    #[command(flatten)]
    play: PlayFlag,
    #[command(flatten)]
    splits: SplitsFlag,
    #[command(flatten)]
    flags: SharedFlags,
}

impl RuleEffects {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let (game, monitor) = (self.flags.game()?, Monitor::default());
        let (method, name) = self.play.load_or(Method::CompositionDependent)?;
        let conditions = self.splits.conditions(&game);
        let edge = EdgeQuestion { game: conditions.clone(), method: method.clone(), sd: false };
        let effects = RuleEffectsQuestion { game: conditions, method };
        let (ev, effects) = (edge.ask(&monitor)?.ev, effects.ask(&monitor)?.effects);
        if self.flags.json {
            return output::json(&json!({ "ev": ev, "rules": effects }));
        }
        let mut table = output::table(["Rule", "Over the default", "Change to", "Would add"]);
        table.add_rows(effects.iter().map(row));
        if let Some(values) = table.column_mut(2) {
            values.set_cell_alignment(CellAlignment::Left);
        }
        output::line(format_args!("{game}\nWith {name}: {}", figures::edge(ev)))?;
        output::line(format_args!("\n{}\n\nA plus favours the player.", table.trim_fmt()))
    }
}

fn named(other: &Alternative) -> String {
    let with = other.with.as_ref().map(|with| format!(", with {with}"));
    format!("{}{}", other.value, with.unwrap_or_default())
}

fn row(effect: &RuleEffect) -> [String; 4] {
    let others = effect.alternatives.iter();
    let (values, changes): (Vec<_>, Vec<_>) =
        others.map(|other| (named(other), signed_percent(other.change))).unzip();
    [
        format!("{}={}", effect.key, effect.value),
        effect.adds.filter(|adds| *adds != 0.0).map(signed_percent).unwrap_or_default(),
        values.join("\n"),
        changes.join("\n"),
    ]
}
