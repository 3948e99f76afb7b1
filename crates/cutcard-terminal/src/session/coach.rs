//! Asking the server's coach.

use std::collections::BTreeMap;

use cutcard_core::{Money, Move, Seat};
use serde::{Deserialize, Serialize};

use super::{Moment, Session};
use crate::connection::Rejection;

/// What the player means to play by. With nothing set, it is basic strategy.
#[derive(Clone, Default, Serialize)]
pub struct Coach {
    /// `own` to go by the player's count, or `perfect` by every card seen.
    pub level: Option<&'static str>,
    /// The name of a count.
    pub count: Option<String>,
    /// The text of a player file.
    pub player: Option<String>,
    /// A chart, as CSV.
    pub chart: Option<String>,
}

#[derive(Serialize)]
struct Asked<'a> {
    seat: Option<Seat>,
    #[serde(flatten)]
    coach: &'a Coach,
}

#[derive(Deserialize)]
struct Coaching {
    count: Counts,
    advice: Option<Advice>,
}

#[derive(Deserialize)]
struct Counts {
    system: String,
    running_count: f64,
    initial_count: f64,
    true_count: f64,
}

#[derive(Deserialize)]
struct Advice {
    ante: Money,
    play: Move,
    best: Move,
    reason: Option<String>,
    values: BTreeMap<Move, f64>,
}

impl Session {
    pub(super) fn coach(&mut self) -> Result<(), Rejection> {
        let prompt =
            if let Moment::Asked(prompt) = self.moment() { Some(prompt.clone()) } else { None };
        let seat = prompt.as_ref().map(|prompt| prompt.seat);
        let (route, asked) =
            (format!("/tables/{}/coach", self.view().id), Asked { seat, coach: &self.coach });
        let Coaching { count, advice } = self.client.post(&route, &asked)?;
        let Counts { system, running_count, initial_count: start, true_count } = count;
        let start =
            if start == 0.0 { String::new() } else { format!(" from a start of {start:+}") };
        let count =
            format!("The {system} count is {running_count:+}{start}, or {true_count:+.1} a deck.");
        let Some((Advice { ante, play, best, reason, values }, prompt)) = advice.zip(prompt) else {
            self.tell(count);
            return Ok(());
        };
        let (play, best) = (self.name_of(&prompt, play), self.name_of(&prompt, best));
        let mut values = Vec::from_iter(values);
        values.sort_by(|one, other| other.1.total_cmp(&one.1));
        let worth = |(chosen, antes): (Move, f64)| {
            format!("{} {:+.2}", self.name_of(&prompt, chosen), antes * ante.cents() as f64 / 100.0)
        };
        let values: Vec<String> = values.into_iter().map(worth).collect();
        let remark =
            reason.map(|why| format!(" The cards seen favour {best}: {why}.")).unwrap_or_default();
        self.tell(format!(
            "The coach says {play}. On average: {}. {count}{remark}",
            values.join(", ")
        ));
        Ok(())
    }
}
