//! A house for one player, which answers the pages of the static site in place of a server.
//!
//! It has no I/O. The caller hands in the time and the random numbers, stores the [`Changes`] after
//! each request, and only then shows the answer. The lab needs no house: see [`cutcard_api::lab`].

mod house;
mod routes;
mod saved;
mod table;

pub use house::SoloHouse;
pub use saved::{Changes, Rows};
