//! The ways in which people name hands, upcards and the parts of a chart.

use cutcard_core::Move;

use super::word::{tokens, word_move};
use crate::text::folded;
use crate::{Row, UPCARDS};

/// A part of a chart, which says what a bare number in it means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Group {
    #[default]
    Hard,
    Soft,
    Pairs,
    /// Hard totals again, marked only where they surrender.
    Surrender,
}

/// The tokens that carry meaning, with words for signs turned into the signs.
fn words(text: &str, filler: &[&str]) -> Vec<String> {
    let sign = |token: String| match token.as_str() {
        "to" | "through" | "thru" => "-".into(),
        "less" | "lower" | "below" | "under" | "fewer" => "<".into(),
        "more" | "higher" | "above" | "over" | "up" | "greater" => ">".into(),
        "plus" => "+".into(),
        _ => token,
    };
    let tokens = if text.len() > 80 { Vec::new() } else { tokens(text) };
    tokens.into_iter().filter(|token| !filler.contains(&token.as_str())).map(sign).collect()
}

const HAND_FILLER: &[&str] = &[
    "or", "and", "of", "total", "totals", "hand", "hands", "player", "players", "your", "than",
    "free", "doubled",
];

fn group_word(word: &str) -> Option<Group> {
    match word {
        "hard" | "h" => Some(Group::Hard),
        "soft" | "s" => Some(Group::Soft),
        "pair" | "pairs" | "p" | "split" | "splits" | "splitting" => Some(Group::Pairs),
        "surrender" | "surrenders" => Some(Group::Surrender),
        _ => None,
    }
}

/// The group that a heading opens. A title that only mentions one, as in "hits soft 17", opens none.
pub(super) fn group(text: &str) -> Option<Group> {
    let filler = [
        HAND_FILLER,
        &["late", "early", "strategy", "table", "chart", "dealer", "upcard", "v", "vs", "-"],
    ];
    let words = words(text.split('(').next()?, &filler.concat());
    let first = group_word(words.first()?)?;
    let is_titled = ["hard", "soft", "pair", "pairs"].contains(&words[0].as_str())
        && !text.contains(char::is_numeric)
        && group_in_name(text).is_some()
        && !names_hands(text);
    (is_titled || words.iter().all(|word| group_word(word) == Some(first))).then_some(first)
}

/// The one group that the name of a file, a sheet or a key mentions, as `basic_hardTotals` does.
pub(super) fn group_in_name(name: &str) -> Option<Group> {
    let name = folded(name).replace("soft17", "");
    let words = ["hard", "soft", "pair", "split", "surrender"].into_iter();
    let mut named = words.filter(|word| name.contains(word)).filter_map(group_word);
    named.next().filter(|&first| named.all(|other| other == first))
}

/// What bare numbers stand for among some labels.
#[derive(Clone, Copy, Default)]
pub(super) struct Numbering {
    /// Pairs go by their totals, so that 8 is two fours.
    pairs_by_total: bool,
    /// Soft hands go by the card beside the ace.
    soft_by_card: bool,
    /// 22 is a total, and not two twos.
    busts: bool,
}

impl Numbering {
    pub(super) fn of<'a>(labels: impl Iterator<Item = (&'a str, Group)>) -> Numbering {
        let numbers = Vec::from_iter(labels.filter_map(|(text, group)| {
            let words = words(text, HAND_FILLER);
            let (named, rest): (Vec<_>, Vec<_>) =
                words.iter().partition(|it| group_word(it).is_some());
            let group = named.first().and_then(|word| group_word(word)).unwrap_or(group);
            Some((group, rest.first().filter(|_| rest.len() == 1)?.parse::<u16>().ok()?))
        }));
        let any = |wanted: Group, holds: fn(u16) -> bool| {
            numbers.iter().any(|&(group, number)| group == wanted && holds(number))
        };
        Numbering {
            pairs_by_total: any(Group::Pairs, |it| (12..=20).contains(&it)),
            soft_by_card: !any(Group::Soft, |it| it > 9),
            busts: any(Group::Hard, |it| it == 23 || it == 21) && !any(Group::Hard, |it| it == 88),
        }
    }
}

