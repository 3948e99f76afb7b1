//! A table of hands against upcards, whatever its layout and whatever its cells hold.

use super::draft::{Draft, Said};
use super::exception::Signs;
use super::label::{self, Group, Numbering};
use super::legend::Legend;
use super::mark::Mark;
use super::sheet::Field;
use super::{ChartError, section};
use crate::{Cell, Reach, Row, Section};

/// The cells of one label.
pub(super) struct Line {
    pub section: Section,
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
            let is_lost = |row: &Row| {
                line.is_about_surrender()
                    || line.section != Section::Main
                    || !draft.has_or_assumes(*row)
            };
            let cell = line.cells.iter().find(|(_, field)| !field.is_empty());
            if let (Some(row), Some((upcard, field))) = (rows.into_iter().find(is_lost), cell) {
                return Err(unknown_move(field, row, *upcard));
            }
        }
        Ok(())
    }
}

/// Each line of one sheet's blocks, with the rows that its label names, if it names any.
fn labelled(blocks: &[Block]) -> impl Iterator<Item = (&Line, Option<Vec<Row>>)> {
    let lines = blocks.iter().flat_map(|block| &block.lines);
    let numbering = Numbering::of(lines.clone().map(|line| (&*line.hand.text, line.group)));
    lines.map(move |line| (line, label::rows_in(&line.hand.text, line.group, numbering)))
}

/// The cells of one sheet's blocks, each with the row of its line that could draw to a bonus, or
/// else with the first.
pub(super) fn cells_by_row(blocks: &[Block]) -> impl Iterator<Item = (Row, &Field)> {
    labelled(blocks).flat_map(|(line, rows)| {
        let row = rows.into_iter().flatten().min_by_key(|row| !Reach::ROWS.contains(row));
        line.cells.iter().filter_map(move |(_, field)| Some((row?, field)))
    })
}

/// Enters the moves of one sheet's blocks.
pub(super) fn enter(
    blocks: &[Block],
    legend: &Legend,
    signs: &Signs,
    draft: &mut Draft,
) -> Result<(), ChartError> {
    blocks.iter().find_map(|block| block.fault.clone()).map_or(Ok(()), Err)?;
    for (line, rows) in labelled(blocks) {
        let parted = Vec::from_iter(line.cells.iter().map(|(_, field)| field.without_doubling()));
        let marks = parted.iter().map(|(rest, _)| legend.read(rest));
        let marks: Vec<_> = marks.collect::<Result<_, _>>()?;
        let mut rows = rows.ok_or_else(|| line.hand.unknown_hand())?;
        // Two aces are listed among the soft hands both as a total and as a pair.
        if rows == [Row::Soft(12)] && marks.contains(&Some((Mark::Cell(Cell::Split), None))) {
            rows = vec![Row::Pair(1)];
        }
        let section = section::of_label(&line.hand.text).unwrap_or(line.section);
        let (is_doubled, only_surrenders) =
            (section == Section::Doubled, line.is_about_surrender());
        for row in rows.into_iter().filter(|&row| section.has(row)) {
            let cells = line.cells.iter().zip(&parted).zip(&marks);
            for ((&(upcard, ref field), &(ref rest, double_from)), &read) in cells {
                let at = (section, row, upcard);
                let is_blank = !field.text.contains(|c: char| !"-–—".contains(c));
                // A table of rescues may mark those alone.
                let read = read.or((is_doubled && is_blank).then_some((Mark::No, None)));
                match (read, only_surrenders && !is_doubled) {
                    (Some((Mark::Yes | Mark::Surrender, _)), true) => draft.surrender(at),
                    (Some((Mark::No, _)), true) => {}
                    (None, true) if is_blank => {}
                    (Some((mark, hit_from)), _) => {
                        let said =
                            Said { mark, hit_from, hit_for: signs.read(row, rest)?, double_from };
                        draft.add(at, said, field)?;
                    }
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
