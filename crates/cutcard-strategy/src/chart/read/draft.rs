//! A chart as it is being read.

use std::collections::{BTreeMap, BTreeSet};

use cutcard_core::Move;

use super::ChartError;
use super::label::Section;
use super::mark::{self, Mark};
use super::sheet::Field;
use crate::file::quote;
use crate::{Cell, Chart, Row, UPCARDS};

/// The cells read so far.
#[derive(Clone, Default)]
pub(super) struct Draft {
    marks: BTreeMap<(Row, u8), (Mark, Field)>,
    /// Cells that a section of their own marks for surrender.
    surrenders: BTreeSet<(Row, u8)>,
}

impl Draft {
    pub(super) fn is_empty(&self) -> bool {
        self.marks.is_empty()
    }

    /// Records what a field says about a row and an upcard.
    pub(super) fn add(
        &mut self,
        section: Section,
        (row, upcard): (Row, u8),
        field: &Field,
    ) -> Result<(), ChartError> {
        let (place, text) = (field.place.clone(), quote(&field.text).into_owned());
        let is_pair = matches!(row, Row::Pair(_));
        let mark = match (section, mark::parse(&field.text)) {
            (Section::Surrender, Some(Mark::Yes | Mark::Surrender)) => {
                self.surrenders.insert((row, upcard));
                return Ok(());
            }
            (Section::Surrender, Some(Mark::No)) => return Ok(()),
            (Section::Surrender, None) if matches!(&*text, "" | "-") => return Ok(()),
            (_, None) if text.is_empty() => {
                return Err(ChartError::EmptyCell { place, row, upcard });
            }
            (_, None) => return Err(ChartError::UnknownMove { place, row, upcard, text }),
            (_, Some(Mark::Surrender)) => match row {
                Row::Hard(..=16) => Mark::Cell(Cell::SurrenderElseHit),
                _ => return Err(ChartError::BareSurrender { place, row, upcard }),
            },
            (_, Some(Mark::Yes)) if is_pair => Mark::Cell(Cell::Split),
            (_, Some(Mark::Cell(cell))) if !cell.splits() => Mark::Cell(cell),
            (_, Some(mark)) if is_pair => mark,
            (_, Some(_)) => return Err(ChartError::NotAPair { place, row, upcard, text }),
        };
        let (earlier_mark, earlier) =
            self.marks.entry((row, upcard)).or_insert_with(|| (mark, field.clone()));
        if *earlier_mark == mark {
            return Ok(());
        }
        let earlier_place = Box::new(earlier.place.clone());
        let earlier_text = quote(&earlier.text).into();
        Err(ChartError::Contradiction { place, row, upcard, text, earlier_place, earlier_text })
    }

    /// Fills in the rows that nobody would doubt, and refuses any other gap.
    pub(super) fn finish(&self) -> Result<Chart, ChartError> {
        let mut chart = Chart::from_fn(|_, _| Cell::Hit);
        // Totals come before pairs, which may refer to them.
        for row in Row::all() {
            let given = UPCARDS.iter().any(|&upcard| self.marks.contains_key(&(row, upcard)));
            for upcard in UPCARDS {
                let total = chart.cell(row.as_total(), upcard);
                let cell = match (self.marks.get(&(row, upcard)), row) {
                    (Some((Mark::Cell(cell), _)), _) => *cell,
                    (Some((Mark::YesWithDas, _)), _) => split_with_das_else(total),
                    (Some(_), _) => total,
                    (None, _) if given => return Err(ChartError::MissingCell { row, upcard }),
                    (None, Row::Hard(..=8) | Row::Soft(12)) => Cell::Hit,
                    (None, Row::Hard(18..) | Row::Soft(20)) => Cell::Stand,
                    (None, Row::Pair(_)) => total,
                    (None, _) => return Err(ChartError::MissingRow(row)),
                };
                let surrenders = self.surrenders.contains(&(row, upcard));
                chart.set(row, upcard, if surrenders { surrender_else(cell) } else { cell });
            }
        }
        Ok(chart)
    }
}

fn split_with_das_else(cell: Cell) -> Cell {
    match cell.choose(true, false, false) {
        Move::Stand => Cell::SplitElseStand,
        Move::Double => Cell::SplitElseDouble,
        _ => Cell::SplitElseHit,
    }
}

fn surrender_else(cell: Cell) -> Cell {
    match cell.choose(false, false, true) {
        Move::Stand => Cell::SurrenderElseStand,
        Move::Split => Cell::SurrenderElseSplit,
        _ => Cell::SurrenderElseHit,
    }
}
