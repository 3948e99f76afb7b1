//! Asking the server's coach.

use std::collections::BTreeMap;
use std::path::Path;

use cutcard_core::{Money, Move, Seat};
use cutcard_strategy::{Chart, Count, PlayerFile};
use serde::{Deserialize, Serialize};

use super::{Moment, Session};
use crate::failure::Failure;
use crate::input;
use crate::terminal::connection::Setback;

/// What the player means to play by. With nothing set, it is basic strategy.
#[derive(Clone, Default, Serialize)]
pub(crate) struct Course {
    level: Option<&'static str>,
    count: Option<String>,
    player: Option<String>,
    chart: Option<String>,
}

impl Course {
    /// Reads `basic`, `perfect`, a count, or the name of a player file or a chart.
    pub(crate) fn named(name: &str) -> Result<Course, Failure> {
        let (path, mut course) = (Path::new(name), Course::default());
        let chart = |path: &Path| Chart::load(path).map(|it| it.to_csv()).map_err(Failure::input);
        match name.to_lowercase().as_str() {
            "basic" => {}
            "perfect" => course.level = Some("perfect"),
            _ if Chart::is_at(path) => course.chart = Some(chart(path)?),
            _ if path.extension().is_some_and(|it| it == "toml") || path.is_file() => {
                let text = input::text(path)?;
                let file =
                    PlayerFile::from_toml(&text).map_err(|it| Failure::input_at(name, it))?;
                course.chart =
                    file.chart().map(|it| chart(&path.with_file_name(it))).transpose()?;
                course.player = Some(text);
            }
            _ => {
                name.parse::<Count>().map_err(|cause| Failure::input_at("--coach", cause))?;
                (course.level, course.count) = (Some("own"), Some(name.into()));
            }
        }
        Ok(course)
    }
}

#[derive(Serialize)]
struct Asked<'a> {
    seat: Option<Seat>,
    #[serde(flatten)]
    course: &'a Course,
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
    pub(super) fn coach(&mut self) -> Result<(), Setback> {
        let seat = if let Moment::Asked(prompt) = self.moment() { Some(prompt.seat) } else { None };
        let (route, asked) =
            (format!("/tables/{}/coach", self.view().id), Asked { seat, course: &self.course });
        let Coaching { count, advice } = self.client.post(&route, &asked)?;
        let Counts { system, running_count, true_count } = count;
        let count = format!("The {system} count is {running_count:+}, or {true_count:+.1} a deck.");
        let Some(Advice { ante, play, best, reason, values }) = advice else {
            self.tell(count);
            return Ok(());
        };
        let mut values = Vec::from_iter(values);
        values.sort_by(|one, other| other.1.total_cmp(&one.1));
        let worth = |(chosen, antes): (Move, f64)| {
            format!("{chosen} {:+.2}", antes * ante.cents() as f64 / 100.0)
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
