//! A chart as it is being read.

use std::collections::{BTreeMap, BTreeSet};

use cutcard_core::Move;

use super::ChartError;
use super::mark::Mark;
use super::notes::Statement;
use super::section::Square;
use super::sheet::Field;
use crate::text::quote;
use crate::{Cell, Chart, Entry, Reach, Row, Section, UPCARDS};

/// What a field says, with its exceptions.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Said {
    pub mark: Mark,
    pub hit_from: Option<u8>,
    pub hit_for: Option<Reach>,
    pub double_from: Option<u8>,
}

/// The cells read so far.
#[derive(Default)]
pub(super) struct Draft {
    marks: BTreeMap<Square, (Said, Field)>,
    /// Cells that are marked for surrender apart from their other move.
    surrenders: BTreeSet<Square>,
}

impl Draft {
    pub(super) fn is_empty(&self) -> bool {
        self.marks.is_empty()
    }

    fn has(&self, section: Section, row: Row) -> bool {
        UPCARDS.iter().any(|&upcard| self.marks.contains_key(&(section, row, upcard)))
    }

    /// Whether the row has moves, or in a chart that has some, needs none.
    pub(super) fn has_or_assumes(&self, row: Row) -> bool {
        self.has(Section::Main, row) || (!self.is_empty() && undoubted(row).is_some())
    }

    pub(super) fn surrender(&mut self, square: Square) {
        self.surrenders.insert(square);
    }

    /// Records what a field says about a square.
    pub(super) fn add(
        &mut self,
        square: Square,
        said: Said,
        field: &Field,
    ) -> Result<(), ChartError> {
        let ((section, row, upcard), place, text) = (square, field.place.clone(), field.quoted());
        let said = match said.mark {
            _ if section == Section::Doubled => match doubled_cell(said) {
                Some(cell) => Said { mark: Mark::Cell(cell), hit_for: None, ..said },
                None => return Err(ChartError::NotForDoubled { place, row, upcard, text }),
            },
            Mark::Cell(Cell::DoubleElseSurrender) => {
                return Err(ChartError::OnlyForDoubled { place, row, upcard, text });
            }
            mark => match in_row(mark, row, upcard) {
                Some(mark) => Said { mark, ..said },
                None => return Err(ChartError::NotAPair { place, row, upcard, text }),
            },
        };
        let (said_earlier, earlier) =
            self.marks.entry(square).or_insert_with(|| (said, field.clone()));
        if *said_earlier == said {
            return Ok(());
        }
        let written = |field: &Field| quote(&field.written).into();
        let (earlier_place, earlier_text) = (earlier.place.clone(), written(earlier));
        let text = written(field);
        Err(ChartError::Contradiction { place, row, upcard, text, earlier_place, earlier_text })
    }

    /// The chart, if it is whole and its notes agree with it. A note may add a surrender or a rescue.
    pub(super) fn finish(mut self, statements: &[Statement]) -> Result<Chart, ChartError> {
        self.surrenders.extend(statements.iter().flat_map(Statement::surrenders));
        let written = BTreeSet::from_iter(self.marks.keys().chain(&self.surrenders).map(|it| it.0));
        let mut chart = Chart::from_fn(|_, _| Cell::Hit);
        for section in
            Section::ALL.into_iter().filter(|it| *it == Section::Main || written.contains(it))
        {
            // Totals come before pairs, which may refer to them.
            for row in section.rows() {
                for upcard in UPCARDS {
                    let entry = self.entry((section, row, upcard), &chart)?;
                    chart.set_entry(section, row, upcard, entry);
                }
            }
        }
        self.check_aces(&chart)?;
        statements.iter().try_for_each(|statement| statement.check(&chart))?;
        Ok(chart)
    }

    /// `so_far` has every earlier section, and this one's earlier rows.
    fn entry(&self, square: Square, so_far: &Chart) -> Result<Entry, ChartError> {
        let ((section, row, upcard), surrenders) = (square, self.surrenders.contains(&square));
        let total = so_far.entry(section, row.as_total(), upcard);
        let entry = match (self.marks.get(&square), section, row) {
            (Some(&(Said { mark, hit_from, hit_for, double_from }, _)), ..) => match mark {
                Mark::Cell(cell) => Entry { cell, hit_from, hit_for, double_from },
                Mark::YesWithDas => Entry { hit_for, ..split_with_das_else(total.cell).into() },
                _ => total,
            },
            (None, Section::Doubled, _) if !self.has(section, row) => {
                unlisted(total.cell, row).into()
            }
            (None, ..) if self.has(section, row) && surrenders => usual_move(row, upcard).into(),
            (None, ..) if self.has(section, row) => {
                return Err(ChartError::MissingCell { section, row, upcard });
            }
            (None, Section::Free, _) => so_far.entry(Section::Main, row, upcard),
            (None, _, Row::Pair(_)) => total,
            (None, ..) => undoubted(row).ok_or(ChartError::MissingRow(row))?.into(),
        };
        let cell = match (surrenders, section, entry.cell.first_choice()) {
            (false, ..) => entry.cell,
            (true, Section::Doubled, Move::Double) => Cell::DoubleElseSurrender,
            (true, ..) => entry.cell.surrendering(),
        };
        Ok(Entry { cell, ..entry })
    }

    /// Nobody who draws to soft 13 stands on two aces, so there an `S` was meant to split.
    fn check_aces(&self, chart: &Chart) -> Result<(), ChartError> {
        let stands = |row| UPCARDS.iter().all(|&upcard| chart.cell(row, upcard) == Cell::Stand);
        match self.marks.get(&(Section::Main, Row::Pair(1), UPCARDS[0])) {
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

/// A mark with the fallback that is usual in its row, unless it is only for pairs and that is none.
fn in_row(mark: Mark, row: Row, upcard: u8) -> Option<Mark> {
    Some(match mark {
        Mark::Surrender => Mark::Cell(usual_move(row, upcard).surrendering()),
        Mark::Double if matches!(row, Row::Soft(18..)) => Mark::Cell(Cell::DoubleElseStand),
        Mark::Double => Mark::Cell(Cell::DoubleElseHit),
        Mark::Cell(cell) if !cell.splits() => mark,
        _ if !matches!(row, Row::Pair(_)) => return None,
        Mark::Yes => Mark::Cell(Cell::Split),
        _ => mark,
    })
}

/// What a mark tells a doubled hand, if it is something that such a hand can do.
fn doubled_cell(said: Said) -> Option<Cell> {
    let cell = match said.mark {
        Mark::Surrender | Mark::Yes => Cell::SurrenderElseStand,
        Mark::Double => Cell::DoubleElseStand,
        Mark::No => Cell::Stand,
        Mark::Cell(cell) => cell,
        Mark::YesWithDas => return None,
    };
    (Section::DOUBLED_CELLS.contains(&cell) && said.hit_from.is_none()).then_some(cell)
}

/// The cell of a doubled hand whose row is left out. Cards list the stiff hands that they rescue,
/// and leave out the small totals that no sound double ends on; those keep their `usual` cell.
fn unlisted(usual: Cell, row: Row) -> Cell {
    if matches!(row, Row::Hard(..=11) | Row::Soft(..=16)) { usual } else { Cell::Stand }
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
