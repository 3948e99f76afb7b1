//! Lays JSON out as the sheets that it stands for.
//!
//! An array of arrays or of records is a table. Any other value is a line of a list, if the keys
//! that lead to it name a hand and an upcard, and else a note.

use std::fmt;

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::sheet::{Field, Sheet};
use super::{ChartError, MAX_FIELDS, Place, label, section};
use crate::{Cell, Chart, Row, UPCARDS, value_symbol};

/// Far deeper than any chart is nested.
const DEEPEST: usize = 12;

enum Node {
    Scalar(Field),
    Array(Vec<Node>),
    Object(Vec<(Field, Node)>),
}

/// The sheets of a text, if it is meant as JSON.
pub(super) fn sheets(text: &str, start: &Place) -> Option<Result<Vec<Sheet>, ChartError>> {
    let whole = match serde_json::from_str::<&RawValue>(text) {
        Ok(whole) if whole.get().starts_with(['{', '[']) => whole,
        Err(error) if opens_an_object(text) => {
            let cause = error.to_string().split(" at line ").next().unwrap_or_default().into();
            return Some(Err(ChartError::Json {
                place: start.at(error.line(), error.column()),
                cause,
            }));
        }
        _ => return None,
    };
    let line_starts = std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at + 1));
    let mut source = Source { text, start, line_starts: line_starts.collect(), values: 0 };
    Some(source.node(whole, 0).and_then(|root| {
        let mut layout = Layout { upcards: root.upcards(), ..Layout::default() };
        layout.add(&[], &root)?;
        let list = Sheet { unheaded: layout.unheaded, ..Sheet::of_lines(layout.list)? };
        layout.tables.extend([list, Sheet::of_lines(layout.notes)?]);
        Ok(layout.tables)
    }))
}

/// Whether a text starts as JSON does, under any comments or Markdown fence.
fn opens_an_object(text: &str) -> bool {
    let lines = text.lines().map(|line| line.trim_start_matches(['[', ' ', '\t']));
    let is_preamble = |line: &str| ["//", "/*", "```"].iter().any(|sign| line.starts_with(sign));
    let mut lines = lines.filter(|line| !line.is_empty() && !is_preamble(line));
    lines.next().is_some_and(|line| line.starts_with('{'))
}

/// Refuses rows of ten moves that were taken to start at the 2, and look as if they start at the ace.
pub(super) fn check_order(sheet: &Sheet, chart: &Chart) -> Result<(), ChartError> {
    let stands = |total, upcard| chart.cell(Row::Hard(total), upcard) == Cell::Stand;
    let is_shifted = (14..=16).all(|total| stands(total, 7) && !stands(total, 2));
    let doubted = sheet.unheaded.clone().filter(|_| is_shifted);
    doubted.map_or(Ok(()), |place| Err(ChartError::UpcardOrder(place)))
}

struct Source<'a> {
    text: &'a str,
    start: &'a Place,
    line_starts: Vec<usize>,
    values: usize,
}

impl Source<'_> {
    fn node(&mut self, raw: &RawValue, depth: usize) -> Result<Node, ChartError> {
        self.values += 1;
        if self.values > MAX_FIELDS || depth > DEEPEST {
            return Err(ChartError::TooLarge);
        }
        let text = raw.get();
        if let Ok(entries) = serde_json::Deserializer::from_str(text).deserialize_map(Entries) {
            let entry = |(key, value)| Ok((self.field(key), self.node(value, depth + 1)?));
            entries.into_iter().map(entry).collect::<Result<_, _>>().map(Node::Object)
        } else if let Ok(items) = serde_json::from_str::<Vec<&RawValue>>(text) {
            let items = items.into_iter().map(|item| self.node(item, depth + 1));
            items.collect::<Result<_, _>>().map(Node::Array)
        } else {
            Ok(Node::Scalar(self.field(raw)))
        }
    }

    fn field(&self, raw: &RawValue) -> Field {
        let offset = raw.get().as_ptr().addr() - self.text.as_ptr().addr();
        let line = self.line_starts.partition_point(|&start| start <= offset);
        let text = serde_json::from_str::<Option<String>>(raw.get()).map(Option::unwrap_or_default);
        let place = self.start.at(line, offset - self.line_starts[line - 1] + 1);
        Field::new(text.as_deref().unwrap_or(raw.get()), place)
    }
}

