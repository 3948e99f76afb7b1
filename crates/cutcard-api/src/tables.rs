//! The lobby, and watching a table.

use cutcard_lab::Odds;
use cutcard_table::Listing;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

/// The tables of a house.
#[derive(Serialize, ToSchema)]
pub struct Lobby {
    /// In the order of their opening.
    pub tables: Vec<LobbyTable>,
}

/// A table and its odds.
#[derive(Serialize, ToSchema)]
pub struct LobbyTable {
    /// The table.
    #[serde(flatten)]
    pub listing: Listing,
    /// The table's edges; `null` while they are being worked out.
    pub odds: Option<Odds>,
}

/// Where a page of events starts.
#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct After {
    /// The number of the last event that the caller has.
    #[serde(default)]
    pub after: u64,
}
