//! Auditing a whole database: every chain is replayed, and every other row held against them.

mod database;
mod house_chain;
mod reader;
mod rooms;
mod rows;
mod table_chain;
#[cfg(test)]
mod tests;

pub use database::audit;
