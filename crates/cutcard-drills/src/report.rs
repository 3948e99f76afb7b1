//! A learner's standing in one drill.

use cutcard_core::Move;
use cutcard_strategy::value_symbol;
use serde::Serialize;

use crate::case::Case;
use crate::progress::Record;
use crate::{Drill, DrillError, Progress, Standing, Trainer};

/// A learner's standing in one drill, under the trainer's rules.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct DrillReport {
    /// The drill.
    pub drill: Drill,
    /// Its name for people.
    pub title: &'static str,
    /// What it teaches, in a line.
    pub summary: &'static str,
    /// Why it has no cases, if it has none.
    pub unavailable: Option<String>,
    /// Every case.
    pub cases: Vec<CaseReport>,
}

/// A learner's standing in one case.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = DrillCase))]
pub struct CaseReport {
    /// The case's name.
    pub case: String,
    /// Its right answer in short, where that is always the same.
    pub lesson: Option<String>,
    /// Its row's label and its upcard's symbol, if it has a place on the chart.
    #[cfg_attr(feature = "openapi", schema(value_type = Option<Vec<String>>))]
    pub cell: Option<(String, char)>,
    /// The move that an index calls for.
    pub play: Option<Move>,
    /// How well it is known.
    pub standing: Standing,
    /// Right answers so far.
    pub right: u32,
    /// Wrong answers so far.
    pub wrong: u32,
}

impl DrillReport {
    /// How many cases have this standing.
    pub fn count(&self, standing: Standing) -> usize {
        self.cases.iter().filter(|case| case.standing == standing).count()
    }
}

impl Trainer {
    /// How the learner stands in each case of a drill.
    pub fn report(&self, drill: Drill, progress: &Progress) -> DrillReport {
        let report = |case: Case| {
            let record @ Record { right, wrong, .. } = progress.of(drill, &case);
            let Case { name, lesson, cell, play, .. } = case;
            let cell =
                cell.map(|(section, row, upcard)| (section.label(row), value_symbol(upcard)));
            CaseReport { case: name, lesson, cell, play, standing: record.standing(), right, wrong }
        };
        let cases = self.cases(drill);
        DrillReport {
            drill,
            title: drill.title(),
            summary: drill.summary(),
            unavailable: cases.as_ref().err().map(DrillError::to_string),
            cases: cases.unwrap_or_default().into_iter().map(report).collect(),
        }
    }
}
