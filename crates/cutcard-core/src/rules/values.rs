//! The types that a rule can have, and how each is read from a file or a command line.

use std::fmt::Display;
use std::ops::RangeInclusive;

use serde::Serialize;
use serde_json::Value;

use crate::chips::Chips;
use crate::money::{Money, Ratio};
use crate::text::{expected, flag, folded, typed};

/// The control that edits a rule.
#[derive(Debug, Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Kind {
    Choice,
    Flag,
    Figure,
    Text,
    List,
}

pub(super) trait RuleValue: Sized {
    const KIND: Kind;

    /// A fault is worded to follow the rule's key.
    fn read(value: &Value) -> Result<Self, String>;

    /// Every value with its label, where there are few enough to list.
    fn options(_: Option<RangeInclusive<Self>>) -> Vec<(Value, String)> {
        Vec::new()
    }
}

/// A rule that is one of a few words, each with its label.
pub(super) trait Choice: Copy + 'static {
    const WORDS: &[(&str, &str, Self)];
}

impl<T: Choice> RuleValue for T {
    const KIND: Kind = Kind::Choice;

    fn read(value: &Value) -> Result<T, String> {
        let word = folded(&typed(value), "-");
        let found = T::WORDS.iter().find(|(known, ..)| *known == word);
        found.map(|(.., choice)| *choice).ok_or_else(|| {
            let words = Vec::from_iter(T::WORDS.iter().map(|(known, ..)| *known));
            expected(&format!("one of {}", words.join(", ")), value)
        })
    }

    fn options(_: Option<RangeInclusive<T>>) -> Vec<(Value, String)> {
        T::WORDS.iter().map(|&(word, label, _)| (word.into(), label.into())).collect()
    }
}

impl RuleValue for u8 {
    const KIND: Kind = Kind::Choice;

    fn read(value: &Value) -> Result<u8, String> {
        typed(value).parse().map_err(|_| expected("a small whole number", value))
    }

    fn options(range: Option<RangeInclusive<u8>>) -> Vec<(Value, String)> {
        range.into_iter().flatten().map(|count| (count.into(), count.to_string())).collect()
    }
}

impl RuleValue for bool {
    const KIND: Kind = Kind::Flag;

    fn read(value: &Value) -> Result<bool, String> {
        flag(value)
    }

    fn options(_: Option<RangeInclusive<bool>>) -> Vec<(Value, String)> {
        vec![(true.into(), "Yes".into()), (false.into(), "No".into())]
    }
}

impl RuleValue for f64 {
    const KIND: Kind = Kind::Figure;

    fn read(value: &Value) -> Result<f64, String> {
        let text = typed(value);
        let read = match text.strip_suffix('%') {
            Some(percent) => percent.trim().parse().map(|percent: f64| percent / 100.0),
            None => text.parse(),
        };
        read.map_err(|_| expected("a share such as 0.75", value))
    }
}

impl RuleValue for Ratio {
    const KIND: Kind = Kind::Text;

    fn read(value: &Value) -> Result<Ratio, String> {
        let wanted = "a ratio of numbers from 1 to 100, such as 3:2";
        typed(value).parse().map_err(|_| expected(wanted, value))
    }
}

impl RuleValue for Money {
    const KIND: Kind = Kind::Figure;

    /// Goes by the digits as written, so that an unquoted 2.5 is exact and 2.505 is refused.
    fn read(value: &Value) -> Result<Money, String> {
        typed(value).parse().map_err(|fault| format!("must be an amount: {fault}"))
    }
}

impl RuleValue for Chips {
    const KIND: Kind = Kind::List;

    fn read(value: &Value) -> Result<Chips, String> {
        let list = value.as_array().ok_or_else(|| expected("a list such as [1, 5, 25]", value))?;
        let denominations = list.iter().map(Money::read).collect::<Result<Vec<_>, _>>()?;
        Chips::try_from(denominations).map_err(|fault| format!("are not usable: {fault}"))
    }
}

/// What is wrong with a value that is out of its range.
pub(super) fn outside<T: PartialOrd + Display>(
    value: T,
    range: RangeInclusive<T>,
) -> Option<String> {
    let (low, high) = (range.start(), range.end());
    (!range.contains(&value)).then(|| format!("must be from {low} to {high}, not {value}"))
}
