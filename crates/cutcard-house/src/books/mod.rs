//! The books: statistics, history, reports and players' own limits.
//!
//! Each finished round is added to running totals in the transaction that records it, so no read
//! here walks a table's history.

pub(crate) mod accounts;
mod allowance;
mod headroom;
mod periods;
mod posting;
mod reading;
mod reconciliation;
mod report;
mod rounds;
mod rows;
mod statement;
mod statistics;
mod takings;
mod tally;

pub use allowance::Allowance;
pub(crate) use allowance::own_limits;
pub(crate) use headroom::{Guard, Headroom};
pub(crate) use posting::post;
pub use reading::Books;
pub(crate) use reconciliation::Reconciliation;
pub use report::{Expectation, Figures, Grouping, HouseReport, ReportRequest, ReportRow};
pub use rounds::{Round, RoundSeat, RoundSummary, Rounds};
pub use statement::{Statement, StatementLine};
pub use statistics::{BankrollPoint, Record, Statistics};
pub use tally::Tally;
