//! What is written around a chart. Nothing that gives a hand a move is passed over.

use cutcard_core::Move;

use super::label::{self, Group};
use super::section::Square;
use super::sheet::{Field, Sheet, joined};
use super::word::{self, spelled_move};
use super::{ChartError, Place, legend};
use crate::text::{folded, quote};
use crate::{Chart, Row, Section, UPCARDS};

/// Words that come between a hand and an upcard.
const VERSUS: &[&str] = &["v", "vs", "versus", "against", "facing", "dealer", "dealers"];
/// Words that add nothing to a statement.
const FILLER: &[&str] = &[
    "on", "with", "when", "if", "the", "an", "shows", "showing", "has", "is", "upcard", "down",
    "late", "early", "should", "you", "have", "all", "any", "only", "allowed", "tip", "note",
    "remember",
];

/// A sentence such as "Surrender hard 16 against 9, 10 or A" or "Never split tens".
pub(super) struct Statement {
    place: Place,
    section: Section,
    play: Move,
    is_denial: bool,
    rows: Vec<Row>,
    upcards: Vec<u8>,
}

impl Statement {
    fn cells(&self) -> impl Iterator<Item = Square> {
        let rows = self.rows.iter().filter(|&&row| self.section.has(row));
        rows.flat_map(move |&row| {
            self.upcards.iter().map(move |&upcard| (self.section, row, upcard))
        })
    }

    pub(super) fn surrenders(&self) -> impl Iterator<Item = Square> {
        self.cells().filter(|_| self.play == Move::Surrender && !self.is_denial)
    }

    /// A move that a cell falls back on agrees too, as "always split eights" does with `Rp`.
    pub(super) fn check(&self, chart: &Chart) -> Result<(), ChartError> {
        for (section, row, upcard) in self.cells() {
            let cell = chart.entry(section, row, upcard).cell;
            let can_rescue = section == Section::Doubled;
            let is_made =
                [cell.first_choice(), cell.choose(false, can_rescue, true)].contains(&self.play);
            if is_made == self.is_denial {
                return Err(ChartError::Disagreement {
                    place: self.place.clone(),
                    row,
                    upcard,
                    cell,
                });
            }
        }
        Ok(())
    }
}

/// The statements in a sheet's notes. One that cannot be understood is refused.
pub(super) fn statements(sheet: &Sheet) -> Result<Vec<Statement>, ChartError> {
    let (mut statements, mut group) = (Vec::new(), sheet.group);
    for line in sheet.filled_lines() {
        let text = joined(&line);
        if !text.contains(char::is_numeric) {
            group = label::group_in_name(&text);
        }
        let implied = (group == Some(Group::Surrender)).then_some(Move::Surrender);
        let text = text.replace("vs.", "vs").replace(" v. ", " v ");
        for sentence in text.split([';', '!']).flat_map(|it| it.split(". ")) {
            let words = words(sentence);
            let place = line[0].place.clone();
            if gives_a_move(&words, implied) {
                let unread =
                    || ChartError::Note { place: place.clone(), text: quote(sentence.trim()) };
                statements.push(statement(&words, implied, place.clone()).ok_or_else(unread)?);
            }
        }
    }
    Ok(statements)
}

/// Names the first moves that stand in no table and in no legend.
pub(super) fn stray_moves(sheet: &Sheet) -> Option<ChartError> {
    sheet.filled_lines().find_map(|line| {
        let is_heading =
            |field: &&&Field| field.text.len() > 2 && label::group(&field.text).is_some();
        let line = &line[line.iter().take_while(is_heading).count()..];
        let moves = Vec::from_iter(line.iter().filter(|field| field.is_mark()));
        let (&[label, next, ..], first) = (line, moves.first()?) else { return None };
        let is_entry = |pair: &[&Field]| legend::entry(pair[0], pair[1]).is_some();
        // `Soft 17, hit` is the dealer's rule.
        let is_rule = moves.len() == 1 && matches!(&*folded(&label.text), "soft17" | "h17" | "s17");
        let repeats = moves.windows(2).any(|pair| pair[0].text == pair[1].text);
        if label::names_hands(&label.text) {
            let is_row = (next.is_mark() || repeats) && !is_rule && !is_entry(line);
            is_row.then(|| ChartError::NoUpcards(first.place.clone()))
        } else if moves.len() < 3 || !repeats || line.windows(2).any(is_entry) {
            None
        } else if label.is_mark() {
            Some(ChartError::NoHand(first.place.clone()))
        } else {
            Some(label.unknown_hand())
        }
    })
}

/// Names the first row of digits that stands in no table, and is likely to be coded moves.
pub(super) fn stray_codes(sheet: &Sheet) -> Option<ChartError> {
    let is_digit = |field: &&&Field| matches!(field.text.as_bytes(), [b'0'..=b'9']);
    let row =
        sheet.filled_lines().find(|line| line.iter().filter(is_digit).count() >= UPCARDS.len())?;
    Some(ChartError::BareNumbers(row[0].place.clone()))
}

