//! Checking a table's record: an export with [`Verifier`], or any run of records with [`Links`]
//! and [`Replay`].
//!
//! None of it trusts the code that runs the tables. It follows the chain's hashes and signatures,
//! rebuilds every shoe from its seeds, and plays every command again on the bare engine.

pub mod export;
mod links;
mod receipts;
mod replay;
mod report;
#[cfg(test)]
mod tests;
mod verifier;

pub use links::Links;
pub use receipts::{BadReceipts, Evidence, PendingReceipts, Receipts};
pub use replay::{Effects, Replay, Seeds};
pub use report::{AuditReport, Finding, Totals, Verdict, require};
pub use verifier::{NotAnExport, Verifier};
