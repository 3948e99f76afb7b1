//! What is particular to PostgreSQL.

mod address;
mod pools;
mod queries;

pub(super) use address::options;
pub(super) use pools::connect;
pub(super) use queries::{all, for_rows, read, script};
