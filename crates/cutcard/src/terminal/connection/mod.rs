//! Reaching a house: its address, its routes and its events, and the tokens that let one back in.

mod address;
mod client;
mod feed;
mod keyring;
mod own_house;

pub(super) use address::Address;
pub(super) use client::{Client, Setback};
pub(super) use feed::{Signal, follow};
pub(super) use keyring::{Keyring, Pass};
pub(super) use own_house::OwnHouse;
