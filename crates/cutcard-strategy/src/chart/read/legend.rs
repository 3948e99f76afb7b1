//! What a chart says that its codes mean, in a line such as `S = split` or in a table.

use std::collections::BTreeMap;

use cutcard_core::Move;

use super::ChartError;
use super::exception;
use super::mark::{self, Mark};
use super::sheet::{Field, Sheet, is_mark, joined};
use super::word::{self, spelled_move};
use crate::Cell;

/// The meanings given for each code. An entry for a code that no cell uses does nothing, so a
/// line such as `Rules: hit soft 17` may pass for one.
#[derive(Default)]
pub(super) struct Legend(BTreeMap<String, Vec<Field>>);

impl Legend {
    /// The legend among the fields that are in no block.
    pub(super) fn of(sheet: &Sheet) -> Legend {
        let mut legend = Legend::default();
        for line in sheet.filled_lines() {
            for (code, meaning) in entries_in(&joined(&line)) {
                legend.add(&code, Field::new(&meaning, line[0].place.clone()));
            }
        }
        // A table's meanings stand beside their codes, or else under them.
        let in_table = |sheet: &Sheet| sheet.filled_lines().flat_map(|it| paired(&it)).collect();
        let (across, down): (Vec<_>, Vec<_>) = (in_table(sheet), in_table(&sheet.transposed()));
        for (code, meaning) in if down.len() > across.len() { down } else { across } {
            legend.add(&code, meaning);
        }
        legend
    }

    /// Each code's meanings from the first legend that has it.
    pub(super) fn chain<'a>(legends: impl Iterator<Item = &'a Legend>) -> Legend {
        let mut whole = Legend::default();
        for (code, meanings) in legends.flat_map(|legend| &legend.0) {
            whole.0.entry(code.clone()).or_insert_with(|| meanings.clone());
        }
        whole
    }

    fn add(&mut self, code: &str, meaning: Field) {
        let meanings = self.0.entry(code.into()).or_default();
        if meanings.len() < 8
            && meanings.iter().all(|it| meaning_of(&it.text) != meaning_of(&meaning.text))
        {
            meanings.push(meaning);
        }
    }

    fn meanings(&self, code: &str) -> &[Field] {
        let spellings = [code.to_owned(), code.to_uppercase(), code.to_lowercase()];
        spellings.iter().find_map(|code| self.0.get(code)).map_or(&[], Vec::as_slice)
    }

    pub(super) fn knows(&self, code: &str) -> bool {
        !self.meanings(code).is_empty() || is_mark(code)
    }

    /// What a cell says, by this legend and else by custom, and from how many cards it hits.
    pub(super) fn read(&self, cell: &Field) -> Result<Option<(Mark, Option<u8>)>, ChartError> {
        let meanings = self.meanings(&cell.text);
        // A legend may give a code such as `S3` a meaning of its own.
        let is_own = |meaning: &Field| {
            meaning_of(&meaning.text).is_some_and(|it| it.moves.len() == 1)
                && !meaning.text.contains(char::is_numeric)
                && !meaning.text.to_lowercase().contains("card")
        };
        let counted = mark::counted(&cell.text).filter(|_| !meanings.iter().any(is_own));
        let Some((usual, cards)) = counted else {
            return Ok(self.mark(cell)?.map(|mark| (mark, None)));
        };
        match meanings.iter().find(|meaning| !exception::agrees(&meaning.text, cards)) {
            Some(meaning) => Err(unclear(cell, meaning)),
            None => Ok(Some((Mark::Cell(usual), Some(cards)))),
        }
    }

    fn mark(&self, cell: &Field) -> Result<Option<Mark>, ChartError> {
        let usual = mark::parse(&cell.text);
        if usual.is_some_and(|mark| !mark.is_a_move()) {
            return Ok(usual);
        }
        let mut given = None;
        for meaning in self.meanings(&cell.text) {
            let mark = meaning_of(&meaning.text).and_then(|said| said.over(usual));
            if mark.is_none() || given.is_some_and(|earlier| Some(earlier) != mark) {
                return Err(unclear(cell, meaning));
            }
            given = mark;
        }
        Ok(given.or_else(|| self.compound(&cell.text)).or(usual))
    }

    /// A cell such as `R/S`, of two codes that the legend has.
    fn compound(&self, text: &str) -> Option<Mark> {
        let play = |code: &str| match self.meanings(code.trim()) {
            [meaning] => meaning_of(&meaning.text)?.moves.first().copied(),
            _ => word::word_move(&code.trim().to_lowercase()),
        };
        let (first, fallback) = text.split_once('/')?;
        mark::combine(play(first)?, play(fallback)?).map(Mark::Cell)
    }
}

fn unclear(cell: &Field, meaning: &Field) -> ChartError {
    ChartError::Legend { place: meaning.place.clone(), code: cell.quoted(), text: meaning.quoted() }
}

/// The moves that a legend's words name, in order.
#[derive(PartialEq)]
struct Meaning {
    moves: Vec<Move>,
    with_das: bool,
    is_denial: bool,
}