fn card(word: &str) -> Option<u8> {
    const NAMES: [&str; 10] =
        ["ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    match word {
        "a" => Some(1),
        "t" | "j" | "q" | "k" | "x" | "jack" | "queen" | "king" | "face" => Some(10),
        _ => (NAMES.iter().zip(1..).find_map(|(name, value)| (*name == word).then_some(value)))
            .or(word.parse().ok().filter(|value| (2..=10).contains(value))),
    }
}

/// The upcards that a heading names: one, or a range such as `2-6` or `7-A`.
pub(crate) fn upcards(text: &str) -> Option<Vec<u8>> {
    let filler = ["dealer", "dealers", "d", "v", "vs", "up", "upcard", "card", "shows", "or"];
    let upcard = |word: &str| if matches!(word, "1" | "11") { Some(1) } else { card(word) };
    let position = |word| UPCARDS.iter().position(|&value| Some(value) == upcard(word));
    let words = words(text, &filler);
    match &words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [from, "-", to] => UPCARDS.get(position(from)?..=position(to)?).map(Vec::from),
        [first, rest @ ..] => {
            let value = upcard(first)?;
            rest.iter().all(|word| upcard(word) == Some(value)).then(|| vec![value])
        }
        [] => None,
    }
    .filter(|upcards| !upcards.is_empty())
}

/// The rows that a label names. There may be none: nobody acts on 21.
pub(crate) fn rows(text: &str, group: Group) -> Option<Vec<Row>> {
    rows_in(text, group, Numbering::default())
}

pub(super) fn names_upcards(text: &str) -> bool {
    upcards(text).is_some()
}

/// Whether a label names hands in some group.
pub(super) fn names_hands(text: &str) -> bool {
    [Group::Hard, Group::Pairs].into_iter().any(|group| rows(text, group).is_some())
}

fn is_surrender_word(word: &str) -> bool {
    matches!(word, "ls" | "es" | "late" | "early") || word_move(word) == Some(Move::Surrender)
}

/// Whether a label such as `surrender 16` says that its row marks only the hands to give up.
pub(super) fn is_surrender_row(text: &str) -> bool {
    words(text, &[]).iter().any(|word| is_surrender_word(word))
}

/// The rows that one of a block's labels names.
pub(super) fn rows_in(text: &str, group: Group, numbering: Numbering) -> Option<Vec<Row>> {
    let group = if is_surrender_row(text) { Group::Surrender } else { group };
    // What follows in brackets only names the hand again, as in `A,7 (18)`.
    let words = words(text.split('(').find(|part| !part.is_empty())?, HAND_FILLER);
    let words = words.iter().filter(|word| !is_surrender_word(word));
    let words: Vec<&str> = words.flat_map(|word| split_cards(word)).collect();
    let span = |words: &[&str], group| span(words, group, numbering);
    let rows = match words[..] {
        ["bj" | "blackjack" | "natural" | "bust"] | ["2", "2", "+"] => Some(Vec::new()),
        ["2", "2"] if text == "22" && numbering.busts && group == Group::Hard => Some(Vec::new()),
        ["2", "2"] | [_, "2", "2"] if text.ends_with("22") && numbering.pairs_by_total => {
            Some(vec![Row::Pair(1)])
        }
        ["hard" | "soft", "2", "2"] if text.ends_with("22") => Some(Vec::new()),
        [value, "s"] | ["pair", value, "s"] if card(value).is_some() => {
            card(value).map(|value| vec![Row::Pair(value)])
        }
        [kind, ref rest @ ..] | [ref rest @ .., kind] if group_word(kind).is_some() => {
            let rest = Vec::from_iter(rest.iter().copied().filter(|word| *word != kind));
            span(rest.strip_prefix(&["-"]).unwrap_or(&rest), group_word(kind)?)
        }
        _ => span(&words, group),
    }?;
    Some(rows.into_iter().filter(|row| row.position().is_some()).collect())
}

/// Takes apart a word such as `88`, `AT`, `PA` or `aces`.
fn split_cards(word: &str) -> Vec<&str> {
    let half = word.split_at_checked(word.len() / 2);
    let singular = word.strip_suffix("es").filter(|stem| *stem == "six").or(word.strip_suffix('s'));
    match (half, singular) {
        _ if word == "1111" => vec!["a", "a"],
        (Some((a, b)), _)
            if word != "11" && (a == b || a == "a" || a == "p") && card(b).is_some() =>
        {
            vec![a, b]
        }
        (_, Some(name)) if card(name).is_some() => vec![name, "s"],
        _ => vec![word],
    }
}

