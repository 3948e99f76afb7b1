//! What is particular to PostgreSQL.

mod pools;
mod queries;

pub(super) use pools::connect;
pub(super) use queries::{all, for_rows, read, script};
