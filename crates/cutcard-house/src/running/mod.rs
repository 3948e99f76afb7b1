//! Running tables: one task each, with a bounded inbox and a feed of updates.

mod feed;
mod handle;
mod history;
mod practice_record;
mod rate_limit;
mod requests;
mod room;
mod runner;

pub use feed::Subscription;
pub use handle::TableHandle;
pub(crate) use runner::Runner;
