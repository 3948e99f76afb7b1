//! A learner's standing in one drill.

use cutcard_core::Move;
use cutcard_strategy::{Row, value_symbol};
use serde::Serialize;

use crate::drill::Case;
use crate::{Drill, Progress, Standing};

/// A learner's standing in one drill, under the trainer's rules.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = DrillReport))]
pub struct Report {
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
    /// Its row and its upcard's symbol, if it has a place on the chart.
    #[cfg_attr(feature = "openapi", schema(value_type = Option<Vec<String>>))]
    pub cell: Option<(Row, char)>,
    /// The move that an index calls for.
    pub play: Option<Move>,
    /// How well it is known.
    pub standing: Standing,
    /// Right answers so far.
    pub right: u32,
    /// Wrong answers so far.
    pub wrong: u32,
}

impl Report {
    /// How many cases have this standing.
    pub fn count(&self, standing: Standing) -> usize {
        self.cases.iter().filter(|case| case.standing == standing).count()
    }
}

impl CaseReport {
    pub(crate) fn new(drill: Drill, case: Case, progress: &Progress) -> CaseReport {
        let record = progress.of(drill, &case);
        CaseReport {
            cell: case.cell().map(|(row, upcard)| (row, value_symbol(upcard))),
            play: case.play(),
            case: case.name,
            lesson: case.lesson,
            standing: record.standing(),
            right: record.right,
            wrong: record.wrong,
        }
    }
}
