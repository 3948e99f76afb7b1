//! Side bets. They are data: `catalogue.toml` or a rules file defines each, and the engine knows
//! none by name.

mod condition;
mod definition;
mod key;
mod odds;
mod read;
mod winning_line;

use std::collections::BTreeMap;
use std::str::FromStr;
use std::sync::{Arc, LazyLock};

use derive_more::{Debug, Display};
use serde_json::Value;
use toml::Spanned;

use crate::text::serde_as_text;
pub use condition::Shown;
pub use definition::{Definition, Line, LooksAt};
use key::Key;
pub use odds::Odds;
pub(crate) use read::Fault;
pub use winning_line::WinningLine;

static CATALOGUE: LazyLock<Vec<(Key, Arc<Definition>)>> = LazyLock::new(|| {
    let bets: BTreeMap<Key, Spanned<Value>> =
        toml::from_str(include_str!("catalogue.toml")).expect("the catalogue is TOML");
    let mut bets = Vec::from_iter(bets);
    bets.sort_by_key(|(_, bet)| bet.span().start);
    let read = |key, bet| Arc::new(Definition::read(key, bet).expect("each bet is in the form"));
    bets.iter().map(|(key, bet)| (*key, read(*key, bet.get_ref()))).collect()
});

/// The name of a side bet, written as its key. [The rules](crate::RulesDraft::side_bets) define it.
///
/// ```
/// use cutcard_core::{Card, Rules, Shown, SideBet};
///
/// let bet = &Rules::default().side_bets[&"twenty_one_three".parse::<SideBet>()?];
/// let line = bet.line(Shown::cards(&Card::parse_many("QH KH AH")?), || false);
/// assert_eq!(line.map(|line| bet.lines[line].name.as_str()), Some("a straight flush"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug, Display)]
#[debug("{self}")]
#[display("{}", self.key())]
pub struct SideBet(Name);

/// The built-in bets come first, in the catalogue's order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Name {
    BuiltIn(u8),
    Own(Key),
}

impl SideBet {
    /// The most that a table offers, and so the most that a seat can make.
    pub const MOST: usize = 4;

    /// Every built-in side bet.
    pub fn built_in() -> impl Iterator<Item = SideBet> + Clone {
        (0..CATALOGUE.len() as u8).map(|place| SideBet(Name::BuiltIn(place)))
    }

    /// Those that the default rules offer.
    pub(crate) fn by_default() -> impl Iterator<Item = SideBet> {
        SideBet::built_in().take(2)
    }

    /// Its name in rules, commands and records.
    pub fn key(&self) -> &str {
        self.as_key().as_str()
    }

    pub(crate) fn as_key(&self) -> &Key {
        match &self.0 {
            Name::BuiltIn(place) => &CATALOGUE[usize::from(*place)].0,
            Name::Own(key) => key,
        }
    }

    /// Its definition at its usual odds, if it is built in.
    pub fn usual(self) -> Option<&'static Arc<Definition>> {
        match self.0 {
            Name::BuiltIn(place) => Some(&CATALOGUE[usize::from(place)].1),
            Name::Own(_) => None,
        }
    }

    /// Something about some bets, for JSON. A bet that the default rules offer is always there, as
    /// `null` if need be. Any other is left out, so that a new bet changes nothing that is stored.
    pub fn keyed<T>(about: impl IntoIterator<Item = (SideBet, T)>) -> BTreeMap<SideBet, Option<T>> {
        let given = about.into_iter().map(|(bet, entry)| (bet, Some(entry)));
        SideBet::by_default().map(|bet| (bet, None)).chain(given).collect()
    }
}

impl FromStr for SideBet {
    type Err = String;

    fn from_str(text: &str) -> Result<SideBet, String> {
        let key = text.parse()?;
        Ok(SideBet::built_in().find(|bet| *bet.as_key() == key).unwrap_or(SideBet(Name::Own(key))))
    }
}

serde_as_text!(SideBet);
