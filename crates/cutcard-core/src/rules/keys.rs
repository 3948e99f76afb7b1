//! Setting a rule by its key, from a value as a file or a command line gives it.

use serde_json::Value;

use super::choices::Choice;
use super::draft::RulesDraft;
use super::faults::RuleFault;
use crate::chips::Chips;
use crate::money::{Money, Ratio};
use crate::text::{closest, folded, quoted};

type Setter = fn(&mut RulesDraft, &Value) -> Result<(), String>;

macro_rules! setters {
    ($($key:ident: $read:expr,)+) => {
        &[$((stringify!($key), |draft, value| $read(value).map(|read| draft.$key = read)),)+]
    };
}

const SETTERS: &[(&str, Setter)] = setters! {
    decks: count,
    shuffle: choice,
    penetration: share,
    burn: count,
    soft17: choice,
    natural: ratio,
    hole_card: choice,
    dealer_natural_takes: choice,
    double: choice,
    das: flag,
    double_any_cards: flag,
    double_for_less: flag,
    split: choice,
    max_hands: count,
    resplit_aces: flag,
    hit_split_aces: flag,
    surrender: choice,
    insurance: flag,
    min_bet: money,
    max_bet: money,
    min_side_bet: money,
    max_side_bet: money,
    chips: chips,
    perfect_pairs: pay_table,
    twenty_one_three: pay_table,
};

impl super::Rules {
    /// Whether this release has a rule by exactly this key.
    pub fn has_key(key: &str) -> bool {
        SETTERS.iter().any(|(known, _)| *known == key)
    }
}

impl RulesDraft {
    pub(super) fn set(&mut self, key: &str, value: &Value) -> Result<(), RuleFault> {
        let name = folded(key, "_");
        match SETTERS.iter().find(|(known, _)| *known == name) {
            Some((known, set)) => set(self, value).map_err(|fault| RuleFault::new(*known, fault)),
            None => {
                let fault = match closest(&name, SETTERS.iter().map(|(known, _)| *known)) {
                    Some(meant) => format!("is not a rule; did you mean {meant}?"),
                    None => "is not a rule".to_owned(),
                };
                Err(RuleFault::new(quoted(key), fault))
            }
        }
    }
}

/// A value as it was typed, whether or not it came in quotes.
fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), |text| text.trim().to_owned())
}

fn expected(what: &str, value: &Value) -> String {
    format!("must be {what}, not {}", quoted(&text(value)))
}

fn count(value: &Value) -> Result<u8, String> {
    text(value).parse().map_err(|_| expected("a small whole number", value))
}

fn share(value: &Value) -> Result<f64, String> {
    let typed = text(value);
    let read = match typed.strip_suffix('%') {
        Some(percent) => percent.trim().parse().map(|percent: f64| percent / 100.0),
        None => typed.parse(),
    };
    read.map_err(|_| expected("a share such as 0.75", value))
}

fn flag(value: &Value) -> Result<bool, String> {
    match text(value).to_lowercase().as_str() {
        "true" | "yes" | "on" => Ok(true),
        "false" | "no" | "off" => Ok(false),
        _ => Err(expected("true or false", value)),
    }
}

fn choice<T: Choice>(value: &Value) -> Result<T, String> {
    let word = folded(&text(value), "-");
    let found = T::WORDS.iter().find(|(known, _)| *known == word);
    found.map(|(_, choice)| *choice).ok_or_else(|| {
        let words: Vec<&str> = T::WORDS.iter().map(|(known, _)| *known).collect();
        expected(&format!("one of {}", words.join(", ")), value)
    })
}

fn ratio(value: &Value) -> Result<Ratio, String> {
    text(value)
        .parse()
        .map_err(|_| expected("a ratio of numbers from 1 to 100, such as 3:2", value))
}

/// Goes by the digits as written, so that an unquoted 2.5 is exact and 2.505 is refused.
fn money(value: &Value) -> Result<Money, String> {
    text(value).parse().map_err(|fault| format!("must be an amount: {fault}"))
}

fn chips(value: &Value) -> Result<Chips, String> {
    let list = value.as_array().ok_or_else(|| expected("a list such as [1, 5, 25]", value))?;
    let denominations = list.iter().map(money).collect::<Result<Vec<_>, _>>()?;
    Chips::try_from(denominations).map_err(|fault| format!("are not usable: {fault}"))
}

fn pay_table<const LINES: usize>(value: &Value) -> Result<Option<[u32; LINES]>, String> {
    if flag(value) == Ok(false) {
        return Ok(None);
    }
    let odds = value.as_array().and_then(|list| {
        let odds: Option<Vec<u32>> = list.iter().map(|odds| text(odds).parse().ok()).collect();
        odds?.try_into().ok()
    });
    odds.map(Some).ok_or_else(|| expected(&format!("false or a list of {LINES} whole odds"), value))
}
