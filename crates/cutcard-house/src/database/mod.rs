//! Reaching SQLite or PostgreSQL behind the same code, and copying a whole database.

mod backup;
mod connect;
mod copy;
mod error;
pub(crate) mod migrations;
pub(crate) mod postgres;
mod row;
mod sql;
pub(crate) mod sqlite;

pub use backup::BackupError;
pub(crate) use connect::Pools;
pub use connect::{Database, NotADatabase};
pub use copy::{Copied, CopyError};
pub use error::OpenError;
pub(crate) use error::{SqlError, with_timeout};
pub(crate) use row::{ENTRIES_AFTER, ENTRIES_BEFORE, Row, Value, params, to_json};
pub(crate) use sql::{Pool, Transaction};
