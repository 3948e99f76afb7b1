//! Asking the server's coach.

use std::collections::BTreeMap;

use cutcard_core::{Money, Move};
use serde::Deserialize;

use super::{Moment, Session};
use crate::terminal::connection::Setback;

#[derive(Deserialize)]
struct Coaching {
    count: Counts,
    advice: Option<Advice>,
}

#[derive(Deserialize)]
struct Counts {
    system: String,
    running_count: f64,
    true_count: f64,
}

#[derive(Deserialize)]
struct Advice {
    ante: Money,
    best: Move,
    values: BTreeMap<Move, f64>,
}

impl Session {
    pub(super) fn coach(&mut self) -> Result<(), Setback> {
        let seat = match self.moment() {
            Moment::Asked(prompt) => format!("?seat={}", prompt.seat),
            _ => String::new(),
        };
        let Coaching { count, advice } =
            self.client.get(&format!("/tables/{}/coach{seat}", self.view().id))?;
        let Counts { system, running_count, true_count } = count;
        let count = format!("The {system} count is {running_count:+}, or {true_count:+.1} a deck.");
        let Some(Advice { ante, best, values }) = advice else {
            self.tell(count);
            return Ok(());
        };
        let mut values = Vec::from_iter(values);
        values.sort_by(|one, other| other.1.total_cmp(&one.1));
        let worth = |(chosen, antes): (Move, f64)| {
            format!("{chosen} {:+.2}", antes * ante.cents() as f64 / 100.0)
        };
        let values: Vec<String> = values.into_iter().map(worth).collect();
        self.tell(format!("The coach says {best}. On average: {}. {count}", values.join(", ")));
        Ok(())
    }
}
