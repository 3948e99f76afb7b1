//! Running tables: one task each, with a bounded inbox and a feed of updates.

mod bots;
mod feed;
mod handle;
mod history;
mod practice_log;
mod rate_limit;
mod requests;
mod runner;

pub(crate) use bots::check_plan;
pub use feed::Subscription;
pub use handle::TableHandle;
pub use practice_log::{Decision, PracticeOrder};
pub(crate) use runner::Runner;
