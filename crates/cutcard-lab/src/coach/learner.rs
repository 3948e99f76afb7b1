//! How the learner means to play, which is what their moves are judged by.

use cutcard_core::Rules;
use cutcard_sim::{Monitor, fit};
use cutcard_strategy::{Count, Counter, Counting, Player};
use cutcard_table::Sight;
use serde::{Deserialize, Serialize};

use crate::ask::LabError;
use crate::player::PlayerSpec;

/// What a move is judged by.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, utoipa::ToSchema)]
#[schema(as = CoachLevel)]
#[serde(rename_all = "snake_case")]
pub enum Level {
    /// The chart alone, and no insurance.
    Basic,
    /// The player file, or else the count with its indices for the table.
    Own,
    /// The best move for every card that has been seen.
    Perfect,
}

/// A learner's choices.
#[derive(Debug, Clone, Default, Serialize, Deserialize, utoipa::ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Learner {
    /// What moves are judged by. It is `own` where a player file is given, and else `basic`.
    pub level: Option<Level>,
    /// The counting system; Hi-Lo if left out.
    pub count: Option<String>,
    /// The text of a player file.
    pub player: Option<String>,
    /// The text of a chart, in place of basic strategy.
    pub chart: Option<String>,
}

/// A learner's strategy at one table.
pub(super) struct LearnerStrategy {
    /// With none, the learner remembers every card.
    pub(super) player: Option<Player>,
    counting: Counting,
}

/// A count of the cards seen since the shuffle.
#[derive(Serialize, utoipa::ToSchema)]
pub struct Counts {
    /// The counting system's name.
    system: &'static str,
    running_count: f64,
    /// The running count of a fresh shoe: not 0 for an unbalanced count, or with Spanish decks.
    initial_count: f64,
    /// The running count over the unseen cards in decks, not rounded.
    true_count: f64,
    /// The cards that have not been face up: the burn and a hidden hole card too.
    unseen: u32,
}

impl Learner {
    /// Whether their indices may have to be worked out, which takes far longer than a hint.
    pub fn has_indices(&self) -> bool {
        self.level.map_or(self.player.is_some(), |level| level == Level::Own)
    }

    pub(super) fn strategy(&self, rules: &Rules) -> Result<LearnerStrategy, LabError> {
        let count = self.count.as_deref().map_or(Ok(Count::hi_lo()), str::parse);
        let count = count.map_err(LabError::invalid)?;
        let mut own = PlayerSpec::written(self.player.clone(), self.chart.clone()).read(rules)?;
        if self.player.is_none() {
            own = Player::counter(own.chart, count.clone());
        }
        let counting = own.counting.clone().unwrap_or_else(|| Counting::new(count));
        let player = match self.level {
            Some(Level::Perfect) => None,
            _ if self.has_indices() => Some(fit(own, rules, &Monitor::on_this_thread())?),
            _ => Some(Player::flat(own.chart)),
        };
        Ok(LearnerStrategy { player, counting })
    }
}

impl LearnerStrategy {
    pub(super) fn counter(&self, sight: &Sight) -> Counter {
        let mut counter = Counter::new(self.counting.clone(), sight.game.rules());
        sight.seen.cards().iter().for_each(|&card| counter.see(card));
        counter
    }

    pub(super) fn counts(&self, sight: &Sight) -> Counts {
        let counter = self.counter(sight);
        let (running_count, unseen) = (counter.running_count(), counter.unseen());
        let true_count =
            running_count * f64::from(sight.game.rules().deck().size()) / f64::from(unseen.max(1));
        let initial_count = Counter::new(self.counting.clone(), sight.game.rules()).running_count();
        Counts {
            system: self.counting.count.name(),
            running_count,
            initial_count,
            true_count,
            unseen,
        }
    }
}
