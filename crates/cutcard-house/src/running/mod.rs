//! Running tables: one task each, with a bounded inbox and a feed of updates.

mod bots;
mod churn;
mod feed;
mod handle;
mod notebook;
mod obeying;
mod past;
mod runner;
mod snapshot;

pub use feed::{Subscription, Update};
pub use handle::TableHandle;
pub use notebook::{Decision, PracticeOrder};
pub(crate) use runner::Runner;
