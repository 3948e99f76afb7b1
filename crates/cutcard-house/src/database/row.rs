//! Values on their way into either database, and out of it.

use std::time::Duration;

use cutcard_core::Money;
use cutcard_table::record::{Head, Sealed};
use cutcard_table::{Error, Hex, Millis, PlayerId, RoomCode};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// A value for a `?`, or one that was read. A null has a type, as PostgreSQL needs to know it.
#[derive(Debug, Clone)]
pub(crate) enum Value {
    Int(Option<i64>),
    Real(Option<f64>),
    Text(Option<String>),
    Bytes(Option<Vec<u8>>),
}

macro_rules! params_from {
    ($($type:ty => |$value:ident| $param:expr;)+) => {$(
        impl From<$type> for Value {
            fn from($value: $type) -> Value {
                $param
            }
        }
    )+};
}

params_from! {
    i64 => |number| Value::Int(Some(number));
    Option<i64> => |number| Value::Int(number);
    u64 => |number| Value::Int(Some(number.try_into().unwrap_or(i64::MAX)));
    bool => |holds| Value::Int(Some(holds.into()));
    &str => |text| Value::Text(Some(text.to_owned()));
    &String => |text| Value::Text(Some(text.clone()));
    Option<&str> => |text| Value::Text(text.map(str::to_owned));
    PlayerId => |player| Value::Int(Some(player.0));
    RoomCode => |code| Value::Text(Some(code.to_string()));
    Option<RoomCode> => |code| Value::Text(code.map(|code| code.to_string()));
    Millis => |time| Value::Int(Some(time.0));
    Duration => |span| Value::Int(Some(span.as_millis().try_into().unwrap_or(i64::MAX)));
    Money => |amount| Value::Int(Some(amount.cents()));
}

impl<const N: usize> From<&Hex<N>> for Value {
    fn from(bytes: &Hex<N>) -> Value {
        Value::Bytes(Some(bytes.0.to_vec()))
    }
}

/// An array of [`Value`]s.
macro_rules! params {
    ($($value:expr),* $(,)?) => { [$($crate::database::Value::from($value)),*] };
}
pub(crate) use params;

/// The text for a column of JSON, which [`Row::json`] reads.
pub(crate) fn to_json(value: &impl Serialize) -> Result<String, Error> {
    serde_json::to_string(value).map_err(Error::unavailable)
}

/// What a [`Value`] can be read as.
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
    i64: Value::Int(Some(number)) => *number;
    f64: Value::Real(Some(number)) => *number;
    &'r str: Value::Text(Some(text)) => text;
    String: Value::Text(Some(text)) => text.clone();
    &'r [u8]: Value::Bytes(Some(bytes)) => bytes;
}

impl<'r, T: FromRow<'r>> FromRow<'r> for Option<T> {
    fn read(row: &'r Row, column: usize) -> Option<Self> {
        match row.0.get(column)? {
            Value::Int(None) | Value::Real(None) | Value::Text(None) | Value::Bytes(None) => {
                Some(None)
            }
            _ => T::read(row, column).map(Some),
        }
    }
}

/// The entries of a chain after an event's number, up to a limit. [`Row::sealed`] reads one.
pub(crate) const ENTRIES_AFTER: &str = "SELECT seq, body, hash, signature FROM entries WHERE chain = ? AND seq > ? ORDER BY seq LIMIT ?";
/// The same from before a number, the latest first.
pub(crate) const ENTRIES_BEFORE: &str = "SELECT seq, body, hash, signature FROM entries WHERE chain = ? AND seq < ? ORDER BY seq DESC LIMIT ?";

pub(crate) struct Row(pub(super) Vec<Value>);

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
