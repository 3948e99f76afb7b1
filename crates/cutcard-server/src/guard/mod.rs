//! What stands between a request and its handler.

mod capacity;
mod client;
mod lanes;
mod origin;
mod rates;
mod shares;
mod uploads;

pub(crate) use capacity::{Capacity, within_capacity};
pub(crate) use client::{Client, household};
pub(crate) use lanes::in_lanes;
pub(crate) use origin::{is_from_this_machine, same_site_only};
pub(crate) use rates::Rates;
pub(crate) use shares::Place;
