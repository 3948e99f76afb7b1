//! The usual layout: upcards along a header, and a line for each hand.
//!
//! Headers may repeat down the sheet, each opening a section, and tables may stand side by side.

use std::collections::BTreeSet;
use std::ops::Range;

use super::ChartError;
use super::draft::Draft;
use super::label::{self, Section};
use super::mark::{self, Mark};
use super::sheet::{Field, Sheet};
use crate::{Cell, Row, UPCARDS};

/// One table's share of a header.
struct Panel {
    /// The columns that it spans, labels and notes included.
    columns: Range<usize>,
    /// The column of each upcard.
    upcards: Vec<(usize, u8)>,
}

/// Reads the sheet into the draft, or gives `None` if it has no header of upcards.
pub(super) fn read(sheet: &Sheet, mut draft: Draft) -> Option<Result<Draft, ChartError>> {
    let mut panels = sheet.lines.iter().find_map(|line| header(line))?;
    let first_section = label::section(&sheet.name).unwrap_or_default();
    let mut sections = vec![first_section; sheet.lines[0].len()];
    for line in &sheet.lines {
        let new_panels = header(line);
        let is_header = new_panels.is_some();
        panels = new_panels.unwrap_or(panels);
        for (panel, section) in panels.iter().zip(&mut sections) {
            *section = panel.heading(line).unwrap_or(*section);
            if !is_header && let Err(error) = panel.read(line, *section, &mut draft) {
                return Some(Err(error));
            }
        }
    }
    Some(Ok(draft))
}

/// Names the upcard that is missing from what was surely meant as a header.
pub(super) fn incomplete_header(sheet: &Sheet) -> Option<ChartError> {
    let lines = sheet.lines.iter().cloned().chain(sheet.transposed().lines);
    let candidates = lines.filter_map(|line| {
        let named: Vec<u8> =
            line.iter().filter_map(|field| label::upcards(&field.text)).flatten().collect();
        let missing = Vec::from_iter(UPCARDS.into_iter().filter(|upcard| !named.contains(upcard)));
        (1..=2).contains(&missing.len()).then(|| (line[0].place.clone(), missing))
    });
    let (place, missing) = candidates.min_by_key(|(_, missing)| missing.len())?;
    Some(ChartError::MissingUpcard { place, upcard: missing[0] })
}

/// The tables that a line heads, each with all ten upcards.
fn header(line: &[Field]) -> Option<Vec<Panel>> {
    let mut panels = Vec::new();
    let mut open = Panel { columns: 0..line.len(), upcards: Vec::new() };
    for (column, field) in line.iter().enumerate() {
        match label::upcards(&field.text) {
            Some(upcards) => open.upcards.extend(upcards.iter().map(|&upcard| (column, upcard))),
            None if open.is_complete() => {
                open.columns.end = column;
                let next = Panel { columns: column..line.len(), upcards: Vec::new() };
                panels.push(std::mem::replace(&mut open, next));
            }
            None => {}
        }
    }
    if open.is_complete() {
        panels.push(open);
    }
    panels.last_mut()?.columns.end = line.len();
    Some(panels)
}

impl Panel {
    fn is_complete(&self) -> bool {
        UPCARDS.iter().all(|upcard| self.upcards.iter().any(|(_, named)| named == upcard))
    }

    fn holds_moves(&self, column: usize) -> bool {
        self.upcards.iter().any(|&(held, _)| held == column)
    }

    /// The section that a line names: beside its label, or anywhere if the line is only a heading.
    fn heading(&self, line: &[Field]) -> Option<Section> {
        let filled = self.columns.clone().filter(|&column| !line[column].text.is_empty());
        let alone = filled.clone().count() == 1;
        let first_move = self.upcards[0].0;
        (filled.filter(|&column| alone || (column < first_move && !self.holds_moves(column))))
            .find_map(|column| label::section(&line[column].text))
    }

    /// How far a line's moves stand to the right of their upcards, as after an unquoted `A,7`.
    fn shift(&self, line: &[Field]) -> usize {
        let (first, last) = (self.upcards[0].0, self.upcards[self.upcards.len() - 1].0);
        let is_move = |column: usize| line.get(column).is_some_and(is_move);
        (1..=2)
            .find(|shift| is_move(last + shift) && !(first..first + shift).any(is_move))
            .unwrap_or(0)
    }

