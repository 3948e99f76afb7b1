//! How the learner means to play, which is what their moves are judged by.

use cutcard_core::Rules;
use cutcard_sim::{Monitor, basic_strategy, fit};
use cutcard_strategy::{Chart, Count, Counter, Counting, Player, PlayerFile};
use cutcard_table::Sight;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::extract::check_chart_is_sent;
use crate::problem::Problem;

/// What a move is judged by.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = CoachLevel)]
pub(crate) enum Level {
    /// The chart alone, and no insurance.
    Basic,
    /// The player file, or else the count with its indices for the table.
    Own,
    /// The best move for every card that has been seen.
    Perfect,
}

/// A learner's choices, as they were sent.
pub(crate) struct Learner {
    pub(crate) level: Option<Level>,
    pub(crate) count: Option<String>,
    pub(crate) player: Option<String>,
    pub(crate) chart: Option<String>,
}

/// A learner's strategy at one table.
pub(crate) struct Standard {
    /// With none, the learner remembers every card.
    pub(super) player: Option<Player>,
    counting: Counting,
}

/// A count of the cards seen since the shuffle.
#[derive(Serialize, ToSchema)]
pub(crate) struct Counts {
    /// The counting system's name.
    system: &'static str,
    running_count: f64,
    /// The running count over the unseen cards in decks, not rounded.
    true_count: f64,
    /// The cards that have not been face up: the burn and a hidden hole card too.
    unseen: u32,
}

impl Learner {
    /// Whether their indices may have to be worked out, which takes far longer than a hint.
    pub(crate) fn has_indices(&self) -> bool {
        self.level.map_or(self.player.is_some(), |level| level == Level::Own)
    }

    pub(crate) fn standard(&self, rules: &Rules) -> Result<Standard, Problem> {
        let chart =
            self.chart.as_ref().map(|text| Chart::from_bytes(text.as_bytes())).transpose()?;
        let file = self.player.as_deref().map(PlayerFile::from_toml).transpose()?;
        if let Some(file) = &file {
            check_chart_is_sent(file, self.chart.as_deref())?;
        }
        let count = self
            .count
            .as_deref()
            .map_or(Ok(Count::hi_lo()), str::parse)
            .map_err(Problem::invalid)?;
        let chart = chart.map_or_else(|| basic_strategy(rules), Ok)?;
        let own = match file {
            Some(file) => file.into_player(chart)?,
            None => Player::counter(chart, count.clone()),
        };
        let counting = own.counting.clone().unwrap_or_else(|| Counting::new(count));
        let player = match self.level {
            Some(Level::Perfect) => None,
            _ if self.has_indices() => Some(fit(own, rules, &Monitor::with_threads(1))?),
            _ => Some(Player::flat(own.chart)),
        };
        Ok(Standard { player, counting })
    }
}

impl Standard {
    pub(super) fn counter(&self, sight: &Sight) -> Counter {
        let mut counter = Counter::new(self.counting.clone(), sight.game.rules().decks);
        sight.seen.cards().iter().for_each(|&card| counter.see(card));
        counter
    }

    pub(crate) fn counts(&self, sight: &Sight) -> Counts {
        let counter = self.counter(sight);
        let (running_count, unseen) = (counter.running_count(), counter.unseen());
        let true_count = running_count * 52.0 / f64::from(unseen.max(1));
        Counts { system: self.counting.count.name(), running_count, true_count, unseen }
    }
}
