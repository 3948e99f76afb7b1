//! Reading a side bet's definition, as people type it.

use std::ops::RangeInclusive;

use serde_json::{Map, Value};
use strum::VariantNames;

use super::condition::Condition;
use super::{Definition, Key, Line, LooksAt, Odds, WinningLine};
use crate::card::{Card, Suit};
use crate::text::{closest, expected, flag, folded, quoted, typed};

/// What is wrong with a definition, worded to follow the bet's key.
#[derive(Debug)]
pub(crate) struct Fault {
    /// The pay line at fault, from 1.
    pub(crate) line: Option<usize>,
    pub(crate) message: String,
}

impl Fault {
    pub(crate) fn in_line(place: usize, cause: &str) -> Fault {
        let line = place + 1;
        Fault { line: Some(line), message: format!("has a fault in pay line {line}: {cause}") }
    }
}

impl From<String> for Fault {
    fn from(cause: String) -> Fault {
        Fault { line: None, message: format!("has a fault: {cause}") }
    }
}

impl Definition {
    /// The most lines that a bet may have.
    pub const MOST_LINES: usize = 20;
    const LONGEST_TITLE: usize = 30;
    const LONGEST_MARK: usize = 4;
    const LONGEST_NAME: usize = 60;
    const MOST_ALIASES: usize = 4;

    /// Whether a value is meant as a definition, sound or not.
    pub fn is_meant(value: &Value) -> bool {
        let mut keys = value.as_object().into_iter().flat_map(Map::keys);
        keys.any(|key| matches!(&*folded(key, "_"), "lines" | "looks_at" | "title"))
    }

    /// A user's own bet. Its lines are keyed by their places, whatever keys they were copied with.
    pub(crate) fn read_own(key: Key, value: &Value) -> Result<Definition, Fault> {
        let mut bet = Definition::read(key, value)?;
        for (place, line) in bet.lines.iter_mut().enumerate() {
            line.key = WinningLine::own(place).to_string();
        }
        Ok(bet)
    }

    pub(super) fn read(key: Key, value: &Value) -> Result<Definition, Fault> {
        let fields = Fields::of(value, &["title", "mark", "aliases", "looks_at", "lines"])?;
        let title = fields.read("title", |title| text(title, Definition::LONGEST_TITLE))?;
        let title = title.unwrap_or_else(|| key.in_words());
        let mark = fields.read("mark", |mark| text(mark, Definition::LONGEST_MARK))?;
        let initials = key.as_str().split('_').filter_map(|word| word.chars().next());
        let initials = initials.flat_map(char::to_uppercase).take(Definition::LONGEST_MARK);
        let mark = mark.unwrap_or_else(|| initials.collect());
        let aliases = fields.read("aliases", |aliases| {
            list(aliases, Definition::MOST_ALIASES, |alias| text(alias, Definition::LONGEST_TITLE))
        })?;
        let looks_at = fields.need("looks_at", looks_at)?;
        let written = fields
            .need("lines", |lines| list(lines, Definition::MOST_LINES, |it| Ok(it.clone())))?;
        let line =
            |(place, line)| Line::read(line, looks_at).map_err(|it| Fault::in_line(place, &it));
        let lines = written.iter().enumerate().map(line).collect::<Result<_, _>>()?;
        Ok(Definition { title, mark, aliases: aliases.unwrap_or_default(), looks_at, lines })
    }
}

impl Line {
    fn read(value: &Value, looks_at: LooksAt) -> Result<Line, String> {
        let fields = Fields::of(value, &["key", "name", "odds", "when"])?;
        let key = fields.read("key", |key| Ok(typed(key)))?.unwrap_or_default();
        let name = fields.need("name", |name| text(name, Definition::LONGEST_NAME))?;
        let odds = fields.need("odds", Odds::read)?;
        let when = fields.need("when", |when| match when.as_object() {
            Some(conditions) if !conditions.is_empty() => Ok(when.clone()),
            _ => Err(expected("conditions, such as { total = 21 }", when)),
        })?;
        let given = Fields::of(&when, Condition::VARIANTS)?;
        // In the order of the declaration, so that the dealer's natural is asked about last.
        let when = Condition::VARIANTS.iter().filter_map(|&name| {
            given.read(name, |value| condition(name, value, looks_at)).transpose()
        });
        Ok(Line { key, name, odds, when: when.collect::<Result<_, _>>()? })
    }
}

