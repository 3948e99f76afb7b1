//! What stands between a request and its handler.

mod capacity;
mod client;
mod codes;
mod cors;
pub(crate) mod hosts;
mod lanes;
mod origin;
mod rates;
mod shares;
mod uploads;

pub(crate) use capacity::Capacity;
pub(crate) use client::{Client, Connection, household};
pub(crate) use codes::KnownCodes;
pub(crate) use origin::{is_from_another_site, is_from_this_machine, known_sites_only};
pub(crate) use rates::Rates;
pub(crate) use shares::{Place, lock};
