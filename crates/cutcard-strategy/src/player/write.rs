//! Writing a player as a player file.

use serde::Serialize;
use toml::Value;

use super::Player;
use crate::{Betting, Chart, Counting, Ramp, SideBet, Trigger};

impl Player {
    /// A player file for this player. It holds the chart too, unless that is `basic`.
    pub fn to_toml(&self, basic: &Chart) -> String {
        let mut lines = vec![line("version", 1), line("name", &self.name)];
        lines.extend((self.seats != 1).then(|| line("seats", self.seats)));
        lines.extend(self.counting.iter().flat_map(counting));
        lines.extend(trigger("insure", self.insurance));
        lines.extend(trigger("even_money", self.even_money));
        lines.extend(self.unit.map(|unit| line("unit", unit)));
        lines.extend(self.leave_below.map(|count| line("leave_below", count)));
        lines.extend(side_bet("perfect_pairs", self.side_bets.perfect_pairs));
        lines.extend(side_bet("twenty_one_three", self.side_bets.twenty_one_three));
        if !self.deviations.is_empty() {
            let entries = self.deviations.iter().map(|deviation| format!("  \"{deviation}\",\n"));
            lines.push(format!("deviations = [\n{}]", entries.collect::<String>()));
        }
        if self.chart != *basic {
            lines.push("# A copy. To follow a chart's file instead, give its name here.".into());
            lines.push(format!("chart = \"\"\"\n{}\"\"\"", self.chart.to_csv()));
        }
        match &self.betting {
            Betting::Progression(progression) => lines.push(line("progression", progression)),
            Betting::Ramp(ramp) if *ramp == Ramp::flat() => {}
            Betting::Ramp(ramp) => {
                lines.push("\n[bets]".into());
                lines
                    .extend(ramp.lines().iter().map(|(count, units)| format!("{count} = {units}")));
            }
        }
        lines.join("\n") + "\n"
    }
}

fn line(key: &str, value: impl Serialize) -> String {
    Value::try_from(value).map(|value| format!("{key} = {value}")).unwrap_or_default()
}

fn counting(counting: &Counting) -> Vec<String> {
    let (count, usual) = (&counting.count, Counting::new(counting.count.clone()));
    let mut lines = vec![match count.name() {
        "custom" => line("count", count.tags()),
        name => line("count", name),
    }];
    let Counting { true_count, initial_count, ace_side_count, .. } = *counting;
    lines.extend((true_count != usual.true_count).then(|| line("true_count", true_count)));
    lines.extend(initial_count.map(|points| line("initial_count", points)));
    lines.push(line("deck_estimate", counting.deck_estimate));
    lines.push(line("rounding", counting.rounding));
    lines.extend((ace_side_count != 0).then(|| line("ace_side_count", ace_side_count)));
    lines
}

fn trigger(key: &str, when: Trigger) -> Option<String> {
    match when {
        Trigger::Never => None,
        Trigger::Always => Some(line(key, true)),
        Trigger::At(count) => Some(line(&format!("{key}_at"), count)),
    }
}

fn side_bet(key: &str, bet: Option<SideBet>) -> Option<String> {
    let SideBet { stake, when } = bet?;
    match when {
        Trigger::Never => None,
        Trigger::Always => Some(line(key, stake)),
        Trigger::At(count) => Some(format!("{key} = {{ stake = \"{stake}\", at = {count} }}")),
    }
}
