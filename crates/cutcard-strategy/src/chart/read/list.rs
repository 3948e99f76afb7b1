//! The layout of a database: a line for each cell. Columns are known by what they hold, and by
//! their headings where that is not enough.

use std::collections::HashSet;

use super::block::{Block, Line};
use super::label::{self, Group};
use super::mark::{self, Mark};
use super::sheet::{Field, Sheet};
use super::{ChartError, section};
use crate::Section;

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
    let (mut group, mut blocks) = (sheet.group.unwrap_or_default(), vec![Block::default()]);
    let mut section = sheet.section.unwrap_or_default();
    for line in sheet.lines.iter_mut().filter(|line| !line.iter().all(Field::is_empty)) {
        match (columns.read(line, section, group), blocks.last_mut()) {
            (Some(Ok(read)), Some(block)) => block.lines.push(read),
            (Some(Err(fault)), Some(block)) => block.fault = block.fault.take().or(Some(fault)),
            _ => {
                if let [only] = Vec::from_iter(line.iter().filter(|it| !it.is_empty()))[..] {
                    if let Some(opened) = section::opened_by(&only.text) {
                        (section, group) = (opened, sheet.group.unwrap_or_default());
                    }
                    group = label::group(&only.text).unwrap_or(group);
                }
                blocks.push(Block::default());
                continue;
            }
        }
        columns.all().for_each(|column| line[column].text.clear());
    }
    blocks
}

/// The lines of a sheet that could each be a cell, and those that could head them.
struct Candidates<'a> {
    lines: Vec<&'a [Field]>,
    headings: Vec<&'a [Field]>,
}

impl<'a> Candidates<'a> {
    /// None in a sheet that is mostly a grid, whose notes could pass for cells.
    fn of(sheet: &'a Sheet) -> Option<Candidates<'a>> {
        let count = |line: &[Field], holds: fn(&str) -> bool| {
            line.iter().filter(|it| holds(&it.text)).count()
        };
        let filled = |line| count(line, |text| !text.is_empty());
        // A grid's lines hold many moves, or with codes of its own, many fields.
        let could_be_cell = |line| {
            count(line, is_play) <= 2
                && (3..=10).contains(&filled(line))
                && count(line, label::names_upcards) > 0
        };
        let all = || sheet.lines.iter().map(Vec::as_slice);
        let (at, lines): (Vec<_>, Vec<_>) =
            all().enumerate().filter(|&(_, line)| could_be_cell(line)).unzip();
        // The first may be a heading that passes for a cell.
        let headings = all().take(*at.get(1).or(at.first())?).rev().take(4).collect();
        let is_list = lines.len() > all().filter(|line| filled(line) > 10).count();
        is_list.then_some(Candidates { lines, headings })
    }

    fn is_headed(&self, column: usize, words: &[&str]) -> bool {
        let headings = self.headings.iter().map(|line| line[column].text.to_lowercase());
        headings.filter(|it| it.len() < 30).any(|it| words.iter().any(|word| it.contains(word)))
    }

    fn texts(&self, column: usize) -> impl Iterator<Item = &str> {
        self.lines.iter().map(move |line| line[column].text.as_str())
    }

    fn count(&self, column: usize, holds: fn(&str) -> bool) -> usize {
        self.texts(column).filter(|it| holds(it)).count()
    }

    fn mostly(&self, column: usize, holds: fn(&str) -> bool) -> bool {
        2 * self.count(column, holds) > self.lines.len()
    }
}

impl Columns {
    fn find(sheet: &Sheet) -> Option<Columns> {
        let list = Candidates::of(sheet)?;
        let mut free = Vec::from_iter(0..sheet.width());
        // Takes the column that fits best. Of equals, that is the last unless `fit` says otherwise.
        let mut take = |fit: &dyn Fn(usize) -> Option<(bool, usize, usize)>| {
            let (_, best) = free.iter().filter_map(|&it| Some((fit(it)?, it))).max()?;
            free.retain(|&it| it != best);
            Some(best)
        };
        let leftmost = |column| sheet.width() - column;
        // A column of H, S and P for the kind of hand passes for moves too, but has fewer different ones.
        let action = take(&|it| {
            let is_headed = list.is_headed(it, &["action", "move", "decision"]);
            let variety = HashSet::<_>::from_iter(list.texts(it).filter_map(mark::parse)).len();
            (is_headed || list.mostly(it, is_play)).then_some((is_headed, variety, 0))
        })?;
        let upcard = take(&|it| {
            let fit =
                (list.is_headed(it, &["dealer", "up"]), list.count(it, label::names_upcards), 0);
            list.mostly(it, label::names_upcards).then_some(fit)
        })?;
        let first_that = |fits: bool, column| fits.then_some((true, 0, leftmost(column)));
        let kind = take(&|it| first_that(list.mostly(it, |text| kind(text).is_some()), it));
        let [soft, pair] = [["soft", "ace"], ["pair", "split"]].map(|words| {
            let is_flag = |it| list.mostly(it, |text| flag(text).is_some());
            take(&|it| first_that(list.is_headed(it, &words) && is_flag(it), it))
        });
        let hand = take(&|it| {
            let is_headed = list.is_headed(it, &["hand", "total", "player", "sum"]);
            let fit = (is_headed, list.count(it, label::names_hands), leftmost(it));
            list.mostly(it, label::names_hands).then_some(fit)
        })?;
        Some(Columns { action, upcard, hand, kind, soft, pair })
    }

