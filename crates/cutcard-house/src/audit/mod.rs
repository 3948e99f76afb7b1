//! Checking the house: a whole database with [`audit`], or one table's export with [`Verifier`].
//!
//! Neither trusts the code that runs the tables. They follow each chain's hashes and signatures,
//! rebuild every shoe from its seeds, and play every command again on the bare engine.

mod database;
mod export;
mod house_chain;
mod links;
mod reader;
mod receipts;
mod replay;
mod report;
mod rows;
mod table_chain;
mod verify;

pub use database::audit;
pub use receipts::{BadReceipts, Evidence, Receipts};
pub use report::{Finding, Report, Totals};
pub use verify::{NotAnExport, Verifier};

#[cfg(test)]
mod tests;