fn meaning_of(text: &str) -> Option<Meaning> {
    let words = word::of_sentence(text);
    let start = words.iter().take(4).position(|word| spelled_move(word).is_some())?;
    let mut moves = Vec::new();
    for play in words.iter().filter_map(|word| spelled_move(word)) {
        moves.extend((!moves.contains(&play)).then_some(play));
    }
    let is_denial = words[..start].iter().any(|it| ["not", "dont", "never", "no"].contains(&&**it));
    Some(Meaning { moves, with_das: words.iter().any(|word| word == "das"), is_denial })
}

impl Meaning {
    /// The mark that is meant. The code's usual one may add a fallback that the words leave out.
    fn over(&self, usual: Option<Mark>) -> Option<Mark> {
        let usual = usual.filter(|usual| usual.first_choice() == self.moves.first().copied());
        let only = |play| usual.or_else(|| Mark::of(play));
        match (&self.moves[..], self.with_das) {
            ([Move::Split], _) if self.is_denial => Some(Mark::No),
            _ if self.is_denial => None,
            ([Move::Split], true) => {
                usual.filter(|it| *it != Mark::Cell(Cell::Split)).or(Some(Mark::YesWithDas))
            }
            (&[play], _) | (&[play @ Move::Split, _], false) => only(play),
            (&[first, second], _) => mark::combine(first, second)
                .or(mark::combine(second, first))
                .map(Mark::Cell)
                .or(usual),
            _ => usual,
        }
    }
}

fn is_code(text: &str) -> bool {
    let is_number = text.parse::<i32>().is_ok();
    (1..=if is_number { 1 } else { 5 }).contains(&text.trim_start_matches('-').chars().count())
        && !text.contains([' ', '=', ':'])
        && meaning_of(text).is_none()
}

/// A rule's note such as `Surrender: no` defines nothing.
fn is_answer(text: &str) -> bool {
    mark::parse(text).is_some_and(|mark| !mark.is_a_move())
}

/// The code and its meaning, if two neighbouring fields are those in either order.
pub(super) fn entry<'a>(first: &'a Field, second: &'a Field) -> Option<(&'a Field, &'a Field)> {
    let defines = |code: &Field, meaning: &Field| {
        is_code(&code.text) && !meaning.text.contains('=') && meaning_of(&meaning.text).is_some()
    };
    match () {
        () if defines(first, second) => Some((first, second)),
        () if defines(second, first) && !is_answer(&second.text) => Some((second, first)),
        () => None,
    }
}

/// The entries of a table's line. CSV parts a meaning at its comma, so that is put together again.
fn paired(line: &[&Field]) -> Vec<(String, Field)> {
    let (mut entries, mut at) = (Vec::new(), 0);
    while let Some(&[first, second, ref rest @ ..]) = line.get(at..) {
        at += 1;
        if let Some((code, meaning)) = entry(first, second) {
            let goes_on = |next: &&&Field| {
                word::of_sentence(&next.text)
                    .first()
                    .is_some_and(|word| ["else", "otherwise", "or", "if"].contains(&&**word))
            };
            let words = Vec::from_iter(
                std::iter::once(meaning).chain(rest.iter().take_while(goes_on).copied()),
            );
            entries.push((code.text.clone(), Field::new(&joined(&words), meaning.place.clone())));
            at += 1;
        }
    }
    entries
}

/// The entries of a line such as `Key: H = hit  S = split`, `S - split` or `Hit (H), Split (S)`.
fn entries_in(text: &str) -> Vec<(String, String)> {
    const SIGNS: [char; 7] = ['=', ':', '-', '–', '—', '→', '('];
    let spaced =
        SIGNS.iter().fold(text.replace("->", "="), |text, sign| text.replace(*sign, " = "));
    let words =
        spaced.split_whitespace().map(|word| word.trim_matches(|c| "*_`\"'.,;)>".contains(c)));
    let words = Vec::from_iter(words.filter(|word| !word.is_empty()));
    let signs = Vec::from_iter((1..words.len().saturating_sub(1)).filter(|&at| words[at] == "="));
    let up_to_a_sign = |at: usize| {
        let next = words[at..].iter().take(5).take_while(|word| **word != "=");
        Vec::from_iter(next.copied()).join(" ")
    };
    let code_first =
        |&at: &usize| is_code(words[at - 1]) && meaning_of(&up_to_a_sign(at + 1)).is_some();
    let code_last = |&at: &usize| {
        is_code(words[at + 1]) && !is_answer(words[at + 1]) && meaning_of(words[at - 1]).is_some()
    };
    let [first, last] = [&code_first as &dyn Fn(&usize) -> bool, &code_last]
        .map(|holds| Vec::from_iter(signs.iter().copied().filter(holds)));
    if last.len() > first.len() || last.len() == first.len() && last.first() < first.first() {
        let starts = std::iter::once(0).chain(last.iter().map(|at| at + 2));
        let entry = |(start, &at): (usize, &usize)| {
            (words[at + 1].into(), words[start.min(at)..at].join(" "))
        };
        return starts.zip(&last).map(entry).collect();
    }
    let ends = first.iter().skip(1).map(|at| at - 1).chain([words.len()]);
    first
        .iter()
        .zip(ends)
        .map(|(&at, end)| (words[at - 1].into(), words[at + 1..end.max(at + 1)].join(" ")))
        .collect()
}
