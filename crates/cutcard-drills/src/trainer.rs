//! The teacher of one way to play.

use cutcard_core::Rules;
use cutcard_sim::{Monitor, fit, usual_ramp};
use cutcard_strategy::{Betting, Chart, Count, Counting, Player};

/// Teaches a player's chart, count, deviations and bets, under one set of rules.
#[derive(Debug, Clone)]
pub struct Trainer {
    pub(crate) rules: Rules,
    pub(crate) player: Player,
    pub(crate) counting: Counting,
}

impl Trainer {
    /// Teaches what `player` does, with any indices that they wait for worked out. One who keeps no
    /// count is taught Hi-Lo's.
    pub fn new(rules: Rules, player: Player) -> Trainer {
        let counting = player.counting.clone().unwrap_or_else(|| Counting::new(Count::hi_lo()));
        // Where the hands cannot be valued there are no indices, and each drill says so.
        let player = fit(player.clone(), &rules, &Monitor::on_this_thread()).unwrap_or(player);
        Trainer { rules, player, counting }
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

    /// So many cards, in decks.
    pub(crate) fn decks(&self, cards: u32) -> f64 {
        f64::from(cards) / f64::from(self.rules.deck().size())
    }
}
