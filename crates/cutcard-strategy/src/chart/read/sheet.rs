//! A file's fields, whatever its format.

use std::collections::BTreeSet;

use super::label::Group;
use super::{ChartError, MAX_FIELDS, Place, mark};
use crate::Section;
use crate::text::quote;

/// A field's text and where it was written.
#[derive(Clone, Debug)]
pub(super) struct Field {
    pub text: String,
    /// The text with the quotes and stars around it, which may be signs.
    pub written: String,
    pub place: Place,
}

impl Field {
    pub(super) fn new(text: &str, place: Place) -> Field {
        Field { text: tidy(text), written: text.trim().into(), place }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    /// Whether it is one of the usual ways to fill in a cell.
    pub(super) fn is_mark(&self) -> bool {
        is_mark(&self.text)
    }

    /// The field without the `/D5` that may end it, and that number.
    pub(super) fn without_doubling(&self) -> (Field, Option<u8>) {
        match mark::doubling(&self.text) {
            (rest, cards @ Some(_)) => (Field::new(rest, self.place.clone()), cards),
            _ => (self.clone(), None),
        }
    }

    /// Its text, fit for a message.
    pub(super) fn quoted(&self) -> String {
        quote(&self.text)
    }

    pub(super) fn unknown_hand(&self) -> ChartError {
        ChartError::UnknownHand { place: self.place.clone(), text: self.quoted() }
    }
}

/// A rectangle of fields. Those that have been read are emptied.
#[derive(Clone, Default)]
pub(super) struct Sheet {
    /// The hands that its name says it holds.
    pub group: Option<Group>,
    /// The section that its name says it holds.
    pub section: Option<Section>,
    pub lines: Vec<Vec<Field>>,
    /// The first row of moves that names no upcards, and was taken to run from 2 to the ace.
    pub unheaded: Option<Place>,
}

impl Sheet {
    /// Lays fields out by their places. Any number of empty rows or columns become one.
    pub(super) fn new(mut fields: Vec<Field>) -> Result<Sheet, ChartError> {
        fields.retain(|field| !field.is_empty());
        let used = |part: fn(&Place) -> usize| {
            let numbers = fields.iter().map(|field| part(&field.place));
            Vec::from_iter(numbers.flat_map(|it| [it, it + 1]).collect::<BTreeSet<_>>())
        };
        let (line_numbers, columns) = (used(|place| place.line), used(|place| place.column));
        check_size(fields.len(), line_numbers.len() * columns.len())?;
        let Some(start) = fields.first().map(|field| field.place.clone()) else {
            return Ok(Sheet::default());
        };
        let line = |&line| columns.iter().map(|&it| Field::new("", start.at(line, it))).collect();
        let mut lines: Vec<Vec<Field>> = line_numbers.iter().map(line).collect();
        for field in fields {
            let line = line_numbers.partition_point(|&line| line < field.place.line);
            let column = columns.partition_point(|&column| column < field.place.column);
            lines[line][column] = field;
        }
        Ok(Sheet { lines, ..Sheet::default() })
    }

    /// Lays out lines as they are given, wherever their fields were written.
    pub(super) fn of_lines(mut lines: Vec<Vec<Field>>) -> Result<Sheet, ChartError> {
        lines.retain(|line| !line.is_empty());
        let width = lines.iter().map(Vec::len).max().unwrap_or(0);
        check_size(lines.iter().map(Vec::len).sum(), width * lines.len())?;
        for line in &mut lines {
            line.resize(width, Field::new("", line[line.len() - 1].place.clone()));
        }
        Ok(Sheet { lines, ..Sheet::default() })
    }

    pub(super) fn width(&self) -> usize {
        self.lines.first().map_or(0, Vec::len)
    }

    pub(super) fn transposed(&self) -> Sheet {
        let column = |index: usize| self.lines.iter().map(|line| line[index].clone()).collect();
        let lines = (0..self.width()).map(column).collect();
        Sheet { lines, group: self.group, section: self.section, unheaded: self.unheaded.clone() }
    }

    /// Each line's fields that are not empty, for the lines that have any.
    pub(super) fn filled_lines(&self) -> impl Iterator<Item = Vec<&Field>> {
        let filled =
            self.lines.iter().map(|it| Vec::from_iter(it.iter().filter(|it| !it.is_empty())));
        filled.filter(|line| !line.is_empty())
    }
}

/// Whether a text is one of the usual ways to fill in a cell.
pub(super) fn is_mark(text: &str) -> bool {
    let (text, _) = mark::doubling(text);
    mark::parse(text).is_some() || mark::counted(text).is_some()
}

fn check_size(fields: usize, area: usize) -> Result<(), ChartError> {
    if fields > MAX_FIELDS || area > 10 * MAX_FIELDS { Err(ChartError::TooLarge) } else { Ok(()) }
}

/// A line as one text, since a sentence with a comma is several fields of CSV.
pub(super) fn joined(line: &[&Field]) -> String {
    Vec::from_iter(line.iter().map(|field| field.text.as_str())).join(" ")
}

/// East Asian keyboards type letters and digits in a wide form.
fn narrow(wide: char) -> char {
    if ('！'..='～').contains(&wide) {
        char::from((u32::from(wide) - 0xfee0) as u8)
    } else {
        wide
    }
}

/// Strips padding, Markdown's emphasis, stray quotes and a spreadsheet's `="..."`. Stars alone
/// start a footnote, and stay.
fn tidy(text: &str) -> String {
    if matches!(text.trim(), "*" | "**" | "***") {
        return text.trim().into();
    }
    let text = text.trim().strip_prefix("=\"").unwrap_or(text);
    text.trim_matches(|c: char| c.is_whitespace() || "*_`\"'“”\u{200b}".contains(c))
        .chars()
        .map(narrow)
        .collect()
}
