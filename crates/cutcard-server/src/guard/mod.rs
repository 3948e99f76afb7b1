//! What stands between a request and its handler.

mod capacity;
mod origin;
mod rates;

pub(crate) use capacity::{Capacity, Place, within_capacity};
pub(crate) use origin::same_site_only;
pub(crate) use rates::{Rates, household};
