//! Asking the coach.

use cutcard_core::Seat;
use cutcard_lab::LabError;
use cutcard_lab::coach::{self, Coaching, Learner, Level};
use cutcard_table::{MOST_ROUNDS_REVIEWED, Sight, View};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};

use crate::problem::Problem;

/// Asks for advice, or for a review.
#[derive(Deserialize, IntoParams, ToSchema)]
#[into_params(parameter_in = Query)]
pub struct CoachQuestion {
    /// For the coach: the seat to advise. Without it, only the count is given.
    #[param(value_type = Option<u8>)]
    seat: Option<Seat>,
    /// For a review: how many of my latest rounds to cover. It is 100 at most, and if left out.
    rounds: Option<usize>,
    /// What moves are judged by. It is `own` where a player file is given, and else `basic`.
    #[param(inline)]
    level: Option<Level>,
    /// The counting system; Hi-Lo if left out.
    count: Option<String>,
    /// The text of a player file.
    player: Option<String>,
    /// The text of a chart, in place of basic strategy.
    chart: Option<String>,
}

impl CoachQuestion {
    /// Who is asking.
    pub fn learner(&self) -> Learner {
        let (count, player, chart) = (self.count.clone(), self.player.clone(), self.chart.clone());
        Learner { level: self.level, count, player, chart }
    }

    /// Whether the advice needs a file read, or indices worked out.
    pub fn is_long(&self) -> bool {
        self.player.is_some() || self.chart.is_some() || self.learner().has_indices()
    }

    /// The advice at a table that stands like this.
    pub fn advise(&self, sight: &Sight, view: &View) -> Result<Coaching, LabError> {
        let prompt = view.prompts.iter().find(|prompt| Some(prompt.seat) == self.seat);
        let barred = Vec::from_iter(prompt.iter().flat_map(|it| it.unavailable.keys().copied()));
        coach::advise(sight, &self.learner(), prompt.map(|prompt| prompt.seat), &barred)
    }

    /// How many rounds a review is to cover.
    pub fn rounds(&self) -> Result<usize, Problem> {
        match self.rounds.unwrap_or(MOST_ROUNDS_REVIEWED) {
            wanted @ 1..=MOST_ROUNDS_REVIEWED => Ok(wanted),
            _ => Err(Problem::invalid(format_args!(
                "a review covers 1 to {MOST_ROUNDS_REVIEWED} rounds"
            ))),
        }
    }
}
