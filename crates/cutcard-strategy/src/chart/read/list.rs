//! The layout of a database: a line for each cell. Columns are known by what they hold, and by
//! their headings where that is not enough.

use std::collections::HashSet;

use super::ChartError;
use super::block::{Block, Line};
use super::label::{self, Section};
use super::mark::{self, Mark};
use super::sheet::{Field, Sheet};

/// Where each part of a cell is found.
struct Columns {
    action: usize,
    upcard: usize,
    hand: usize,
    /// Whether the hand is hard, soft or a pair, in a word.
    kind: Option<usize>,
    /// Whether the hand is soft, as true or false.
    soft: Option<usize>,
    /// Whether it is a pair, or of what.
    pair: Option<usize>,
}

/// Takes a list out of a sheet, if it has one. A line that is no cell parts two blocks.
pub(super) fn take(sheet: &mut Sheet) -> Vec<Block> {
    let Some(columns) = Columns::find(sheet) else { return Vec::new() };
    let (mut section, mut blocks) = (sheet.section.unwrap_or_default(), vec![Block::default()]);
    for line in sheet.lines.iter_mut().filter(|line| !line.iter().all(Field::is_empty)) {
        match (columns.read(line, section), blocks.last_mut()) {
            (Some(Ok(read)), Some(block)) => block.lines.push(read),
            (Some(Err(fault)), Some(block)) => block.fault = block.fault.take().or(Some(fault)),
            _ => {
                if let [only] = Vec::from_iter(line.iter().filter(|it| !it.is_empty()))[..] {
                    section = label::section(&only.text).unwrap_or(section);
                }
                blocks.push(Block::default());
                continue;
            }
        }
        columns.all().for_each(|column| line[column].text.clear());
    }
    blocks
}

impl Columns {
    fn find(sheet: &Sheet) -> Option<Columns> {
        let is_play = |text: &str| mark::parse(text).is_some_and(Mark::is_a_move);
        let is_upcard = |text: &str| label::upcards(text).is_some();
        // A grid's lines hold many moves, or with codes of its own, many fields.
        let lines = Vec::from_iter(sheet.lines.iter().filter(|line| {
            let count =
                |holds: &dyn Fn(&str) -> bool| line.iter().filter(|it| holds(&it.text)).count();
            count(&is_play) <= 2
                && (3..=10).contains(&count(&|it| !it.is_empty()))
                && count(&is_upcard) > 0
        }));
        let above = sheet
            .lines
            .iter()
            .take_while(|line| !std::ptr::eq(*line, lines.get(1).copied().unwrap_or(line)));
        let above = Vec::from_iter(above);
        let headed = |column: usize, words: &[&str]| {
            let headings = above.iter().rev().take(4).map(|line| line[column].text.to_lowercase());
            headings.filter(|it| it.len() < 30).any(|it| words.iter().any(|word| it.contains(word)))
        };
        let texts = |column: usize| lines.iter().map(move |line| line[column].text.as_str());
        let count =
            |column, holds: &dyn Fn(&str) -> bool| texts(column).filter(|it| holds(it)).count();
        let mostly = |column, holds: &dyn Fn(&str) -> bool| 2 * count(column, holds) > lines.len();
        let free =
            |taken: &[usize]| Vec::from_iter((0..sheet.width()).filter(|it| !taken.contains(it)));

        // A column of H, S and P for the kind of hand passes for moves too, but has fewer different ones.
        let is_headed_move = |it| headed(it, &["action", "move", "decision"]);
        let actions =
            free(&[]).into_iter().filter(|&it| mostly(it, &is_play) || is_headed_move(it));
        let action = actions.max_by_key(|&it| {
            let variety = HashSet::<_>::from_iter(texts(it).filter_map(mark::parse)).len();
            (is_headed_move(it), variety)
        })?;
        let upcards = free(&[action]).into_iter().filter(|&it| mostly(it, &is_upcard));
        let upcard =
            upcards.max_by_key(|&it| (headed(it, &["dealer", "up"]), count(it, &is_upcard)))?;

        let is_kind = |text: &str| kind(text).is_some();
        let kind = free(&[action, upcard]).into_iter().find(|&it| mostly(it, &is_kind));
        let flagged = |words: &[&str]| {
            let mut columns = free(&[action, upcard]).into_iter().filter(|&it| Some(it) != kind);
            columns.find(|&it| headed(it, words) && mostly(it, &|text| flag(text).is_some()))
        };
        let (soft, pair) = (flagged(&["soft", "ace"]), flagged(&["pair", "split"]));
        let taken =
            Vec::from_iter([Some(action), Some(upcard), kind, soft, pair].into_iter().flatten());
        let hands = free(&taken).into_iter().filter(|&it| mostly(it, &label::names_hands));
        let hand = hands.rev().max_by_key(|&it| {
            (headed(it, &["hand", "total", "player", "sum"]), count(it, &label::names_hands))
        })?;
        // The upcards of a list come round again and again, and those of a grid's note do not.
        let grid_lines =
            sheet.lines.iter().filter(|it| it.iter().filter(|it| !it.is_empty()).count() > 10);
        (lines.len() > grid_lines.count()).then_some(Columns {
            action,
            upcard,
            hand,
            kind,
            soft,
            pair,
        })
    }

