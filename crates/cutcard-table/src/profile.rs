//! A player as the house describes them to a client.

use cutcard_core::Money;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::ids::{PlayerId, TableId};

/// A player and their money.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Profile {
    /// Their number.
    pub id: PlayerId,
    /// Their name.
    pub name: String,
    /// Their login, or `null` for a guest.
    pub login: Option<String>,
    /// What they hold away from the tables.
    pub balance: Money,
    /// Their chips and open stakes at the house's tables.
    pub at_tables: Money,
    /// The tables where that money is.
    pub tables: Vec<TableId>,
    /// Whether they are short enough for a top-up.
    pub can_top_up: bool,
}

/// A token, and whose it is.
#[derive(Clone, Serialize, Deserialize, ToSchema)]
pub struct Session {
    /// What to send as `Authorization: Bearer TOKEN`.
    pub token: String,
    /// The player.
    #[serde(flatten)]
    pub profile: Profile,
}
