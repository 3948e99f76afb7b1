//! What is particular to SQLite.

mod lent;
mod pool;
mod queries;

pub(super) use lent::Lent;
pub(super) use pool::{Pool, connect};
pub(super) use queries::read;