    fn all(&self) -> impl Iterator<Item = usize> {
        let others = [self.kind, self.soft, self.pair].into_iter().flatten();
        [self.action, self.upcard, self.hand].into_iter().chain(others)
    }

    /// A line's cell, unless the line is a heading or a note.
    fn read(&self, line: &[Field], section: Section) -> Option<Result<Line, ChartError>> {
        let [hand, upcard, action] = [self.hand, self.upcard, self.action].map(|at| &line[at]);
        let flagged =
            |column: Option<usize>| column.and_then(|at| flag(&line[at].text)) == Some(true);
        let paired = self.pair.map(|at| &line[at]).filter(|it| flag(&it.text).is_none());
        let (section, hand) = match (paired, flagged(self.pair), flagged(self.soft)) {
            (Some(paired), ..) => (Section::Pairs, paired.clone()),
            (None, true, true) => (Section::Pairs, Field::new("A", hand.place.clone())),
            (None, true, false) => (Section::Pairs, hand.clone()),
            (None, false, true) => (Section::Soft, hand.clone()),
            (None, false, false) => match self.kind.map(|at| &line[at]).filter(|it| !it.is_empty())
            {
                Some(named) => match kind(&named.text) {
                    Some(section) => (section, hand.clone()),
                    None => (section, named.clone()),
                },
                None => (section, hand.clone()),
            },
        };
        let (is_move, is_hand) =
            (mark::parse(&action.text).is_some(), label::names_hands(&hand.text));
        match label::upcards(&upcard.text) {
            Some(upcards) if is_hand || is_move => {
                let cells = upcards.into_iter().map(|upcard| (upcard, action.clone())).collect();
                Some(Ok(Line { section, hand, cells }))
            }
            None if is_hand && is_move => {
                let (place, text) = (upcard.place.clone(), upcard.quoted());
                Some(Err(ChartError::UnknownUpcard { place, text }))
            }
            _ => None,
        }
    }
}

fn kind(text: &str) -> Option<Section> {
    label::section(text).or(label::section_in_name(text).filter(|_| !label::names_hands(text)))
}

/// A field that is true, or false or left out.
fn flag(text: &str) -> Option<bool> {
    match text.to_lowercase().as_str() {
        "true" | "yes" | "y" | "1" => Some(true),
        "false" | "no" | "n" | "0" | "" | "-" | "na" | "n/a" | "nan" | "none" | "null" => {
            Some(false)
        }
        _ => None,
    }
}
