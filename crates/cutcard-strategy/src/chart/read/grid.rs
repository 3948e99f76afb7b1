//! The usual layout: upcards along a header, and a line for each hand.
//!
//! Headers may repeat down the sheet, each opening a block, and tables may stand side by side.

use std::collections::BTreeSet;
use std::ops::Range;

use super::block::{Block, Line};
use super::label::{self, Group};
use super::sheet::{Field, Sheet, joined};
use super::{ChartError, legend, section};
use crate::{Section, UPCARDS};

/// One table's share of a header.
#[derive(Clone)]
struct Panel {
    /// The header's line.
    line: usize,
    /// The columns that it spans, labels and notes included.
    columns: Range<usize>,
    /// The column of each upcard.
    upcards: Vec<(usize, u8)>,
}

/// Takes every grid out of a sheet.
pub(super) fn take(sheet: &mut Sheet) -> Vec<Block> {
    let headers = Vec::from_iter(sheet.lines.iter().enumerate().map(|(at, it)| header(at, it)));
    // A heading belongs to the header below it.
    let Some(mut panels) = headers.iter().flatten().next().cloned() else { return Vec::new() };
    let named = (sheet.section.unwrap_or_default(), sheet.group.unwrap_or_default());
    let mut parts = vec![named; sheet.width()];
    let mut open = Vec::from_iter(std::iter::repeat_with(Block::default).take(sheet.width()));
    let mut blocks = Vec::new();
    for (number, header) in headers.into_iter().enumerate() {
        panels = header.unwrap_or(panels);
        for (place, (panel, block)) in panels.iter().zip(&mut open).enumerate() {
            let line = &sheet.lines[number];
            if line[panel.columns.clone()].iter().all(Field::is_empty) {
                continue;
            }
            let row = panel.row(line).filter(|_| number > panel.line);
            let headings = panel.headings(line, row.is_some() || number == panel.line);
            // A section's heading may span the tables beside it.
            if let Some(section) = headings.iter().find_map(|text| section::opened_by(text)) {
                let changed = parts[place..].iter_mut().filter(|part| part.0 != section);
                changed.for_each(|part| *part = (section, named.1));
            }
            let group = headings.iter().find_map(|text| label::group(text));
            parts[place].1 = group.unwrap_or(parts[place].1);
            match row {
                Some((hand, shift)) => {
                    panel.take_row(sheet, number, (parts[place], hand, shift), block)
                }
                None => blocks.push(std::mem::take(block)),
            }
        }
    }
    blocks.extend(open);
    blocks.retain(|block| !block.lines.is_empty());
    blocks
}

/// The tables that a line heads: each with all ten upcards, or one with some of them.
fn header(number: usize, line: &[Field]) -> Option<Vec<Panel>> {
    let from = |start| Panel { line: number, columns: start..line.len(), upcards: Vec::new() };
    let (mut panels, mut open) = (Vec::new(), from(0));
    for (column, field) in line.iter().enumerate() {
        match label::upcards(&field.text) {
            Some(upcards) => open.upcards.extend(upcards.iter().map(|&upcard| (column, upcard))),
            None if open.missing().is_none() => {
                open.columns.end = column;
                panels.push(std::mem::replace(&mut open, from(column)));
            }
            None => {}
        }
    }
    if open.missing().is_none() || (panels.is_empty() && open.is_partial_header(line)) {
        panels.push(open);
    }
    panels.last_mut()?.columns.end = line.len();
    Some(panels)
}

impl Panel {
    fn missing(&self) -> Option<u8> {
        UPCARDS.into_iter().find(|upcard| self.upcards.iter().all(|(_, named)| named != upcard))
    }

    /// Whether the line ends in several upcards, each named once.
    fn is_partial_header(&self, line: &[Field]) -> bool {
        let Some(&(first, _)) = self.upcards.first() else { return false };
        let rest = Vec::from_iter(line[first..].iter().filter(|field| !field.is_empty()));
        let names = BTreeSet::from_iter(rest.iter().map(|field| &field.text));
        rest.len() > 1
            && names.len() == rest.len()
            // `D3` is a cell as well as an upcard.
            && !rest.iter().all(|field| field.is_mark())
            && rest.iter().all(|field| label::names_upcards(&field.text))
    }

