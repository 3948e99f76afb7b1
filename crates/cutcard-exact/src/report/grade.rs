//! Which cells of a chart are wrong, and what each costs.

use cutcard_strategy::{Chart, Entry, Row, Section};
use serde::Serialize;

use crate::analyser::Column;
use crate::basic;
use crate::play::{Policy, TIE};
use crate::{Analyser, AnalysisError};

/// A chart beside basic strategy.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = ChartGrade))]
pub struct Grade {
    /// The expected gain of a round by the chart.
    pub ev: f64,
    /// The expected gain of a round by basic strategy.
    pub basic_ev: f64,
    /// The cells that lose by differing from basic strategy, dearest first. Their costs add up to the
    /// whole difference only roughly, since one mistake changes how often another is met.
    pub mistakes: Vec<Mistake>,
}

/// A wrong cell.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = ChartMistake))]
pub struct Mistake {
    /// The table of the chart that the cell is in: `main`, `free` or `doubled`.
    #[cfg_attr(feature = "openapi", schema(value_type = String))]
    pub section: Section,
    /// The cell's row.
    #[cfg_attr(feature = "openapi", schema(value_type = String))]
    pub row: Row,
    /// The value of the cell's upcard, with an ace as 1.
    pub upcard: u8,
    /// What the chart says.
    #[cfg_attr(feature = "openapi", schema(value_type = String))]
    pub cell: Entry,
    /// What basic strategy says.
    #[cfg_attr(feature = "openapi", schema(value_type = String))]
    pub basic: Entry,
    /// The antes that a round would lose if this were the only mistake.
    pub cost: f64,
}

impl Analyser {
    /// Compares a chart with basic strategy. A cell that differs but plays as well is no mistake.
    pub fn grade(&self, chart: &Chart) -> Result<Grade, AnalysisError> {
        let mut whole = Grade::default();
        for part in self.by_upcard(|column| grade(column, chart))? {
            whole.ev += part.ev;
            whole.basic_ev += part.basic_ev;
            whole.mistakes.extend(part.mistakes);
        }
        whole.mistakes.sort_by(|first, second| second.cost.total_cmp(&first.cost));
        Ok(whole)
    }
}

fn grade(column: &Column, chart: &Chart) -> Result<Grade, AnalysisError> {
    let gain = |chart: &Chart| -> Result<f64, AnalysisError> {
        Ok(column.chance * column.solve(Policy::Chart(chart)).gain(&column.openings)?)
    };
    let (right, upcard) = (basic::generate(column)?, column.upcard());
    let mut grade = Grade { ev: gain(chart)?, basic_ev: gain(&right)?, mistakes: Vec::new() };
    for section in right.sections() {
        for row in section.rows() {
            let [cell, basic] = [chart, &right].map(|chart| chart.entry(section, row, upcard));
            if cell != basic {
                let mut changed = right.clone();
                changed.set_entry(section, row, upcard, cell);
                let cost = grade.basic_ev - gain(&changed)?;
                if cost > TIE {
                    grade.mistakes.push(Mistake { section, row, upcard, cell, basic, cost });
                }
            }
        }
    }
    Ok(grade)
}
