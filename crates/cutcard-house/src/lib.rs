//! A blackjack house: running tables, the ledger, the audit trail and fair shuffles.
//!
//! A [`House`] keeps everything in SQLite or PostgreSQL. Each table is one task around a pure
//! state machine. Whatever a command or a timer causes is one [`record::Entry`] in the table's
//! hash chain, stored together with its ledger transfers before anyone hears of it.

pub mod audit;
pub mod books;
mod bytes;
mod clock;
mod error;
pub mod fairness;
mod house;
mod ids;
pub mod ledger;
pub mod record;
mod running;
mod store;
pub mod table;
mod text;

pub use bytes::{Hash, Hex, Signature};
pub use clock::Millis;
pub use error::{Error, ErrorKind};
pub use house::{Caller, Credentials, House, Opener, Player, Profile, Session, Setup};
pub use ids::{PlayerId, TableId};
pub use running::{Decision, PracticeOrder, Subscription, TableHandle, Update};
pub use store::{BackupError, Copied, CopyError, Database, Node, NotADatabase, OpenError};
