//! How a record names the line that a side bet was paid for.

use std::fmt;
use std::str::FromStr;

use super::{Definition, Name, SideBet};
use crate::text::{quoted, serde_as_text};

/// A line of a side bet. It is written as its key, which for a user's own bet is `line_1` and so on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct WinningLine {
    /// The bet's place in the catalogue, if it is there.
    built_in: Option<u8>,
    place: u8,
}

impl WinningLine {
    pub(crate) fn new(bet: SideBet, place: usize) -> WinningLine {
        let built_in = if let Name::BuiltIn(bet) = bet.0 { Some(bet) } else { None };
        WinningLine { built_in, place: place as u8 }
    }

    pub(super) fn own(place: usize) -> WinningLine {
        WinningLine { built_in: None, place: place as u8 }
    }

    /// Its place among the bet's lines, from 0.
    pub fn place(self) -> usize {
        self.place.into()
    }
}

impl fmt::Display for WinningLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.built_in.and_then(|bet| SideBet(Name::BuiltIn(bet)).usual()) {
            Some(bet) => f.write_str(&bet.lines[self.place()].key),
            None => write!(f, "line_{}", self.place + 1),
        }
    }
}

impl FromStr for WinningLine {
    type Err = String;

    fn from_str(key: &str) -> Result<WinningLine, String> {
        let built_in = SideBet::built_in().find_map(|bet| {
            let place = bet.usual()?.lines.iter().position(|line| line.key == key)?;
            Some(WinningLine::new(bet, place))
        });
        let own =
            || (0..Definition::MOST_LINES).map(WinningLine::own).find(|it| it.to_string() == key);
        built_in.or_else(own).ok_or_else(|| format!("no side bet has the line {}", quoted(key)))
    }
}

serde_as_text!(WinningLine);
