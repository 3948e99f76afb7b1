//! A casino's blackjack table, with no I/O: the time and the random numbers are handed in.
//!
//! A [`HouseTable`] takes an [`Input`] and gives a [`Step`]. All that the input caused is one
//! [`record::Entry`] in the table's signed hash chain, which [`verify`] checks offline.

mod bytes;
mod clock;
mod error;
pub mod fairness;
mod ids;
pub mod ledger;
mod limits;
mod profile;
pub mod record;
pub mod room;
mod table;
pub mod text;
pub mod verify;

pub use bytes::{Hash, Hex, Signature, sha256};
pub use clock::Millis;
pub use error::{Error, ErrorKind};
pub use ids::{PIT_BOSS, PlayerId, RoomCode, TableId};
pub use limits::{Limits, OwnLimits, PendingLimits};
pub use profile::{Profile, Session};
pub use record::Sight;
pub use table::*;
