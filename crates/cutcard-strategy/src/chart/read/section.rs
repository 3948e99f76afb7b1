//! The ways in which people say that moves are for a free hand, or for one that has doubled.

use super::word::tokens;
use crate::{Row, Section};

/// A cell's section, row and upcard.
pub(super) type Square = (Section, Row, u8);

/// Words that may stand beside those that name a section.
const FILLER: &[&str] = &[
    "a", "an", "the", "your", "you", "on", "with", "for", "of", "if", "when", "once", "that",
    "has", "have", "down", "bet", "bets", "hard", "soft", "pair", "pairs", "total", "totals",
    "player", "strategy", "table", "chart", "-", "csv", "tsv", "md", "txt", "json", "xlsx",
];

/// The section that a heading, or the name of a file, a sheet or a key, opens. A title that only
/// names the game, as "Free Bet strategy" does, opens none.
pub(super) fn opened_by(text: &str) -> Option<Section> {
    let heading = text.split('(').next().filter(|it| it.len() <= 80)?;
    let all = tokens(&spaced(heading));
    let words = all.iter().map(String::as_str).filter(|word| !FILLER.contains(word));
    let words = Vec::from_iter(words);
    let is_hands = |word: &&str| matches!(*word, "hand" | "hands" | "stake" | "stakes" | "money");
    let names_hands = words.iter().any(is_hands);
    match Vec::from_iter(words.into_iter().filter(|word| !is_hands(word)))[..] {
        ["free"] if names_hands || !all.iter().any(|word| word == "bet") => Some(Section::Free),
        ["after", "free", "split" | "splits"] => Some(Section::Free),
        ["doubled" | "rescue" | "forfeit" | "redouble" | "redoubling"]
        | ["already", "doubled"]
        | ["after", "double" | "doubling"]
        | ["double", "rescue" | "surrender"] => Some(Section::Doubled),
        ["own" | "real" | "paid"] if names_hands => Some(Section::Main),
        ["main" | "undoubled"]
        | ["not", "doubled"]
        | ["not", "yet", "doubled"]
        | ["before", "double" | "doubling"] => Some(Section::Main),
        _ => None,
    }
}

/// The section that a row's own label names, as `doubled hard 12` does.
pub(super) fn of_label(text: &str) -> Option<Section> {
    tokens(text).iter().find_map(|word| match word.as_str() {
        "free" => Some(Section::Free),
        "doubled" => Some(Section::Doubled),
        _ => None,
    })
}

/// Parts the words of a name such as `freeHands`.
fn spaced(name: &str) -> String {
    let mut previous = ' ';
    let parted = name.chars().flat_map(|letter| {
        let starts =
            std::mem::replace(&mut previous, letter).is_lowercase() && letter.is_uppercase();
        starts.then_some(' ').into_iter().chain([letter])
    });
    parted.collect()
}