    fn all(&self) -> impl Iterator<Item = usize> {
        let others = [self.kind, self.soft, self.pair].into_iter().flatten();
        [self.action, self.upcard, self.hand].into_iter().chain(others)
    }

    /// A line's cell, unless the line is a heading or a note.
    fn read(
        &self,
        line: &[Field],
        section: Section,
        group: Group,
    ) -> Option<Result<Line, ChartError>> {
        let [hand, upcard, action] = [self.hand, self.upcard, self.action].map(|at| &line[at]);
        let flagged =
            |column: Option<usize>| column.and_then(|at| flag(&line[at].text)) == Some(true);
        let paired = self.pair.map(|at| &line[at]).filter(|it| flag(&it.text).is_none());
        let (group, hand) = match (paired, flagged(self.pair), flagged(self.soft)) {
            (Some(paired), ..) => (Group::Pairs, paired.clone()),
            (None, true, true) => (Group::Pairs, Field::new("A", hand.place.clone())),
            (None, true, false) => (Group::Pairs, hand.clone()),
            (None, false, true) => (Group::Soft, hand.clone()),
            (None, false, false) => match self.kind.map(|at| (kind(&line[at].text), &line[at])) {
                Some((Some(group), _)) => (group, hand.clone()),
                Some((None, named)) if !named.is_empty() => (group, named.clone()),
                _ => (group, hand.clone()),
            },
        };
        let (is_move, is_hand) = (action.is_mark(), label::names_hands(&hand.text));
        match label::upcards(&upcard.text) {
            Some(upcards) if is_hand || is_move => {
                let cells = upcards.into_iter().map(|upcard| (upcard, action.clone())).collect();
                let others = line.iter().filter(|field| !std::ptr::eq(*field, action));
                let named = others.filter_map(|field| section::opened_by(&field.text)).next();
                Some(Ok(Line { section: named.unwrap_or(section), group, hand, cells }))
            }
            None if is_hand && is_move => {
                let (place, text) = (upcard.place.clone(), upcard.quoted());
                Some(Err(ChartError::UnknownUpcard { place, text }))
            }
            _ => None,
        }
    }
}

fn is_play(text: &str) -> bool {
    let (text, _) = mark::doubling(text);
    mark::parse(text).is_some_and(Mark::is_a_move) || mark::counted(text).is_some()
}

fn kind(text: &str) -> Option<Group> {
    label::group(text).or(label::group_in_name(text).filter(|_| !label::names_hands(text)))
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
