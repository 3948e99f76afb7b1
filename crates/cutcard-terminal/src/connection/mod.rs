//! Reaching a house: its address, its routes and its events, and the tokens that let one back in.

mod address;
mod client;
mod feed;
mod keyring;

pub use address::Address;
pub(super) use client::{Client, Rejection};
pub(super) use feed::{Signal, follow};
pub use keyring::Keyring;