    fn holds_moves(&self, column: usize) -> bool {
        self.upcards.iter().any(|&(held, _)| held == column)
    }

    fn ends(&self) -> (usize, usize) {
        (self.upcards[0].0, self.upcards[self.upcards.len() - 1].0)
    }

    /// What may head a line's part of the chart: beside its label, or anywhere if it stands alone.
    fn headings<'a>(&self, line: &'a [Field], is_in_table: bool) -> Vec<&'a str> {
        let filled = Vec::from_iter(self.columns.clone().filter(|&it| !line[it].is_empty()));
        let in_legend = |pair: &[usize]| legend::entry(&line[pair[0]], &line[pair[1]]).is_some();
        if !is_in_table && filled.windows(2).any(in_legend) {
            return Vec::new();
        }
        let beside = filled.iter().filter(|&&column| filled.len() == 1 || column < self.ends().0);
        beside.map(|&column| &*line[column].text).collect()
    }

    /// A row's label, and how far its cells stand to the right of their upcards, as they do after
    /// an unquoted `A,7`.
    fn row(&self, line: &[Field]) -> Option<(Field, usize)> {
        let (first, last) = self.ends();
        let is_move = |column: usize| line.get(column).is_some_and(Field::is_mark);
        let shift = (1..=2).find(|it| is_move(last + it) && !(first..first + it).any(is_move));
        let shifted = shift.map(|shift| {
            let parts = Vec::from_iter(&line[first.saturating_sub(1)..first + shift]);
            (Field::new(&joined(&parts), parts[0].place.clone()), shift)
        });
        let (hand, shift) = match shifted.filter(|(hand, _)| is_hand(hand)) {
            Some(shifted) => shifted,
            None => {
                let others = self.columns.clone().filter(|&column| !self.holds_moves(column));
                let (left, right): (Vec<usize>, Vec<usize>) = others.partition(|&it| it < first);
                let mut labels = left.iter().rev().chain(&right).map(|&column| &line[column]);
                (labels.find(|field| is_hand(field))?.clone(), 0)
            }
        };
        let cells = Vec::from_iter(self.upcards.iter().map(|&(column, _)| &line[column + shift]));
        let filled = Vec::from_iter(cells.iter().filter(|field| !field.is_empty()));
        let is_legend = filled.len() <= 2
            && filled.first().is_some_and(|it| legend::entry(&hand, it).is_some());
        // A title such as "H17" names a hand by chance. Codes of a legend come with a full row.
        let is_row = filled.len() == cells.len()
            || filled.iter().any(|field| field.is_mark())
            || filled.iter().all(|it| it.text.chars().count() == 1)
                && cells[1..].iter().any(|it| !it.is_empty());
        (is_row && !is_legend).then_some((hand, shift))
    }

    fn take_row(
        &self,
        sheet: &mut Sheet,
        number: usize,
        ((section, group), hand, shift): ((Section, Group), Field, usize),
        block: &mut Block,
    ) {
        let (first, last) = self.ends();
        let start = sheet.lines[self.line][first].place.clone();
        let missing = self.missing().filter(|_| group != Group::Surrender);
        let missing = missing.map(|upcard| ChartError::MissingUpcard { place: start, upcard });
        let line = &mut sheet.lines[number];
        let extra = match &line[..self.columns.end].get(last + shift + 1..).unwrap_or_default() {
            [code, meaning, ..] if legend::entry(code, meaning).is_some() => None,
            rest => rest.first().filter(|next| next.is_mark()),
        };
        let extra = extra
            .map(|it| ChartError::TooManyMoves { place: it.place.clone(), hand: hand.quoted() });
        block.fault = block.fault.take().or(missing).or(extra);

        let cell = |&(column, upcard): &(usize, u8)| (upcard, line[column + shift].clone());
        let cells = self.upcards.iter().map(cell).collect();
        for (column, field) in line.iter_mut().enumerate() {
            let is_label = field.place == hand.place || field.text.len() == 1 && column < first;
            if (first..=last + shift).contains(&column)
                || is_label && self.columns.contains(&column)
            {
                field.text.clear();
            }
        }
        sheet.lines[self.line][first..=last].iter_mut().for_each(|field| field.text.clear());
        block.lines.push(Line { section, group, hand, cells });
    }
}

fn is_hand(field: &Field) -> bool {
    label::names_hands(&field.text)
}
