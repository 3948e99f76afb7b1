//! The layout of a database: a line for each cell. Columns are known by what they hold, so their
//! order and headings do not matter.

use std::collections::HashSet;

use super::draft::Draft;
use super::label::{self, Section};
use super::sheet::{Field, Sheet};
use super::{ChartError, mark};
use crate::file::quote;

/// Where each part of a cell is found.
struct Columns {
    /// Whether the hand is hard, soft or a pair, if that is a column of its own.
    kind: Option<usize>,
    hand: usize,
    upcard: usize,
    action: usize,
}

/// Reads the sheet into the draft, or gives `None` if it is not such a list.
pub(super) fn read(sheet: &Sheet, mut draft: Draft) -> Option<Result<Draft, ChartError>> {
    let columns = Columns::find(sheet)?;
    Some(sheet.lines.iter().try_for_each(|line| columns.read(line, &mut draft)).map(|()| draft))
}

impl Columns {
    fn find(sheet: &Sheet) -> Option<Columns> {
        let texts = |column: usize| sheet.lines.iter().map(move |line| line[column].text.as_str());
        let count = |column, holds: fn(&str) -> bool| texts(column).filter(|it| holds(it)).count();
        let mostly = |holds, taken: &[usize]| {
            let free =
                (0..sheet.lines.first().map_or(0, Vec::len)).filter(|it| !taken.contains(it));
            let mut columns =
                Vec::from_iter(free.filter(|&it| 2 * count(it, holds) > sheet.lines.len()));
            columns.sort_by_key(|&column| count(column, holds));
            columns
        };
        // A column of H, S and P for the kind of hand passes for moves too, but has fewer different ones.
        let moves = mostly(|text| mark::parse(text).is_some(), &[]);
        let variety =
            |&column: &usize| HashSet::<_>::from_iter(texts(column).map(mark::parse)).len();
        let action = moves.iter().copied().max_by_key(variety).filter(|_| moves.len() <= 2)?;
        let upcard = mostly(|text| label::upcards(text).is_some(), &[action]).pop()?;
        let kind = mostly(|text| label::section(text).is_some(), &[action, upcard]).pop();
        let hand =
            mostly(|text| label::rows(text, Section::Hard).is_some(), &[action, upcard]).pop()?;
        Some(Columns { kind, hand, upcard, action })
    }

    fn read(&self, line: &[Field], draft: &mut Draft) -> Result<(), ChartError> {
        let [hand, upcard, action] = [self.hand, self.upcard, self.action].map(|at| &line[at]);
        let upcards = label::upcards(&upcard.text);
        if upcards.is_none() && mark::parse(&action.text).is_none() {
            return Ok(());
        }
        let section = match self.kind.map(|column| &line[column]) {
            Some(kind) => label::section(&kind.text).ok_or_else(|| kind.unknown_hand())?,
            None => Section::default(),
        };
        let rows = label::rows(&hand.text, section).ok_or_else(|| hand.unknown_hand())?;
        let upcards = upcards.ok_or_else(|| ChartError::UnknownUpcard {
            place: upcard.place.clone(),
            text: quote(&upcard.text).into(),
        })?;
        let mut cells = rows.iter().flat_map(|&row| upcards.iter().map(move |&up| (row, up)));
        cells.try_for_each(|cell| draft.add(section, cell, action))
    }
}
