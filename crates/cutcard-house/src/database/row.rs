//! Values on their way into either database, and out of it.

use std::time::Duration;

use cutcard_core::Money;
use cutcard_table::record::{Head, Sealed};
use cutcard_table::{Error, Hex, Millis, PlayerId};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// A value for a `?`.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Param<'a> {
    Int(Option<i64>),
    Text(Option<&'a str>),
    Bytes(Option<&'a [u8]>),
}

macro_rules! params_from {
    ($($type:ty => |$value:ident| $param:expr;)+) => {$(
        impl<'a> From<$type> for Param<'a> {
            fn from($value: $type) -> Param<'a> {
                $param
            }
        }
    )+};
}

params_from! {
    i64 => |number| Param::Int(Some(number));
    Option<i64> => |number| Param::Int(number);
    u64 => |number| Param::Int(Some(number.try_into().unwrap_or(i64::MAX)));
    bool => |holds| Param::Int(Some(holds.into()));
    &'a str => |text| Param::Text(Some(text));
    &'a String => |text| Param::Text(Some(text));
    Option<&'a str> => |text| Param::Text(text);
    PlayerId => |player| Param::Int(Some(player.0));
    Millis => |time| Param::Int(Some(time.0));
    Duration => |span| Param::Int(Some(span.as_millis().try_into().unwrap_or(i64::MAX)));
    Money => |amount| Param::Int(Some(amount.cents()));
}

impl<'a, const N: usize> From<&'a Hex<N>> for Param<'a> {
    fn from(bytes: &'a Hex<N>) -> Param<'a> {
        Param::Bytes(Some(&bytes.0))
    }
}

/// An array of [`Param`]s.
macro_rules! params {
    ($($value:expr),* $(,)?) => { [$($crate::database::Param::from($value)),*] };
}
pub(crate) use params;

/// The text for a column of JSON, which [`Row::json`] reads.
pub(crate) fn to_json(value: &impl Serialize) -> Result<String, Error> {
    serde_json::to_string(value).map_err(Error::unavailable)
}

/// A value that was read.
pub(super) enum Cell {
    Null,
    Int(i64),
    Real(f64),
    Text(String),
    Bytes(Vec<u8>),
}

impl From<&Param<'_>> for Cell {
    fn from(param: &Param) -> Cell {
        let cell = match *param {
            Param::Int(number) => number.map(Cell::Int),
            Param::Text(text) => text.map(|text| Cell::Text(text.to_owned())),
            Param::Bytes(bytes) => bytes.map(|bytes| Cell::Bytes(bytes.to_vec())),
        };
        cell.unwrap_or(Cell::Null)
    }
}

/// No column of the schema holds a real number: only sums do.
impl<'a> From<&'a Cell> for Param<'a> {
    fn from(cell: &'a Cell) -> Param<'a> {
        match cell {
            Cell::Null | Cell::Real(_) => Param::Int(None),
            Cell::Int(number) => Param::Int(Some(*number)),
            Cell::Text(text) => Param::Text(Some(text)),
            Cell::Bytes(bytes) => Param::Bytes(Some(bytes)),
        }
    }
}

/// What a [`Cell`] can be read as.
pub(crate) trait FromRow<'r>: Sized {
    /// `None` if the column holds something else.
    fn read(row: &'r Row, column: usize) -> Option<Self>;
}

macro_rules! from_row {
    ($($type:ty: $cell:pat => $value:expr;)+) => {$(
        impl<'r> FromRow<'r> for $type {
            fn read(row: &'r Row, column: usize) -> Option<Self> {
                if let $cell = row.0.get(column)? { Some($value) } else { None }
            }
        }
    )+};
}

from_row! {
    i64: Cell::Int(number) => *number;
    f64: Cell::Real(number) => *number;
    &'r str: Cell::Text(text) => text;
    String: Cell::Text(text) => text.clone();
    &'r [u8]: Cell::Bytes(bytes) => bytes;
}

impl<'r, T: FromRow<'r>> FromRow<'r> for Option<T> {
    fn read(row: &'r Row, column: usize) -> Option<Self> {
        match row.0.get(column)? {
            Cell::Null => Some(None),
            _ => T::read(row, column).map(Some),
        }
    }
}

/// The entries of a chain after an event's number, up to a limit. [`Row::sealed`] reads one.
pub(crate) const ENTRIES_AFTER: &str = "SELECT seq, body, hash, signature FROM entries WHERE chain = ? AND seq > ? ORDER BY seq LIMIT ?";
/// The same from before a number, the latest first.
pub(crate) const ENTRIES_BEFORE: &str = "SELECT seq, body, hash, signature FROM entries WHERE chain = ? AND seq < ? ORDER BY seq DESC LIMIT ?";

pub(crate) struct Row(pub(super) Vec<Cell>);

impl Row {
    /// Reads the columns `seq`, `body`, `hash` and `signature`.
    pub(crate) fn sealed(&self) -> Result<Sealed, Error> {
        Ok(Sealed {
            body: self.get(1)?,
            head: Head { seq: self.count(0)?, hash: self.hex(2)?, signature: self.hex(3)? },
        })
    }

    pub(crate) fn get<'r, T: FromRow<'r>>(&'r self, column: usize) -> Result<T, Error> {
        T::read(self, column).ok_or_else(|| {
            Error::damaged(format_args!("column {column} of a row holds the wrong kind of value"))
        })
    }

    pub(crate) fn count(&self, column: usize) -> Result<u64, Error> {
        self.get::<i64>(column)?.try_into().map_err(Error::damaged)
    }

    pub(crate) fn money(&self, column: usize) -> Result<Money, Error> {
        self.get(column).map(Money::from_cents)
    }

    pub(crate) fn hex<const N: usize>(&self, column: usize) -> Result<Hex<N>, Error> {
        self.get::<&[u8]>(column)?.try_into().map(Hex).map_err(Error::damaged)
    }

    pub(crate) fn json<T: DeserializeOwned>(&self, column: usize) -> Result<T, Error> {
        serde_json::from_str(self.get(column)?).map_err(Error::damaged)
    }
}
