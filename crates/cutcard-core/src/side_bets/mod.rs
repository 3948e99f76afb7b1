//! Side bets. They are data: `catalogue.toml` defines them all, and no code knows one by name.

mod definition;
mod odds;

use std::collections::BTreeMap;
use std::ops::Deref;
use std::str::FromStr;
use std::sync::LazyLock;

use derive_more::{Debug, Display};
use serde::de::{Deserialize, Deserializer, Error};
use serde::{Serialize, Serializer};

use crate::text::{quoted, serde_as_text};
pub use definition::{Definition, Line, LooksAt};
pub use odds::Odds;

static CATALOGUE: LazyLock<Vec<Definition>> = LazyLock::new(|| {
    Definition::read_all(include_str!("catalogue.toml")).expect("the catalogue is in the form")
});

/// One of the side bets. It reads as its [`Definition`], and is written as its key.
///
/// ```
/// use cutcard_core::{Card, SideBet};
///
/// let bet: SideBet = "twenty_one_three".parse()?;
/// let line = bet.line(&Card::parse_many("QH KH AH")?, || false);
/// assert_eq!(line.map(|line| bet.lines[line].name.as_str()), Some("a straight flush"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug, Display)]
#[debug("{self}")]
#[display("{}", self.key())]
pub struct SideBet(u8);

impl SideBet {
    /// The most that a table offers, and so the most that a seat can make.
    pub const MOST: usize = 4;

    /// Every side bet.
    pub fn all() -> impl Iterator<Item = SideBet> + Clone {
        (0..CATALOGUE.len() as u8).map(SideBet)
    }

    /// Its name in rules, commands and records.
    pub fn key(self) -> &'static str {
        &CATALOGUE[usize::from(self.0)].key
    }

    /// Something about each bet, for JSON. A bet that the default rules offer is always there, as
    /// `null` if need be. Any other is left out, so that a new bet changes nothing that is stored.
    pub fn keyed<T>(about: impl Fn(SideBet) -> Option<T>) -> BTreeMap<SideBet, Option<T>> {
        let entries = SideBet::all().map(|bet| (bet, about(bet)));
        entries.filter(|(bet, entry)| bet.by_default || entry.is_some()).collect()
    }
}

impl Deref for SideBet {
    type Target = Definition;

    fn deref(&self) -> &Definition {
        &CATALOGUE[usize::from(self.0)]
    }
}

impl FromStr for SideBet {
    type Err = String;

    fn from_str(key: &str) -> Result<SideBet, String> {
        let found = SideBet::all().find(|bet| bet.key == key);
        found.ok_or_else(|| format!("{} is not a side bet", quoted(key)))
    }
}

serde_as_text!(SideBet);

/// The line for which a side bet was paid. It reads as a [`Line`], and is written as its key.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct WinningLine(SideBet, u8);

impl WinningLine {
    pub(crate) fn new(bet: SideBet, place: usize) -> WinningLine {
        WinningLine(bet, place as u8)
    }

    pub(crate) fn all() -> impl Iterator<Item = WinningLine> {
        SideBet::all().flat_map(|bet| (0..bet.lines.len()).map(move |at| WinningLine::new(bet, at)))
    }
}

impl Deref for WinningLine {
    type Target = Line;

    fn deref(&self) -> &Line {
        &self.0.lines[usize::from(self.1)]
    }
}

impl Serialize for WinningLine {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.key.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for WinningLine {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<WinningLine, D::Error> {
        let key = String::deserialize(deserializer)?;
        let found = WinningLine::all().find(|line| line.key == key);
        found.ok_or_else(|| Error::custom("no side bet has such a line"))
    }
}
