//! The books: statistics, history, reports and players' own limits.
//!
//! Each finished round is added to running totals in the transaction that records it, so no read
//! here walks a table's history.

pub(crate) mod accounts;
mod allowance;
mod headroom;
mod posting;
mod reconciliation;
mod report;
mod rounds;
mod rows;
mod statement;
mod statistics;
mod takings;
mod tally;

use std::time::Duration;

use cutcard_table::Millis;

use crate::database::{Database, OpenError, Pool};
pub use allowance::Allowance;
pub(crate) use allowance::own_limits;
pub(crate) use headroom::{Guard, Headroom};
pub(crate) use posting::post;
pub(crate) use reconciliation::Reconciliation;
pub use report::{Expectation, Figures, Grouping, HouseReport, ReportRequest, ReportRow};
pub use rounds::{Round, RoundSeat, RoundSummary, Rounds};
pub use statement::{Statement, StatementLine};
pub use statistics::{BankrollPoint, Record, Statistics};
pub use tally::Tally;

/// Totals are kept by the half-hour,
const SLOT: Duration = Duration::from_secs(30 * 60);
/// and takings by the quarter, so that a day starts on time in every zone. In milliseconds.
const QUARTER: i64 = 15 * 60 * 1000;

/// The number of the half-hour that holds this moment.
fn slot_of(at: Millis) -> i64 {
    at.0.div_euclid(SLOT.as_millis() as i64)
}

/// The number of the quarter of an hour that holds this moment.
fn quarter_of(at: Millis) -> i64 {
    at.0.div_euclid(QUARTER)
}

/// A house's books, for reading.
#[derive(Clone)]
pub struct Books {
    pub(crate) readers: Pool,
}

impl Books {
    /// Opens a house's books, whether or not a server is running on its database.
    pub async fn open(database: &Database) -> Result<Books, OpenError> {
        Ok(Books { readers: database.visit().await?.readers })
    }
}
