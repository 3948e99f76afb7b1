//! A file's fields, whatever its format.

use std::collections::BTreeSet;

use super::{ChartError, MAX_FIELDS, Place};
use crate::file::quote;

/// A field's text and where it was written.
#[derive(Clone, Debug)]
pub(super) struct Field {
    pub text: String,
    pub place: Place,
}

impl Field {
    /// Whether no empty row or column lay between the two.
    pub(super) fn adjoins(&self, other: &Field) -> bool {
        let (here, there) = (&self.place, &other.place);
        here.line.abs_diff(there.line) + here.column.abs_diff(there.column) == 1
    }

    pub(super) fn unknown_hand(&self) -> ChartError {
        ChartError::UnknownHand { place: self.place.clone(), text: quote(&self.text).into() }
    }
}

/// A rectangle of fields, without the rows and columns that are wholly empty.
pub(super) struct Sheet {
    pub name: String,
    pub lines: Vec<Vec<Field>>,
}

impl Sheet {
    /// Lays fields out by their places.
    pub(super) fn new(name: &str, mut fields: Vec<Field>) -> Result<Sheet, ChartError> {
        for field in &mut fields {
            field.text = tidy(&field.text);
        }
        fields.retain(|field| !field.text.is_empty());
        let used = |part: fn(&Place) -> usize| {
            Vec::from_iter(fields.iter().map(|field| part(&field.place)).collect::<BTreeSet<_>>())
        };
        let (line_numbers, columns) = (used(|place| place.line), used(|place| place.column));
        if fields.len() > MAX_FIELDS || line_numbers.len() * columns.len() > 10 * MAX_FIELDS {
            return Err(ChartError::TooLarge);
        }
        let sheet = fields.first().and_then(|field| field.place.sheet.clone());
        let empty = |line, column| Field {
            text: String::new(),
            place: Place { sheet: sheet.clone(), line, column },
        };
        let mut lines: Vec<Vec<Field>> = line_numbers
            .iter()
            .map(|&line| columns.iter().map(|&column| empty(line, column)).collect())
            .collect();
        for field in fields {
            let line = line_numbers.partition_point(|&line| line < field.place.line);
            let column = columns.partition_point(|&column| column < field.place.column);
            lines[line][column] = field;
        }
        Ok(Sheet { name: name.into(), lines })
    }

    pub(super) fn transposed(&self) -> Sheet {
        let width = self.lines.first().map_or(0, Vec::len);
        let column = |index: usize| self.lines.iter().map(|line| line[index].clone()).collect();
        Sheet { name: self.name.clone(), lines: (0..width).map(column).collect() }
    }
}

/// East Asian keyboards type letters and digits in a wide form.
fn narrow(wide: char) -> char {
    if ('！'..='～').contains(&wide) {
        char::from((u32::from(wide) - 0xfee0) as u8)
    } else {
        wide
    }
}

/// Strips padding, Markdown's emphasis, stray quotes and a spreadsheet's `="..."`.
pub(super) fn tidy(text: &str) -> String {
    let text = text.trim().strip_prefix("=\"").unwrap_or(text);
    text.trim_matches(|c: char| c.is_whitespace() || "*_`\"'“”\u{200b}".contains(c))
        .chars()
        .map(narrow)
        .collect()
}
