//! The names of players and tables.

use std::fmt;
use std::str::FromStr;

use cutcard_core::serde_as_text;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa::openapi::{RefOr, Schema};

use crate::bytes::Hex;
use crate::error::Error;

/// A player's number, which is public. It is that of the house record which admitted them.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, ToSchema,
)]
pub struct PlayerId(pub i64);

/// The pit boss's number among tokens and commands.
pub const PIT_BOSS: PlayerId = PlayerId(0);

impl fmt::Display for PlayerId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A table's name in a route or a record.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, derive_more::Display)]
pub enum TableId {
    /// A table of the house, numbered from 1 in the order of opening.
    House(i64),
    /// A practice table, which only those who are told its id can find.
    #[display("p{_0}")]
    Practice(Hex<16>),
}

impl TableId {
    /// The table's number in the database, where a practice table has none.
    pub fn number(self) -> Result<i64, Error> {
        match self {
            TableId::House(number) => Ok(number),
            TableId::Practice(_) => Err(Error::conflict(
                "practice_table",
                "the house keeps no record of a practice table",
            )),
        }
    }
}

impl FromStr for TableId {
    type Err = Error;

    fn from_str(text: &str) -> Result<TableId, Error> {
        let id = match text.strip_prefix('p') {
            Some(secret) => secret.parse().ok().map(TableId::Practice),
            None => text.parse().ok().filter(|&number| number > 0).map(TableId::House),
        };
        id.ok_or_else(Error::no_such_table)
    }
}

serde_as_text!(TableId);

impl utoipa::PartialSchema for TableId {
    fn schema() -> RefOr<Schema> {
        String::schema()
    }
}

impl ToSchema for TableId {}