fn condition(name: &str, value: &Value, looks_at: LooksAt) -> Result<Condition, String> {
    let seen = if matches!(looks_at, LooksAt::Hand | LooksAt::EachCardAndUpcard) { 2 } else { 3 };
    let not_a = |what| move |_| expected(what, value);
    let condition = match name {
        "same_rank" => Condition::SameRank(flag(value)?),
        "same_suit" => Condition::SameSuit(flag(value)?),
        "same_colour" => Condition::SameColour(flag(value)?),
        "pair" => Condition::Pair(flag(value)?),
        "straight" => Condition::Straight(flag(value)?),
        "bust" => Condition::Bust(flag(value)?),
        "dealer_natural" => Condition::DealerNatural(flag(value)?),
        "suits" => Condition::Suits(list(&listed(value), Suit::ALL.len(), suit)?),
        "ranks" => Condition::Ranks(list(&listed(value), seen, |rank| {
            typed(rank).parse().map_err(|_| expected(r#"ranks such as 7 or "K""#, rank))
        })?),
        "cards" => Condition::Cards(list(&listed(value), seen, |card| {
            typed(card).parse::<Card>().map_err(|_| expected(r#"cards such as "QH""#, card))
        })?),
        "total" => Condition::Total(totals(value)?),
        "hard_total" => Condition::HardTotal(totals(value)?),
        _ => Condition::LeastCards(typed(value).parse().map_err(not_a("a small whole number"))?),
    };
    // The analyser counts a dealer's hand by value, and weighs a natural against two cards alone.
    let refusal = match (&condition, looks_at) {
        (Condition::Total(_) | Condition::Bust(_), _) => None,
        (Condition::LeastCards(_), LooksAt::Dealer) => None,
        (_, LooksAt::Dealer) => {
            Some("cannot be asked of the dealer's hand: use total, bust or least_cards")
        }
        (Condition::LeastCards(_), _) => Some("needs looks_at = \"dealer\""),
        (Condition::DealerNatural(_), LooksAt::Hand) => None,
        (Condition::DealerNatural(_), _) => Some("needs looks_at = \"hand\""),
        _ => None,
    };
    refusal.map_or(Ok(condition), |refusal| Err(refusal.to_owned()))
}

fn looks_at(value: &Value) -> Result<LooksAt, String> {
    Ok(match &*folded(&typed(value), "-") {
        "hand" => LooksAt::Hand,
        "hand-and-upcard" => LooksAt::HandAndUpcard,
        "each-card-and-upcard" => LooksAt::EachCardAndUpcard,
        "dealer" => LooksAt::Dealer,
        _ => return Err(expected("hand, hand-and-upcard, each-card-and-upcard or dealer", value)),
    })
}

fn suit(value: &Value) -> Result<Suit, String> {
    let word = typed(value).to_lowercase();
    let is_named = |suit: &Suit| {
        word == suit.pip().to_string()
            || (!word.is_empty() && format!("{suit:?}").to_lowercase().starts_with(&word))
    };
    Suit::ALL.into_iter().find(is_named).ok_or_else(|| expected(r#"suits such as "hearts""#, value))
}

fn totals(value: &Value) -> Result<RangeInclusive<u8>, String> {
    let text = typed(value);
    let (low, high) = text.split_once(['-', '–']).unwrap_or((&text, &text));
    match (low.trim().parse(), high.trim().parse()) {
        (Ok(low), Ok(high)) if low <= high => Ok(low..=high),
        _ => Err(expected(r#"a total such as 21, or a range such as "14-20""#, value)),
    }
}

/// Words for people, on one line.
fn text(value: &Value, longest: usize) -> Result<String, String> {
    let text = typed(value);
    // The marks that turn the direction of text would garble whatever is printed after them.
    let is_hidden = |it: char| {
        it.is_control() || matches!(it, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let fits = (1..=longest).contains(&text.chars().count()) && !text.contains(is_hidden);
    if fits && (value.is_string() || value.is_number()) {
        Ok(text)
    } else {
        Err(expected(&format!("one line of 1 to {longest} characters"), value))
    }
}

/// Text such as `6 7 8` or `6-7-8`, as a list.
fn listed(value: &Value) -> Value {
    let words = |text: &str| text.split([' ', ',', '-']).filter(|it| !it.is_empty()).collect();
    value.as_str().map_or_else(|| value.clone(), words)
}

/// A list, or its only item.
fn list<T>(
    value: &Value,
    most: usize,
    item: impl Fn(&Value) -> Result<T, String>,
) -> Result<Vec<T>, String> {
    let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    if !(1..=most).contains(&items.len()) {
        return Err(format!("must be a list of 1 to {most}, not of {}", items.len()));
    }
    items.iter().map(item).collect()
}

/// The fields of a table, in any letter case and with any joiner.
struct Fields<'a>(Vec<(String, &'a Value)>);

impl<'a> Fields<'a> {
    fn of(value: &'a Value, known: &[&str]) -> Result<Fields<'a>, String> {
        let all = known.join(", ");
        let table = value
            .as_object()
            .ok_or_else(|| format!("it {}", expected(&format!("a table of {all}"), value)))?;
        let mut fields = Vec::new();
        for (written, value) in table {
            let name = folded(written, "_").replace("color", "colour");
            if fields.iter().any(|(earlier, _)| *earlier == name) {
                return Err(format!("{name} is given twice"));
            }
            if !known.contains(&&*name) {
                return Err(match closest(&name, known.iter().copied()) {
                    Some(meant) => format!("{} is unknown; did you mean {meant}?", quoted(written)),
                    None => format!("{} is not one of {all}", quoted(written)),
                });
            }
            fields.push((name, value));
        }
        Ok(Fields(fields))
    }

    fn read<T>(
        &self,
        name: &str,
        read: impl FnOnce(&Value) -> Result<T, String>,
    ) -> Result<Option<T>, String> {
        let found = self.0.iter().find(|(given, _)| given == name);
        found.map(|(_, value)| read(value).map_err(|fault| format!("{name} {fault}"))).transpose()
    }

    fn need<T>(
        &self,
        name: &str,
        read: impl FnOnce(&Value) -> Result<T, String>,
    ) -> Result<T, String> {
        self.read(name, read)?.ok_or_else(|| format!("{name} is missing"))
    }
}
