//! A table of hands against upcards, whatever its layout and whatever its cells hold.

use super::ChartError;
use super::draft::Draft;
use super::label::{self, Group, Numbering};
use super::legend::Legend;
use super::mark::Mark;
use super::sheet::Field;
use crate::{Cell, Row};

/// The cells of one label.
pub(super) struct Line {
    pub group: Group,
    pub hand: Field,
    /// Each with its upcard.
    pub cells: Vec<(u8, Field)>,
}

#[derive(Default)]
pub(super) struct Block {
    pub lines: Vec<Line>,
    /// What is wrong with its shape, which matters only if it is a part of the chart.
    pub fault: Option<ChartError>,
}

impl Line {
    fn is_about_surrender(&self) -> bool {
        self.group == Group::Surrender || label::is_surrender_row(&self.hand.text)
    }
}

impl Block {
    pub(super) fn size(&self) -> usize {
        self.cells().count()
    }

    fn cells(&self) -> impl Iterator<Item = &Field> {
        self.lines.iter().flat_map(|line| &line.cells).map(|(_, field)| field)
    }

    pub(super) fn holds_moves(&self, legend: &Legend) -> bool {
        // A table of indices may share a digit with a legend of numbers.
        let known = self.cells().filter(|field| legend.knows(&field.text)).count();
        let numbers = self.cells().filter(|it| is_number(it) && !legend.knows(&it.text)).count();
        known > 0
            && (known > numbers || self.cells().any(|it| !is_number(it) && legend.knows(&it.text)))
    }

    /// Lets a block without moves be passed over, unless it holds codes for hands that the chart
    /// would otherwise lack.
    pub(super) fn check_is_no_loss(&self, draft: &Draft) -> Result<(), ChartError> {
        let is_code = |field: &Field| !field.text.contains(['.', ',', '%']) || !has_digit(field);
        if !self.cells().all(is_code) {
            return Ok(());
        }
        let numbering = Numbering::of(self.lines.iter().map(|it| (&*it.hand.text, it.group)));
        for line in &self.lines {
            let rows = label::rows_in(&line.hand.text, line.group, numbering).unwrap_or_default();
            let is_lost = |row: &Row| line.is_about_surrender() || !draft.has_or_assumes(*row);
            let cell = line.cells.iter().find(|(_, field)| !field.is_empty());
            if let (Some(row), Some((upcard, field))) = (rows.into_iter().find(is_lost), cell) {
                return Err(unknown_move(field, row, *upcard));
            }
        }
        Ok(())
    }
}

/// Enters the moves of one sheet's blocks.
pub(super) fn enter(
    blocks: &[Block],
    legend: &Legend,
    draft: &mut Draft,
) -> Result<(), ChartError> {
    blocks.iter().find_map(|block| block.fault.clone()).map_or(Ok(()), Err)?;
    let lines = || blocks.iter().flat_map(|block| &block.lines);
    let numbering = Numbering::of(lines().map(|line| (&*line.hand.text, line.group)));
    for line in lines() {
        let marks = line.cells.iter().map(|(_, field)| legend.read(field));
        let marks: Vec<Option<Mark>> = marks.collect::<Result<_, _>>()?;
        let mut rows = label::rows_in(&line.hand.text, line.group, numbering)
            .ok_or_else(|| line.hand.unknown_hand())?;
        // Two aces are listed among the soft hands both as a total and as a pair.
        if rows == [Row::Soft(12)] && marks.contains(&Some(Mark::Cell(Cell::Split))) {
            rows = vec![Row::Pair(1)];
        }
        for row in rows {
            for (&(upcard, ref field), &mark) in line.cells.iter().zip(&marks) {
                match (mark, line.is_about_surrender()) {
                    (Some(Mark::Yes | Mark::Surrender), true) => draft.surrender(row, upcard),
                    (Some(Mark::No), true) => {}
                    (None, true) if !field.text.contains(|c: char| !"-–—".contains(c)) => {}
                    (Some(mark), _) => draft.add((row, upcard), mark, field)?,
                    (None, _) => return Err(unknown_move(field, row, upcard)),
                }
            }
        }
    }
    Ok(())
}

fn has_digit(field: &Field) -> bool {
    field.text.contains(char::is_numeric)
}

fn is_number(field: &Field) -> bool {
    has_digit(field) && !field.text.contains(char::is_alphabetic)
}

fn unknown_move(field: &Field, row: Row, upcard: u8) -> ChartError {
    let (place, text) = (field.place.clone(), field.quoted());
    match () {
        () if field.is_empty() => ChartError::EmptyCell { place, row, upcard },
        () if is_number(field) => ChartError::NumericCode { place, row, upcard, text },
        () => ChartError::UnknownMove { place, row, upcard, text },
    }
}