/// One hand, a range of hands, or a list of them.
fn span(words: &[&str], group: Group, numbering: Numbering) -> Option<Vec<Row>> {
    let one = |words: &[&str]| hand(words, group, numbering);
    if let Some(row) = one(words) {
        return Some(vec![row]);
    }
    match *words {
        [ref from @ .., "+" | ">"] | ["≥", ref from @ ..] => beyond(one(from)?, |a, b| a >= b),
        [ref to @ .., "<" | "-"] | ["≤", ref to @ ..] | [">", "-", ref to @ ..] => {
            beyond(one(to)?, |a, b| a <= b)
        }
        [">", ref from @ ..] => beyond(one(from)?, |a, b| a > b),
        ["<", ref to @ ..] => beyond(one(to)?, |a, b| a < b),
        ["a", from, "-", to] => between(one(&["a", from])?, one(&["a", to])?),
        _ => (1..words.len()).find_map(|at| match words.split_at(at) {
            (from, ["-", to @ ..]) => between(one(from)?, one(to)?),
            (first, rest) => {
                // Two small bare numbers, such as 5,3, may be the cards of one hand.
                let listed = first.len() > 1 || group == Group::Pairs || card(first[0]).is_none();
                Some([vec![one(first).filter(|_| listed)?], span(rest, group, numbering)?].concat())
            }
        }),
    }
}

/// One hand. A program's table may have rows for totals that no hand has.
fn hand(words: &[&str], group: Group, numbering: Numbering) -> Option<Row> {
    match *words {
        [ace @ ("1" | "11"), .., other]
            if ace == other
                && words.len() <= 3
                && words[1..].iter().all(|it| [ace, "-", "+"].contains(it)) =>
        {
            hand(&["a", "a"], group, numbering)
        }
        ["1" | "11", other] if group == Group::Soft => hand(&["a", other], group, numbering),
        [first, second] | [first, "-" | "+", second] => match (card(first)?, card(second)?) {
            (1, 1) if group == Group::Soft => Some(Row::Soft(12)),
            (first, second) if first == second => Some(Row::Pair(first)),
            (1, _) | (_, 1) if group == Group::Pairs && words.len() == 3 => None,
            (1, other) | (other, 1) => Some(Row::Soft(11 + other)),
            _ => None,
        },
        ["1" | "11"] if group == Group::Pairs => Some(Row::Pair(1)),
        [word] => match (group, word.parse::<u8>()) {
            (Group::Pairs, Ok(total)) if numbering.pairs_by_total || total > 11 => {
                Some(Row::Pair(total / 2)).filter(|_| total % 2 == 0 && total <= 20)
            }
            (Group::Pairs, _) => card(word).map(Row::Pair),
            (Group::Soft, Ok(card @ 1..=9)) if numbering.soft_by_card => Some(Row::Soft(11 + card)),
            (Group::Soft, Ok(total @ 0..=32)) => Some(Row::Soft(total)),
            (Group::Hard | Group::Surrender, Ok(total @ 0..=32)) => Some(Row::Hard(total)),
            _ => None,
        },
        _ => None,
    }
}

/// The rows of the same kind as `bound` whose rank compares with its rank as `keep` asks.
fn beyond(bound: Row, keep: impl Fn(u8, u8) -> bool) -> Option<Vec<Row>> {
    let same_kind = |row: &Row| std::mem::discriminant(row) == std::mem::discriminant(&bound);
    Some(Row::all().filter(same_kind).filter(|&row| keep(rank(row), rank(bound))).collect())
}

fn between(from: Row, to: Row) -> Option<Vec<Row>> {
    let ranks = rank(from).min(rank(to))..=rank(from).max(rank(to));
    let same_kind = std::mem::discriminant(&from) == std::mem::discriminant(&to);
    beyond(from, |rank, _| ranks.contains(&rank)).filter(|_| same_kind)
}

fn rank(row: Row) -> u8 {
    match row {
        Row::Pair(1) => 11,
        Row::Hard(rank) | Row::Soft(rank) | Row::Pair(rank) => rank,
    }
}
