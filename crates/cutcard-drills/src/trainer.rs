//! The teacher of one way to play.

use std::sync::OnceLock;

use cutcard_core::Rules;
use cutcard_sim::{Monitor, fit, usual_ramp};
use cutcard_strategy::{Betting, Chart, Count, Counting, Player, Row, Section};

/// Teaches a player's chart, count, deviations and bets, under one set of rules.
#[derive(Debug, Clone)]
pub struct Trainer {
    pub(crate) rules: Rules,
    pub(crate) player: Player,
    pub(crate) counting: Counting,
    /// The rows of the chart that these rules can deal, once they have been asked for.
    pub(crate) rows: OnceLock<Vec<(Section, Row)>>,
}

impl Trainer {
    /// Teaches what `player` does, with any indices that they wait for worked out. One who keeps no
    /// count is taught Hi-Lo's.
    pub fn new(rules: Rules, player: Player) -> Trainer {
        let counting = player.counting.clone().unwrap_or_else(|| Counting::new(Count::hi_lo()));
        // Where the hands cannot be valued there are no indices, and each drill says so.
        let player = fit(player.clone(), &rules, &Monitor::on_this_thread()).unwrap_or(player);
        // What the chart does without a section is taught too, so it must be there to be shown.
        let chart = Section::played(&rules).fold(player.chart.clone(), |chart, section| {
            chart.with_section(section, |row, upcard| player.chart.entry(section, row, upcard))
        });
        Trainer { rules, player: Player { chart, ..player }, counting, rows: OnceLock::new() }
    }

    /// Teaches a chart and a count, with that count's indices for the table and its usual ramp.
    pub fn of_count(rules: Rules, chart: Chart, count: Count) -> Trainer {
        let betting = Betting::Ramp(usual_ramp(&rules, &Counting::new(count.clone())));
        Trainer::new(rules, Player { betting, ..Player::counter(chart, count) })
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The chart that is taught.
    pub fn chart(&self) -> &Chart {
        &self.player.chart
    }

    /// The count that is taught.
    pub fn counting(&self) -> &Counting {
        &self.counting
    }

    /// The running count, in points, about which a shoe swings with so many cards left. It is 0,
    /// but for Spanish decks, whose count climbs to 0 from where it starts.
    pub(crate) fn par(&self, left: u32) -> i32 {
        let start = self.counting.initial_running(&self.rules) / self.counting.count.scale();
        let start = if self.rules.spanish_decks { start } else { 0 };
        start * left as i32 / self.rules.cards() as i32
    }

    /// So many cards, in decks.
    pub(crate) fn decks(&self, cards: u32) -> f64 {
        f64::from(cards) / f64::from(self.rules.deck().size())
    }
}
