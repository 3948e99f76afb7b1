//! A chart as it is being read.

use std::collections::{BTreeMap, BTreeSet};

use cutcard_core::Move;

use super::ChartError;
use super::mark::Mark;
use super::notes::Statement;
use super::sheet::Field;
use crate::{Cell, Chart, Row, UPCARDS};

/// The cells read so far.
#[derive(Default)]
pub(super) struct Draft {
    marks: BTreeMap<(Row, u8), (Mark, Field)>,
    /// Cells that are marked for surrender apart from their other move.
    surrenders: BTreeSet<(Row, u8)>,
}

impl Draft {
    pub(super) fn is_empty(&self) -> bool {
        self.marks.is_empty()
    }

    fn has(&self, row: Row) -> bool {
        UPCARDS.iter().any(|&upcard| self.marks.contains_key(&(row, upcard)))
    }

    /// Whether the row has moves, or in a chart that has some, needs none.
    pub(super) fn has_or_assumes(&self, row: Row) -> bool {
        self.has(row) || (!self.is_empty() && undoubted(row).is_some())
    }

    pub(super) fn surrender(&mut self, row: Row, upcard: u8) {
        self.surrenders.insert((row, upcard));
    }

    /// Records what a field says about a row and an upcard.
    pub(super) fn add(
        &mut self,
        (row, upcard): (Row, u8),
        mark: Mark,
        field: &Field,
    ) -> Result<(), ChartError> {
        let (place, text) = (field.place.clone(), field.quoted());
        let mark = match mark {
            Mark::Surrender => Mark::Cell(usual_move(row, upcard).surrendering()),
            Mark::Double if matches!(row, Row::Soft(18..)) => Mark::Cell(Cell::DoubleElseStand),
            Mark::Double => Mark::Cell(Cell::DoubleElseHit),
            Mark::Cell(cell) if !cell.splits() => mark,
            _ if !matches!(row, Row::Pair(_)) => {
                return Err(ChartError::NotAPair { place, row, upcard, text });
            }
            Mark::Yes => Mark::Cell(Cell::Split),
            _ => mark,
        };
        let (earlier_mark, earlier) =
            self.marks.entry((row, upcard)).or_insert_with(|| (mark, field.clone()));
        if *earlier_mark == mark {
            return Ok(());
        }
        let (earlier_place, earlier_text) = (earlier.place.clone(), earlier.quoted().into());
        let text = text.into();
        Err(ChartError::Contradiction { place, row, upcard, text, earlier_place, earlier_text })
    }

    /// The chart, if it is whole and its notes agree with it. A note may add a surrender.
    pub(super) fn finish(mut self, statements: &[Statement]) -> Result<Chart, ChartError> {
        self.surrenders.extend(statements.iter().flat_map(Statement::surrenders));
        let mut chart = Chart::from_fn(|_, _| Cell::Hit);
        // Totals come before pairs, which may refer to them.
        for row in Row::all() {
            for upcard in UPCARDS {
                let cell = self.cell(row, upcard, chart.cell(row.as_total(), upcard))?;
                chart.set(row, upcard, cell);
            }
        }
        self.check_aces(&chart)?;
        statements.iter().try_for_each(|statement| statement.check(&chart))?;
        Ok(chart)
    }

    /// `total` is the cell by which a pair plays where it is not split.
    fn cell(&self, row: Row, upcard: u8, total: Cell) -> Result<Cell, ChartError> {
        let surrenders = self.surrenders.contains(&(row, upcard));
        let cell = match (self.marks.get(&(row, upcard)), row) {
            (Some((Mark::Cell(cell), _)), _) => *cell,
            (Some((Mark::YesWithDas, _)), _) => split_with_das_else(total),
            (Some(_), _) => total,
            (None, _) if self.has(row) && surrenders => usual_move(row, upcard),
            (None, _) if self.has(row) => return Err(ChartError::MissingCell { row, upcard }),
            (None, Row::Pair(_)) => total,
            (None, _) => undoubted(row).ok_or(ChartError::MissingRow(row))?,
        };
        Ok(if surrenders { cell.surrendering() } else { cell })
    }

    /// Nobody who draws to soft 13 stands on two aces, so there an `S` was meant to split.
    fn check_aces(&self, chart: &Chart) -> Result<(), ChartError> {
        let stands = |row| UPCARDS.iter().all(|&upcard| chart.cell(row, upcard) == Cell::Stand);
        match self.marks.get(&(Row::Pair(1), UPCARDS[0])) {
            Some((_, field))
                if field.text.eq_ignore_ascii_case("s")
                    && stands(Row::Pair(1))
                    && !stands(Row::Soft(12)) =>
            {
                Err(ChartError::StandOrSplit(field.place.clone()))
            }
            _ => Ok(()),
        }
    }
}

/// The cell of a row that nobody would doubt.
fn undoubted(row: Row) -> Option<Cell> {
    match row {
        Row::Hard(..=8) | Row::Soft(12) => Some(Cell::Hit),
        Row::Hard(18..) | Row::Soft(20) => Some(Cell::Stand),
        _ => None,
    }
}

/// What everyone does with a hand that would surrender, and may not.
fn usual_move(row: Row, upcard: u8) -> Cell {
    match (row, row.as_total(), upcard) {
        (Row::Pair(1 | 8), ..) => Cell::Split,
        (_, Row::Hard(17..) | Row::Soft(19..), _) | (_, Row::Hard(13..), 2..=6) => Cell::Stand,
        _ => Cell::Hit,
    }
}

fn split_with_das_else(cell: Cell) -> Cell {
    match cell.choose(true, false, false) {
        Move::Stand => Cell::SplitElseStand,
        Move::Double => Cell::SplitElseDouble,
        _ => Cell::SplitElseHit,
    }
}
