//! The ways in which people write a move.

use cutcard_core::Move;

use super::word::{usual_name, word_move};
use crate::{Cell, Entry};

/// What a field of a chart says. All but a [`Mark::Cell`] need their row to be understood.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Mark {
    Cell(Cell),
    /// Double, with nothing to fall back on.
    Double,
    /// Surrender, with nothing to fall back on.
    Surrender,
    /// Do what this part of the chart is about: split, or surrender.
    Yes,
    /// Do not.
    No,
    /// Split where doubling after a split is allowed, else play the total.
    YesWithDas,
}

impl Mark {
    /// The mark of a move that states no fallback.
    pub(super) fn of(play: Move) -> Option<Mark> {
        match play {
            Move::Hit => Some(Mark::Cell(Cell::Hit)),
            Move::Stand => Some(Mark::Cell(Cell::Stand)),
            Move::Split => Some(Mark::Cell(Cell::Split)),
            Move::Double => Some(Mark::Double),
            Move::Surrender => Some(Mark::Surrender),
            _ => None,
        }
    }

    pub(super) fn first_choice(self) -> Option<Move> {
        match self {
            Mark::Cell(cell) => Some(cell.first_choice()),
            Mark::Double => Some(Move::Double),
            Mark::Surrender => Some(Move::Surrender),
            Mark::Yes | Mark::No | Mark::YesWithDas => None,
        }
    }

    /// Whether it names a move, and does not only say yes or no.
    pub(super) fn is_a_move(self) -> bool {
        self.first_choice().is_some()
    }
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
    "for",
    "free",
    "again",
];

pub(super) fn parse(text: &str) -> Option<Mark> {
    if text.len() > 80 || text.contains(|c: char| c.is_numeric() || c == '=' || c == '?') {
        return None;
    }
    let text = text.to_lowercase().replace("double after split", "das");
    let words: Vec<&str> = (text.split(|c: char| !c.is_alphabetic()))
        .filter(|word| !word.is_empty() && !FILLER.contains(word))
        .map(usual_name)
        .collect();
    // "Do not split" must not read as "split".
    if text.contains("not") && !text.contains("if not") {
        return matches!(words[..], ["split"] | ["do", "split"]).then_some(Mark::No);
    }
    match words[..] {
        ["y" | "yes" | "true"] => Some(Mark::Yes),
        ["n" | "no" | "false"] | ["don", "t", "split"] => Some(Mark::No),
        ["y", "n"] | ["yn"] | ["yes", "no"] | ["split" | "y" | "yes", "das"] => {
            Some(Mark::YesWithDas)
        }
        ["fd"] => Some(Mark::Cell(Cell::DoubleElseHit)),
        ["fp"] => Some(Mark::Cell(Cell::Split)),
        // "Double down rescue" is one move, and the name of a table.
        ["double", "surrender"]
            if !text.contains(['/', ',']) && !text.contains(" or ") && !text.contains("else") =>
        {
            None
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
    word_move(word).and_then(Mark::of).or_else(|| {
        (1..word.len()).find_map(|at| {
            let (first, rest) = word.split_at_checked(at)?;
            let second = rest.trim_start_matches("or").trim_start_matches("else");
            combine(word_move(first)?, word_move(second)?).map(Mark::Cell)
        })
    })
}

pub(super) fn combine(first: Move, fallback: Move) -> Option<Cell> {
    match (first, fallback) {
        (Move::Double, Move::Hit) => Some(Cell::DoubleElseHit),
        (Move::Double, Move::Stand) => Some(Cell::DoubleElseStand),
        (Move::Double, Move::Surrender) => Some(Cell::DoubleElseSurrender),
        (Move::Surrender, Move::Hit) => Some(Cell::SurrenderElseHit),
        (Move::Surrender, Move::Stand) => Some(Cell::SurrenderElseStand),
        (Move::Surrender, Move::Split) => Some(Cell::SurrenderElseSplit),
        (Move::Split, Move::Hit) => Some(Cell::SplitElseHit),
        (Move::Split, Move::Stand) => Some(Cell::SplitElseStand),
        (Move::Split, Move::Double) => Some(Cell::SplitElseDouble),
        _ => None,
    }
}

/// A cell without the `/D5` that may end it, and that number.
pub(super) fn doubling(text: &str) -> (&str, Option<u8>) {
    let parted = text.rsplit_once('/').and_then(|(rest, last)| {
        let cards = last.trim_start().strip_prefix(['D', 'd'])?.parse().ok()?;
        Entry::CARDS.contains(&cards).then_some((rest, Some(cards)))
    });
    parted.unwrap_or((text, None))
}

/// The move and the number of cards in a cell such as `S4` or `D 3*`.
pub(super) fn counted(text: &str) -> Option<(Cell, u8)> {
    let text = text.trim_end_matches(|c: char| !c.is_alphanumeric() && !"+-=?".contains(c));
    let (code, digit) = text.split_at_checked(text.len().checked_sub(1)?)?;
    let cards = digit.parse().ok().filter(|cards| Entry::CARDS.contains(cards))?;
    // Longer words and `H4` or `P8` are labels.
    match parse(code).filter(|_| code.trim_end().len() <= 3)? {
        Mark::Double => Some((Cell::DoubleElseHit, cards)),
        Mark::Cell(cell) if cell != Cell::Hit && !cell.splits() => Some((cell, cards)),
        _ => None,
    }
}
