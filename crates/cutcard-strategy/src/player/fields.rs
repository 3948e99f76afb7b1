//! The values of a player file that may be written in more than one way.

use std::collections::BTreeMap;
use std::fmt;

use cutcard_core::Money;
use serde::de::value::StringDeserializer;
use serde::de::{DeserializeOwned, Error, Visitor};
use serde::{Deserialize, Deserializer};

use crate::chart::read::label;
use crate::file::{folded, quote};
use crate::{Count, Deviation, Ramp, SideBet, Trigger, value_symbol};

/// One of an enum's words, in any letter case and with any joiner.
pub(super) fn word<'de, D, T>(deserializer: D) -> Result<Option<T>, D::Error>
where
    D: Deserializer<'de>,
    T: DeserializeOwned,
{
    let Some(text) = Option::<String>::deserialize(deserializer)? else { return Ok(None) };
    let word = quote(text.trim()).to_lowercase().replace(['_', ' '], "-");
    T::deserialize(StringDeserializer::new(word)).map(Some)
}

/// A name, ten tags with aces first, or a tag for each card by name.
impl<'de> Deserialize<'de> for Count {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Count, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged, expecting = "a count is a name, or ten tags from ace to ten")]
        enum Written {
            Name(String),
            List(Vec<f64>),
            ByCard(BTreeMap<String, f64>),
        }
        let tags = match Written::deserialize(deserializer)? {
            Written::Name(name) => return name.parse().map_err(Error::custom),
            Written::ByCard(tags) => tags_by_card(&tags).map_err(Error::custom)?,
            Written::List(tags) => <[f64; 10]>::try_from(&tags[..])
                .map_err(|_| Error::invalid_length(tags.len(), &"ten tags, from ace to ten"))?,
        };
        Count::from_tags(tags).map_err(Error::custom)
    }
}

/// Cards that are not named count 0.
fn tags_by_card(written: &BTreeMap<String, f64>) -> Result<[f64; 10], String> {
    let mut tags = [None; 10];
    for (name, &tag) in written {
        for value in label::upcards(name).ok_or(format!("\"{}\" is not a card", quote(name)))? {
            if tags[usize::from(value) - 1].replace(tag).is_some_and(|earlier| earlier != tag) {
                return Err(format!("{} has two different tags", value_symbol(value)));
            }
        }
    }
    Ok(tags.map(Option::unwrap_or_default))
}

/// A map from counts to units.
impl<'de> Deserialize<'de> for Ramp {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Ramp, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged)]
        enum Units {
            Number(f64),
            Text(String),
            Other(serde::de::IgnoredAny),
        }
        let line = |(count, units): (String, Units)| {
            let units = match units {
                Units::Number(units) => Some(units),
                Units::Text(text) => text.trim().parse().ok(),
                Units::Other(_) => None,
            };
            count.trim().parse::<i16>().ok().map(i32::from).zip(units).ok_or_else(|| {
                Error::custom(format!(
                    "\"{}\" is not a count with its units, like 2 = 4; other keys go above [bets]",
                    quote(&count)
                ))
            })
        };
        let lines = BTreeMap::<String, Units>::deserialize(deserializer)?.into_iter().map(line);
        Ramp::new(lines.collect::<Result<Vec<_>, D::Error>>()?).map_err(Error::custom)
    }
}

/// A stake, or a stake and the count from which it is made.
impl<'de> Deserialize<'de> for SideBet {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<SideBet, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged, deny_unknown_fields)]
        #[serde(expecting = "a side bet is an amount, or like { stake = 5, at = 3 }")]
        enum Written {
            Stake(Money),
            ByCount { stake: Money, at: Option<i16> },
        }
        Ok(match Written::deserialize(deserializer)? {
            Written::ByCount { stake, at: Some(at) } => {
                SideBet { stake, when: Trigger::At(at.into()) }
            }
            Written::Stake(stake) | Written::ByCount { stake, .. } => {
                SideBet { stake, when: Trigger::Always }
            }
        })
    }
}

/// An entry in the list of deviations.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Listed {
    One(Deviation),
    Illustrious18,
    Fab4,
}

impl<'de> Deserialize<'de> for Listed {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Listed, D::Error> {
        deserializer.deserialize_str(ListedVisitor)
    }
}

/// An error raised inside a visitor is given the entry's own line.
struct ListedVisitor;

impl Visitor<'_> for ListedVisitor {
    type Value = Listed;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a deviation such as \"16 v T stand at 0\"")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Listed, E> {
        match folded(text).as_str() {
            "illustrious18" | "i18" => Ok(Listed::Illustrious18),
            "fab4" | "fabfour" => Ok(Listed::Fab4),
            _ => text.parse().map(Listed::One).map_err(Error::custom),
        }
    }
}

/// Whether aces are counted on the side, or what each is worth.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(untagged, expecting = "ace_side_count is true, false, or the points for each surplus ace")]
pub(super) enum SideCount {
    Usual(bool),
    Points(i8),
}
