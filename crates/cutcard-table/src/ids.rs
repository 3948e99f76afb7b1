//! The names of players, tables and rooms.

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
    /// A table of a room. It is numbered like the house's, but only its whole id finds it.
    #[display("r{_0}-{_1}")]
    Room(i64, Hex<8>),
    /// A practice table, which only those who are told its id can find.
    #[display("p{_0}")]
    Practice(Hex<16>),
}

impl TableId {
    /// The table's number in the database, where a practice table has none.
    pub fn number(self) -> Result<i64, Error> {
        match self {
            TableId::House(number) | TableId::Room(number, _) => Ok(number),
            TableId::Practice(_) => Err(Error::conflict(
                "practice_table",
                "the house keeps no record of a practice table",
            )),
        }
    }

    /// Whether it is a room's table, whose chips are not money.
    pub fn is_in_a_room(self) -> bool {
        matches!(self, TableId::Room(..))
    }
}

impl FromStr for TableId {
    type Err = Error;

    fn from_str(text: &str) -> Result<TableId, Error> {
        let number = |digits: &str| digits.parse().ok().filter(|&number| number > 0);
        let id = match text.split_at_checked(1) {
            Some(("p", secret)) => secret.parse().ok().map(TableId::Practice),
            Some(("r", rest)) => rest.split_once('-').and_then(|(digits, secret)| {
                Some(TableId::Room(number(digits)?, secret.parse().ok()?))
            }),
            _ => number(text).map(TableId::House),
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

/// Consonants spell no words, and none of them can be taken for a digit.
const CODE_LETTERS: &[u8; 20] = b"BCDFGHJKLMNPQRSTVWXZ";

/// The eight letters that let someone into a room. They are read in any case, and with any spaces
/// or dashes among them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RoomCode([u8; 8]);

impl RoomCode {
    /// The code that these random bytes give.
    pub fn drawn_from(Hex(random): Hex<16>) -> RoomCode {
        let (number, base) = (u128::from_be_bytes(random), CODE_LETTERS.len() as u128);
        let letter = |place| CODE_LETTERS[(number / base.pow(place as u32) % base) as usize];
        RoomCode(std::array::from_fn(letter))
    }
}

impl fmt::Display for RoomCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(str::from_utf8(&self.0).map_err(|_| fmt::Error)?)
    }
}

impl FromStr for RoomCode {
    type Err = Error;

    fn from_str(text: &str) -> Result<RoomCode, Error> {
        let letters: String = text.chars().filter(|mark| mark.is_alphanumeric()).collect();
        let code = <[u8; 8]>::try_from(letters.to_ascii_uppercase().into_bytes()).ok();
        let code = code.filter(|code| code.iter().all(|letter| CODE_LETTERS.contains(letter)));
        code.map(RoomCode).ok_or_else(|| {
            Error::not_found("that is no room's code, which has eight letters and no vowels")
        })
    }
}

serde_as_text!(RoomCode);

impl utoipa::PartialSchema for RoomCode {
    fn schema() -> RefOr<Schema> {
        String::schema()
    }
}

impl ToSchema for RoomCode {}
