//! What players say about themselves.

use serde::Deserialize;
use utoipa::ToSchema;

/// The name that a player wants.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Guest {
    /// Up to 40 characters. It need not be unique.
    pub name: String,
}
