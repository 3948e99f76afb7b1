//! What is particular to PostgreSQL.

mod address;
mod pools;
mod queries;

pub(super) use address::options;
pub(super) use pools::connect;
pub(super) use queries::{all, for_rows, read, script};

/// The database's time in milliseconds.
macro_rules! now {
    () => {
        "CAST(EXTRACT(EPOCH FROM clock_timestamp()) * 1000 AS BIGINT)"
    };
}
pub(crate) use now;

pub(crate) const LIVE_LEASES: &str =
    concat!("SELECT id, expires FROM nodes WHERE expires >= ", now!());