/// An object's entries in order, a repeated key included.
struct Entries;

impl<'de> Visitor<'de> for Entries {
    type Value = Vec<(&'de RawValue, &'de RawValue)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}

impl Node {
    fn scalar(&self) -> Option<Field> {
        if let Node::Scalar(field) = self { Some(field.clone()) } else { None }
    }

    fn scalars(&self) -> Option<Vec<Field>> {
        if let Node::Array(items) = self { items.iter().map(Node::scalar).collect() } else { None }
    }

    fn record(&self) -> Option<Vec<(&Field, Field)>> {
        let Node::Object(entries) = self else { return None };
        entries.iter().map(|(key, value)| Some((key, value.scalar()?))).collect()
    }

    /// The upcards, where some key lists them.
    fn upcards(&self) -> Option<Vec<Field>> {
        let Node::Object(entries) = self else { return None };
        entries.iter().find_map(|(key, value)| {
            let key = key.text.to_lowercase();
            let is_header = ["dealer", "up", "col", "head"].iter().any(|word| key.contains(word));
            let listed = value.scalars().filter(|it| is_header && it.len() >= UPCARDS.len());
            listed
                .filter(|it| it.iter().all(|it| label::names_upcards(&it.text)))
                .or_else(|| value.upcards())
        })
    }
}

#[derive(Default)]
struct Layout {
    upcards: Option<Vec<Field>>,
    tables: Vec<Sheet>,
    list: Vec<Vec<Field>>,
    /// The keys above the list's last line, other than its hand's and its upcard's. Other keys start a block.
    group: Option<Vec<String>>,
    notes: Vec<Vec<Field>>,
    unheaded: Option<Place>,
}

impl Layout {
    fn add(&mut self, path: &[&Field], node: &Node) -> Result<(), ChartError> {
        match node {
            Node::Scalar(value) => self.add_value(path, value),
            Node::Object(entries) => {
                for (key, value) in entries {
                    self.add(&[path, &[key]].concat(), value)?;
                }
            }
            Node::Array(items) => match (node.scalars(), self.table(items)) {
                (Some(row), _) => self.add_row(path, row),
                (None, Some(lines)) => {
                    let group = path.iter().rev().find_map(|it| label::group_in_name(&it.text));
                    let section = path.iter().rev().find_map(|it| section::opened_by(&it.text));
                    self.tables.push(Sheet { group, section, ..Sheet::of_lines(lines)? });
                }
                (None, None) => items.iter().try_for_each(|item| self.add_item(path, item))?,
            },
        }
        Ok(())
    }

    /// A record's plain values lead to the rest of it, as in `{"hand": 12, "moves": […]}`.
    fn add_item(&mut self, path: &[&Field], item: &Node) -> Result<(), ChartError> {
        let Node::Object(entries) = item else { return self.add(path, item) };
        let names = Vec::from_iter(entries.iter().filter_map(|(_, value)| value.scalar()));
        let path = Vec::from_iter(path.iter().copied().chain(&names));
        let mut nested = entries.iter().filter(|(_, value)| value.scalar().is_none());
        nested.try_for_each(|(key, value)| self.add(&[&path[..], &[key]].concat(), value))
    }