fn words(sentence: &str) -> Vec<String> {
    // A small "a" with more to come is no ace.
    let sentence = format!(" {sentence}").replace(" a ", " ");
    let mut words = word::of_sentence(&sentence);
    words.retain(|word| !FILLER.contains(&word.as_str()));
    // The dash of a bullet.
    let bullets = words.iter().take_while(|word| *word == "-").count();
    words.split_off(bullets)
}

fn is_card_or_total(word: &str) -> bool {
    label::names_hands(word) || label::names_upcards(word)
}

/// Whether a sentence is about some hand, and not about the table's rules.
fn gives_a_move(words: &[String], implied: Option<Move>) -> bool {
    let named = words.iter().position(|word| spelled_move(word).is_some());
    let cards = Vec::from_iter(words.iter().filter(|word| spelled_move(word).is_none()));
    let faces = cards.windows(3).enumerate().any(|(at, three)| {
        let upcard = cards[at + 2..].iter().find(|word| !VERSUS.contains(&word.as_str()));
        is_card_or_total(three[0])
            && VERSUS.contains(&three[1].as_str())
            && upcard.is_some_and(|word| label::names_upcards(word))
    });
    let starts_with_a_stiff = |words: &[String]| {
        let start =
            Vec::from_iter(words.iter().filter(|it| *it != "hard").take(2).map(String::as_str));
        matches!(start[..], ["12" | "13" | "14" | "15" | "16" | "17" | "88", ..] | ["8", "8" | "s"])
    };
    match named {
        None => implied.is_some() && (faces || starts_with_a_stiff(words)),
        Some(at) => {
            let is_sweeping = at > 0 && matches!(&*words[at - 1], "always" | "never");
            let is_the_dealers = words[..at].iter().any(|word| word.starts_with("dealer"));
            let surrenders = spelled_move(&words[at]) == Some(Move::Surrender);
            faces
                || is_sweeping
                    && !is_the_dealers
                    && words[at..].iter().any(|it| is_card_or_total(it))
                || surrenders
                    && (starts_with_a_stiff(&words[at + 1..]) || starts_with_a_stiff(words))
        }
    }
}

fn statement(words: &[String], implied: Option<Move>, place: Place) -> Option<Statement> {
    let is_rescue = words.iter().any(|word| matches!(&**word, "rescue" | "forfeit"));
    let section = if is_rescue { Section::Doubled } else { Section::Main };
    // "Double down rescue" is one move.
    let words = Vec::from_iter(words.iter().filter(|it| !is_rescue || *it != "double").cloned());
    let is_denial = words.iter().any(|word| word == "never");
    let is_sweeping = is_denial || words.iter().any(|word| word == "always");
    let moves = Vec::from_iter(words.iter().filter_map(|word| spelled_move(word)));
    let play = match moves[..] {
        [] => implied?,
        [play] => play,
        _ => return None,
    };
    let is_cards =
        |word: &&str| spelled_move(word).is_none() && !matches!(*word, "always" | "never");
    let cards = Vec::from_iter(words.iter().map(String::as_str).filter(is_cards));
    let (hands, upcards) = match cards.iter().position(|word| VERSUS.contains(word)) {
        Some(at) => (&cards[..at], upcards(&cards[at..])?),
        None if is_sweeping => (&cards[..], UPCARDS.into()),
        // A table's line, such as `16 | 9, 10, A`.
        None => (cards.get(..1)?, upcards(&cards[1..])?),
    };
    let group = if play == Move::Split { Group::Pairs } else { Group::Hard };
    let each = hands.split(|word| matches!(*word, "and" | "or"));
    let rows = each.map(|hand| label::rows(&hand.join(" "), group)).collect::<Option<Vec<_>>>();
    let rows = rows.map(|rows| rows.concat()).or_else(|| label::rows(&hands.join(" "), group))?;
    Some(Statement { place, section, play, is_denial, rows, upcards })
}

/// A list of upcards and ranges of them.
fn upcards(words: &[&str]) -> Option<Vec<u8>> {
    let is_filler = |word: &&str| VERSUS.contains(word) || matches!(*word, "and" | "or");
    let words = Vec::from_iter(words.iter().copied().filter(|word| !is_filler(word)));
    let (mut rest, mut upcards) = (&words[..], Vec::new());
    while !rest.is_empty() {
        let length = if matches!(rest, [_, "-" | "to" | "through", _, ..]) { 3 } else { 1 };
        upcards.extend(label::upcards(&rest[..length].join(" "))?);
        rest = &rest[length..];
    }
    Some(upcards).filter(|upcards| !upcards.is_empty())
}
