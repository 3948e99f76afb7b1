//! Splits text into fields: CSV with any usual separator, Markdown, or columns lined up by spaces.

use super::sheet::{Field, Sheet, tidy};
use super::{ChartError, MAX_FIELDS, Place, label, mark};

pub(super) fn sheet(text: &str) -> Result<Sheet, ChartError> {
    let mut splits = Vec::from([b',', b';', b'\t', b'|'].map(|byte| split_by(byte, text)));
    splits.push(split_by_spaces(text));
    // The right separator lays the most moves bare. On a tie, the earliest is the likeliest.
    let moves = |fields: &Vec<Field>| {
        fields.iter().filter(|field| mark::parse(&tidy(&field.text)).is_some()).count()
    };
    let spaces = splits.pop().unwrap_or_default();
    let best = splits.into_iter().rev().max_by_key(moves).unwrap_or_default();
    let fields = if moves(&best) < label::UPCARD_COUNT { spaces } else { best };
    Sheet::new("", fields)
}

/// Each line is parsed alone, so that a stray quote in a title cannot swallow the chart.
fn split_by(separator: u8, text: &str) -> Vec<Field> {
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(separator).has_headers(false).buffer_capacity(256);
    let padded_quote = format!("{} \"", char::from(separator));
    let tight_quote = padded_quote.replace(' ', "");
    fields(text, |line| {
        let line = line.replace(&padded_quote, &tight_quote);
        if !line.contains('"') {
            return line.split(char::from(separator)).map(String::from).collect();
        }
        let record = reader.from_reader(line.as_bytes()).into_records().flatten().next();
        record.iter().flatten().map(String::from).collect()
    })
}

/// The last ten words of a line are its cells, and any before them its label.
fn split_by_spaces(text: &str) -> Vec<Field> {
    fields(text, |line| {
        let words: Vec<&str> = line.split_whitespace().filter(|word| *word != "|").collect();
        let (label, cells) = match words.len().checked_sub(label::UPCARD_COUNT) {
            Some(length) => words.split_at(length),
            None => (&words[..], &[][..]),
        };
        std::iter::once(label.join(" ")).chain(cells.iter().map(|&cell| cell.into())).collect()
    })
}

/// Stops one field past the limit, which [`Sheet::new`] then refuses.
fn fields(text: &str, split: impl Fn(&str) -> Vec<String>) -> Vec<Field> {
    let lines = text.lines().zip(1..).filter(|(content, _)| !is_decoration(content));
    let fields = lines.flat_map(|(content, line)| {
        let field =
            move |(text, column)| Field { text, place: Place { sheet: None, line, column } };
        split(content).into_iter().zip(1..).map(field)
    });
    fields.filter(|field| !tidy(&field.text).is_empty()).take(MAX_FIELDS + 1).collect()
}

/// A blank line, a ruled line, or Markdown's `|---|:-:|`.
fn is_decoration(line: &str) -> bool {
    !line.contains(char::is_alphanumeric)
}