    fn table(&self, items: &[Node]) -> Option<Vec<Vec<Field>>> {
        if let Some(rows) = items.iter().map(Node::scalars).collect::<Option<Vec<_>>>() {
            return Some(self.upcards.iter().cloned().chain(rows).collect());
        }
        let records: Vec<_> = items.iter().map(Node::record).collect::<Option<_>>()?;
        let mut header: Vec<Field> = Vec::new();
        let mut lines = Vec::new();
        for record in records {
            let mut line = Vec::new();
            for (key, value) in record {
                let known = header.iter().take(100).position(|it| it.text == key.text);
                let column = known.unwrap_or(header.len());
                header.extend(known.is_none().then(|| key.clone()));
                line.resize(line.len().max(column + 1), Field::new("", value.place.clone()));
                line[column] = value;
                if header.len() > 100 {
                    return None;
                }
            }
            lines.push(line);
        }
        Some(std::iter::once(header).chain(lines).collect())
    }

    fn add_row(&mut self, path: &[&Field], row: Vec<Field>) {
        let Some(first) = row.first() else { return };
        let usual =
            UPCARDS.map(|it| Field::new(&value_symbol(it).to_string(), first.place.clone()));
        let upcards = self.upcards.clone().unwrap_or(usual.into());
        if row.len() == upcards.len() && path.iter().any(|key| label::names_hands(&key.text)) {
            if self.upcards.is_none() {
                self.unheaded.get_or_insert(first.place.clone());
            }
            for (upcard, value) in upcards.iter().zip(&row) {
                self.add_value(&[path, &[upcard]].concat(), value);
            }
        } else if row.iter().all(|it| label::names_upcards(&it.text) || it.is_mark()) {
            self.notes.push(note(path).chain(row).collect());
        } else {
            row.iter().for_each(|value| self.add_value(path, value));
        }
    }

    fn add_value(&mut self, path: &[&Field], value: &Field) {
        let is_card =
            |key: &&Field| label::names_hands(&key.text) || label::names_upcards(&key.text);
        let (cards, mut others): (Vec<&Field>, Vec<&Field>) =
            path.iter().copied().partition(is_card);
        let keys = match &cards[..] {
            [.., first, second] => Some([(*first).clone(), (*second).clone()]),
            _ => {
                others.retain(|key| !path.last().is_some_and(|last| std::ptr::eq(*key, *last)));
                path.last().and_then(|last| hand_and_upcard(last))
            }
        };
        let Some([first, second]) = keys else {
            return self.notes.push(note(path).chain([value.clone()]).collect());
        };
        let field = |text: &str| Field::new(text, value.place.clone());
        let section = others.iter().rfind(|key| section::opened_by(&key.text).is_some());
        let section = section.map(|&key| key.clone());
        let kind = others.iter().rposition(|key| label::group_in_name(&key.text).is_some());
        let kind = kind.map_or(field(""), |at| others.remove(at).clone());
        let group = Some(Vec::from_iter(others.iter().map(|key| key.text.clone())));
        if self.group != group {
            self.list.push(["", "", "", "move"].map(field).into());
            self.group = group;
        }
        self.list.push([kind, first, second, value.clone()].into_iter().chain(section).collect());
    }
}

/// The keys that tell what a note is about.
fn note<'a>(path: &'a [&Field]) -> impl Iterator<Item = Field> + 'a {
    let is_telling = |at: usize| at + 1 == path.len() || label::group(&path[at].text).is_some();
    (0..path.len()).filter(move |&at| is_telling(at)).map(|at| path[at].clone())
}

/// Takes apart a key such as `16,10`, `hard_16_vs_A` or `(12, 2)`.
fn hand_and_upcard(key: &Field) -> Option<[Field; 2]> {
    let text = key.text.trim_matches(['(', ')', '[', ']']);
    let (hand, upcard) = text.rsplit_once(|c: char| !c.is_alphanumeric())?;
    let hand = hand.trim_end_matches(|c: char| !c.is_alphanumeric());
    let hand = hand.strip_suffix("vs").or(hand.strip_suffix('v')).unwrap_or(hand);
    let [hand, upcard] = [hand, upcard].map(|text| Field::new(text, key.place.clone()));
    (label::names_hands(&hand.text) && label::names_upcards(&upcard.text)).then_some([hand, upcard])
}
