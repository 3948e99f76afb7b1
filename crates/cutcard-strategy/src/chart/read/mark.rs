//! The ways in which people write a move.

use cutcard_core::Move;

use crate::Cell;

/// What a field of a chart says. All but a [`Mark::Cell`] need their row to be understood.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Mark {
    Cell(Cell),
    /// Surrender, with nothing to fall back on.
    Surrender,
    /// Do what this part of the chart is about: split, or surrender.
    Yes,
    /// Do not.
    No,
    /// Split where doubling after a split is allowed, else play the total.
    YesWithDas,
}

/// Words that join two moves or state the obvious condition.
const FILLER: &[&str] = &[
    "or",
    "else",
    "otherwise",
    "if",
    "not",
    "allowed",
    "possible",
    "offered",
    "permitted",
    "is",
    "down",
    "then",
    "only",
    "the",
    "pair",
];

pub(super) fn parse(text: &str) -> Option<Mark> {
    if text.len() > 80 || text.contains(|c: char| c.is_numeric() || c == '=' || c == '?') {
        return None;
    }
    let text = text.to_lowercase().replace("double after split", "das");
    let words: Vec<&str> = (text.split(|c: char| !c.is_alphabetic()))
        .filter(|word| !word.is_empty() && !FILLER.contains(word))
        .collect();
    // "Do not split" must not read as "split".
    if text.contains("not") && !text.contains("if not") {
        return matches!(words[..], ["split"] | ["do", "split"]).then_some(Mark::No);
    }
    match words[..] {
        ["y" | "yes"] => Some(Mark::Yes),
        ["n" | "no"] | ["don", "t", "split"] => Some(Mark::No),
        ["y", "n"] | ["yn"] | ["yes", "no"] | ["split" | "y" | "yes", "das"] => {
            Some(Mark::YesWithDas)
        }
        [word] => single(word),
        [first, second] | [first @ "split", "das", second] => {
            let (first, second) = (word_move(first)?, word_move(second)?);
            combine(first, second).or(combine(second, first)).map(Mark::Cell)
        }
        _ => None,
    }
}

fn single(word: &str) -> Option<Mark> {
    let cell = match word_move(word) {
        Some(Move::Surrender) => return Some(Mark::Surrender),
        Some(Move::Hit) => Cell::Hit,
        Some(Move::Stand) => Cell::Stand,
        Some(Move::Double) => Cell::DoubleElseHit,
        Some(_) => Cell::Split,
        None => (1..word.len()).find_map(|at| {
            let (first, rest) = word.split_at_checked(at)?;
            let second = rest.trim_start_matches("or").trim_start_matches("else");
            combine(word_move(first)?, word_move(second)?)
        })?,
    };
    Some(Mark::Cell(cell))
}

/// The move that one word or abbreviation names.
pub(crate) fn word_move(word: &str) -> Option<Move> {
    match word {
        "h" | "hit" => Some(Move::Hit),
        "s" | "st" | "std" | "stand" | "stay" | "stick" => Some(Move::Stand),
        "d" | "db" | "dd" | "dbl" | "double" => Some(Move::Double),
        "p" | "sp" | "spl" | "split" => Some(Move::Split),
        "r" | "u" | "su" | "sur" | "surr" | "surrender" => Some(Move::Surrender),
        _ => None,
    }
}

fn combine(first: Move, fallback: Move) -> Option<Cell> {
    match (first, fallback) {
        (Move::Double, Move::Hit) => Some(Cell::DoubleElseHit),
        (Move::Double, Move::Stand) => Some(Cell::DoubleElseStand),
        (Move::Surrender, Move::Hit) => Some(Cell::SurrenderElseHit),
        (Move::Surrender, Move::Stand) => Some(Cell::SurrenderElseStand),
        (Move::Surrender, Move::Split) => Some(Cell::SurrenderElseSplit),
        (Move::Split, Move::Hit) => Some(Cell::SplitElseHit),
        (Move::Split, Move::Stand) => Some(Cell::SplitElseStand),
        (Move::Split, Move::Double) => Some(Cell::SplitElseDouble),
        _ => None,
    }
}

/// Whether text like `S = split` or `S: split` gives a code a move other than its usual one.
/// The code may follow a title or another entry, as in `Key: H = hit  S = split`.
pub(super) fn redefines(mut text: &str) -> bool {
    if text.split_once(": ").is_some_and(|(code, meaning)| differ(code, meaning)) {
        return true;
    }
    while let Some((before, rest)) = text.split_once('=') {
        let code = before.rsplit_once(':').map_or(before, |(_title, code)| code);
        let next_code = match rest.split_once('=') {
            Some((between, _)) => between.trim_end().rfind(char::is_whitespace).unwrap_or(0),
            None => rest.len(),
        };
        let (meaning, next) = rest.split_at(next_code);
        if differ(code, meaning) {
            return true;
        }
        text = next;
    }
    false
}

/// Whether two texts both name a move, and not the same one.
fn differ(code: &str, meaning: &str) -> bool {
    let first_choice = |text: &str| match parse(text)? {
        Mark::Cell(cell) => Some(cell.first_choice()),
        Mark::Surrender => Some(Move::Surrender),
        _ => None,
    };
    first_choice(code).zip(first_choice(meaning)).is_some_and(|(usual, given)| usual != given)
}
