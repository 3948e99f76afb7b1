//! A blackjack house: running tables, their storage, the accounts, the books and the audit.
//!
//! A [`House`] keeps everything in SQLite or PostgreSQL. Each table is one task around the pure
//! state machine of [`cutcard_table`]. Whatever a command or a timer causes is one entry in the
//! table's hash chain, stored together with its ledger transfers before anyone hears of it.

mod audit;
pub mod books;
mod caller;
mod config;
mod database;
mod house;
mod running;
mod store;
mod system;

pub use audit::audit;
pub use caller::{AuthenticatedPlayer, Caller};
pub use config::HouseConfig;
pub use database::{BackupError, Copied, CopyError, Database, NotADatabase, OpenError};
pub use house::{Credentials, House, Opener};
pub use running::{Subscription, TableHandle};
pub use store::Node;