    /// The fields that may name a line's hand, the likeliest first.
    fn labels(&self, line: &[Field], shift: usize) -> Vec<Field> {
        let first_move = self.upcards[0].0;
        let (left, right): (Vec<usize>, Vec<usize>) = (self.columns.clone())
            .filter(|&column| column < shift || !self.holds_moves(column - shift))
            .partition(|&column| column < first_move + shift);
        let columns = left.iter().rev().chain(&right);
        let mut labels: Vec<Field> = columns.map(|&column| line[column].clone()).collect();
        if shift > 0 {
            let parts = &line[first_move.saturating_sub(1)..first_move + shift];
            let text = parts.iter().map(|part| &*part.text).collect::<Vec<_>>().join(",");
            labels = vec![Field { text, place: parts[0].place.clone() }];
        }
        labels.retain(|label| !label.text.is_empty());
        labels
    }

    fn read(&self, line: &[Field], section: Section, draft: &mut Draft) -> Result<(), ChartError> {
        let shift = self.shift(line);
        let cells = Vec::from_iter(self.upcards.iter().map(|&(column, _)| &line[column + shift]));
        let labels = self.labels(line, shift);
        let Some(mut rows) = labels.iter().find_map(|field| label::rows(&field.text, section))
        else {
            return check_is_note(labels.first(), &cells, section);
        };
        // A title such as "H17" names a hand by chance. If it is a total's row, that row is missed later.
        let is_title =
            !cells.iter().any(|it| is_move(it)) && cells.iter().any(|it| it.text.is_empty());
        rows.retain(|row| !is_title || matches!(row, Row::Pair(_)));
        // Two aces are listed among the soft hands both as a total and as a pair.
        let is_aces = |it: &Field| label::rows(&it.text, Section::Hard) == Some(vec![Row::Pair(1)]);
        let splits = |it: &&Field| mark::parse(&it.text) == Some(Mark::Cell(Cell::Split));
        if labels.iter().any(is_aces) && cells.iter().any(splits) {
            rows = vec![Row::Pair(1)];
        }
        let last = self.upcards[self.upcards.len() - 1].0 + shift;
        let next = line[..self.columns.end].get(last + 1);
        let extra = next.filter(|next| is_move(next) && next.adjoins(&line[last]));
        for row in rows {
            if let Some(extra) = extra {
                return Err(ChartError::TooManyMoves { place: extra.place.clone(), row });
            }
            for (&(_, upcard), field) in self.upcards.iter().zip(&cells) {
                draft.add(section, (row, upcard), field)?;
            }
        }
        Ok(())
    }
}

/// Lets a line with no hand pass as a title, note or legend, unless it looks like more than that.
fn check_is_note(
    label: Option<&Field>,
    cells: &[&Field],
    section: Section,
) -> Result<(), ChartError> {
    let moves = Vec::from_iter(cells.iter().filter(|field| is_move(field)));
    let explains = |pair: &[&&Field]| {
        mark::parse(&pair[0].text) == mark::parse(&pair[1].text) && pair[0].text != pair[1].text
    };
    let is_legend = moves.windows(2).any(explains);
    if !is_legend && moves.len() >= if section == Section::Surrender { 1 } else { 5 } {
        let unnamed = || ChartError::NoHand(moves[0].place.clone());
        return Err(label.map_or_else(unnamed, Field::unknown_hand));
    }
    // The moves under a header with only some upcards would be read against the wrong ones.
    let named =
        BTreeSet::from_iter(cells.iter().filter_map(|it| label::upcards(&it.text)).flatten());
    match UPCARDS.into_iter().find(|upcard| !named.contains(upcard)) {
        Some(upcard) if named.len() > 1 && !is_note_of_rules(cells) => {
            Err(ChartError::MissingUpcard { place: cells[0].place.clone(), upcard })
        }
        _ => Ok(()),
    }
}

/// Whether words stand among the numbers, as in `decks, 6, hands, 4`.
fn is_note_of_rules(cells: &[&Field]) -> bool {
    cells.iter().any(|field| !field.text.is_empty() && label::upcards(&field.text).is_none())
}

fn is_move(field: &Field) -> bool {
    mark::parse(&field.text).is_some()
}
