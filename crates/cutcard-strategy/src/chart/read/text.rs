//! Splits text into fields: CSV with any usual separator, Markdown, or columns lined up by spaces.

use super::sheet::{Field, Sheet};
use super::{ChartError, MAX_FIELDS, Place};
use crate::UPCARDS;

/// The CSV that cutcard puts in its pictures of charts.
pub(super) fn in_picture(text: &str) -> Option<&str> {
    let (_, rest) = text.split_once(r#"<metadata id="chart">"#)?;
    Some(rest.split_once("</metadata>")?.0)
}

pub(super) fn sheet(text: &str, start: &Place) -> Result<Sheet, ChartError> {
    let splits = [b',', b';', b'\t', b'|'].map(|byte| split_by(byte, text, start));
    // The right separator lays the most cells bare. On a tie, the earliest is the likeliest.
    let cells = |fields: &Vec<Field>| {
        let is_cell = |it: &&Field| it.text.len() <= 2 || it.is_mark();
        fields.iter().filter(is_cell).count()
    };
    let best = splits.into_iter().rev().max_by_key(cells).unwrap_or_default();
    let spaces = split_by_spaces(text, start);
    Sheet::new(if 4 * cells(&best) < cells(&spaces) { spaces } else { best })
}

/// Each line is parsed alone, so that a stray quote in a title cannot swallow the chart.
fn split_by(separator: u8, text: &str, start: &Place) -> Vec<Field> {
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(separator).has_headers(false).buffer_capacity(256);
    let padded_quote = format!("{} \"", char::from(separator));
    let tight_quote = padded_quote.replace(' ', "");
    fields(text, start, |line| {
        let line = line.replace(&padded_quote, &tight_quote);
        if !line.contains('"') {
            return line.split(char::from(separator)).map(String::from).collect();
        }
        let record = reader.from_reader(line.as_bytes()).into_records().flatten().next();
        record.iter().flatten().map(String::from).collect()
    })
}

/// The last ten words of a line are its cells, and any before them its label. A legend's line is
/// parted only at wider gaps, which keeps each meaning whole.
fn split_by_spaces(text: &str, start: &Place) -> Vec<Field> {
    fields(text, start, |line| {
        let words: Vec<&str> = line.split_whitespace().filter(|word| *word != "|").collect();
        let cells_from = words.len().checked_sub(UPCARDS.len()).unwrap_or(words.len());
        let (label, cells) = words.split_at(cells_from);
        if cells.iter().any(|word| ["else", "otherwise", "but", "if", "for"].contains(word)) {
            return line.split("  ").filter(|part| !part.is_empty()).map(String::from).collect();
        }
        std::iter::once(label.join(" ")).chain(cells.iter().map(|&cell| cell.into())).collect()
    })
}

/// Stops one field past the limit, which [`Sheet::new`] then refuses.
fn fields(text: &str, start: &Place, split: impl Fn(&str) -> Vec<String>) -> Vec<Field> {
    let lines = text.lines().zip(1..).filter(|(content, _)| !is_decoration(content));
    let fields = lines.flat_map(|(content, line)| {
        let field = move |(text, column): (String, _)| Field::new(&text, start.at(line, column));
        split(content).into_iter().zip(1..).map(field)
    });
    fields.filter(|field| !field.is_empty()).take(MAX_FIELDS + 1).collect()
}

/// A blank line, a ruled line, or Markdown's `|---|:-:|`.
fn is_decoration(line: &str) -> bool {
    !line.contains(char::is_alphanumeric)
}
