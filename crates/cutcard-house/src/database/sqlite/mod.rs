//! What is particular to SQLite.

mod connection;
mod pool;
mod queries;

pub(super) use connection::PooledConnection;
pub(crate) use pool::{Pool, connect};
pub(super) use queries::read;
