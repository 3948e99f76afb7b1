//! The footnotes of a Spanish 21 card: its numbers of cards, and its signs for a bonus in reach.

use std::collections::BTreeMap;

use cutcard_core::Move;

use super::ChartError;
use super::mark::{counted, doubling};
use super::sheet::{Field, Sheet};
use super::word::{self, spelled_move};
use crate::text::{folded, quote};
use crate::{Reach, Row};

/// Whether a legend's words agree that a hand of so many cards or more hits.
pub(super) fn agrees(meaning: &str, cards: u8) -> bool {
    let words = word::of_sentence(meaning);
    let Some(at) = words.iter().position(|word| word.parse::<u8>().is_ok()) else { return true };
    let last_move = words[..at].iter().rev().find_map(|word| spelled_move(word));
    let hits = last_move == Some(Move::Hit)
        || words[..at].iter().any(|word| matches!(&**word, "unless" | "except"));
    let is_short_of =
        words[..at].ends_with(&["than".into()]) && !words.iter().any(|word| word == "more");
    let is_beyond = words[..at].ends_with(&["more".into(), "than".into()]);
    let number = if hits && !is_beyond || is_short_of { cards } else { cards - 1 };
    words[at] == number.to_string()
}

/// What a chart's signs mean. Elsewhere they mark footnotes, and mean nothing.
pub(super) struct Signs {
    /// The footnotes, each with the bonus that it says to hit for, if it does.
    notes: BTreeMap<String, Option<Reach>>,
    /// Whether some cell has a number of cards, as on every card with bonuses.
    has_counts: bool,
    /// The signs that stand in rows where no bonus can be in reach.
    elsewhere: Vec<String>,
}

impl Signs {
    /// `cells` are the chart's, each with its row, and `sheets` hold what is written around them.
    pub(super) fn of(sheets: &[Sheet], cells: &[(Row, &Field)]) -> Signs {
        let mut notes = BTreeMap::<String, Option<Reach>>::new();
        for line in sheets.iter().flat_map(Sheet::filled_lines) {
            let text = Vec::from_iter(line.iter().map(|field| &*field.written)).join(" ");
            for (sign, words) in footnotes(&text) {
                let known = notes.entry(sign).or_default();
                *known = known.or(bonus_in(&words));
            }
        }
        let outside = cells.iter().filter(|(row, _)| !Reach::ROWS.contains(row));
        Signs {
            notes,
            has_counts: cells.iter().any(|(_, field)| counted(doubling(&field.text).0).is_some()),
            elsewhere: outside.filter_map(|(_, field)| sign_after(&field.written)).collect(),
        }
    }

    /// The bonus for which a cell says to hit.
    pub(super) fn read(&self, row: Row, cell: &Field) -> Result<Option<Reach>, ChartError> {
        let sign = sign_after(&cell.written).filter(|_| Reach::ROWS.contains(&row));
        let Some(sign) = sign else { return Ok(None) };
        let usual = match sign.as_str() {
            "*" => Some(Reach::Mixed),
            "'" | "$" => Some(Reach::Suited),
            "''" | "♠" => Some(Reach::Spades),
            _ => None,
        };
        match self.notes.get(&sign) {
            Some(&Some(reach)) => Ok(Some(reach)),
            _ if self.has_counts => usual.map(Some).ok_or_else(|| ChartError::UnknownSign {
                place: cell.place.clone(),
                sign: quote(&sign),
            }),
            Some(None) => Ok(None),
            None => Ok(usual.filter(|_| !self.elsewhere.contains(&sign))),
        }
    }
}

/// The bonus for which a footnote says to hit.
fn bonus_in(note: &str) -> Option<Reach> {
    let note = folded(note);
    let has = |words: &[&str]| words.iter().any(|word| note.contains(word));
    (has(&["hit"]) && has(&["678", "777", "sevens", "7s"])).then(|| match () {
        () if has(&["any", "mixed", "unsuited"]) && !has(&["anysuited"]) => Reach::Mixed,
        () if has(&["suited", "samesuit", "onesuit"]) => Reach::Suited,
        () if has(&["spade"]) => Reach::Spades,
        () => Reach::Mixed,
    })
}

/// Each sign in a line that stands alone or starts the line, with the words up to the next.
fn footnotes(line: &str) -> Vec<(String, String)> {
    let mut notes: Vec<(String, String)> = Vec::new();
    for (place, word) in line.split_whitespace().enumerate() {
        let (lead, rest) = word.split_at(word.find(char::is_alphanumeric).unwrap_or(word.len()));
        match (sign(lead).filter(|_| place == 0 || rest.is_empty()), notes.last_mut()) {
            (Some(sign), _) => notes.push((sign, rest.into())),
            (None, Some((_, words))) => words.extend([" ", word]),
            (None, None) => {}
        }
    }
    notes
}

/// The sign that ends a cell, inside any quotes or emphasis.
fn sign_after(written: &str) -> Option<String> {
    let start = written.find(char::is_alphanumeric)?;
    let code = written.trim_end_matches(|c: char| !c.is_alphanumeric());
    let wrapping = written[..start].chars().filter(|c| !"= ".contains(*c)).count();
    let tail = Vec::from_iter(written[code.len()..].chars());
    sign(&String::from_iter(&tail[..tail.len().saturating_sub(wrapping)]))
}

/// One spelling for each sign, without the punctuation around it.
fn sign(text: &str) -> Option<String> {
    let text = text.replace(['"', '″', '”', '“'], "''").replace(['′', '’', '‘'], "'");
    let text =
        text.replace(|c: char| c.is_whitespace() || "\\`_=:-–—.,;/|()[]\u{200b}".contains(c), "");
    Some(text).filter(|text| !text.is_empty())
}
