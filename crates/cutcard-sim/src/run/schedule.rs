//! How a run is cut into pieces, which threads and shards share out.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::SimError;
use crate::error::require;

const LARGEST_PIECE: u64 = 1 << 23;

/// Some rounds to play, on shoes that no other piece uses.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Piece {
    pub(crate) number: u64,
    pub(crate) rounds: u64,
}

impl Piece {
    /// Pieces that start small, for short runs and early answers, and grow to save overhead.
    pub(crate) fn growing(rounds: u64) -> impl Iterator<Item = Piece> {
        Piece::cut(rounds, |number| (1 << (17 + (number / 4).min(16))).min(LARGEST_PIECE))
    }

    /// Enough pieces for their scatter to give a standard error, even in a long run that ends early.
    pub(crate) fn many(rounds: u64) -> impl Iterator<Item = Piece> {
        let largest = rounds.div_ceil(256).clamp(1 << 10, LARGEST_PIECE);
        Piece::cut(rounds, move |number| largest.min(1 << (16 + (number / 32).min(16))))
    }

    fn cut(rounds: u64, size: impl Fn(u64) -> u64) -> impl Iterator<Item = Piece> {
        (0..).scan(rounds, move |left, number| {
            let rounds = size(number).min(*left);
            *left -= rounds;
            (rounds > 0).then_some(Piece { number, rounds })
        })
    }

    /// The number of one of the piece's blocks of shoes.
    pub(crate) fn block(self, ordinal: u32) -> u64 {
        self.number << 32 | u64::from(ordinal)
    }
}

/// One of several equal shares of a run, written `2/8`. All of them, merged, are the whole run.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    number: u32,
    of: u32,
}

impl Shard {
    /// The whole of a run.
    pub const WHOLE: Shard = Shard { number: 1, of: 1 };

    /// The fraction of the run that this is.
    pub(crate) fn share(self) -> f64 {
        1.0 / f64::from(self.of)
    }

    pub(crate) fn holds(self, piece: Piece) -> bool {
        piece.number % u64::from(self.of) == u64::from(self.number - 1)
    }

    /// Whether some piece belongs to both.
    pub(crate) fn overlaps(self, other: Shard) -> bool {
        let (mut divisor, mut rest) = (self.of, other.of);
        while rest > 0 {
            (divisor, rest) = (rest, divisor % rest);
        }
        self.number % divisor == other.number % divisor
    }
}

impl FromStr for Shard {
    type Err = SimError;

    fn from_str(text: &str) -> Result<Shard, SimError> {
        let (number, of) = text.split_once('/').unwrap_or_default();
        let [number, of] = [number, of].map(|part| part.trim().parse().unwrap_or(0));
        let sound = (1..=of).contains(&number) && of <= 100_000;
        require(sound, "a shard", "like 2/8: from 1/n to n/n, with n up to 100,000")?;
        Ok(Shard { number, of })
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.of)
    }
}

impl TryFrom<String> for Shard {
    type Error = SimError;

    fn try_from(text: String) -> Result<Shard, SimError> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> String {
        shard.to_string()
    }
}
