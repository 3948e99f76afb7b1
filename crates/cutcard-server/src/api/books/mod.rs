//! Statistics, history, reports and players' own limits.

pub(super) mod players;
pub(super) mod reports;
pub(super) mod rounds;

use serde::Deserialize;
use utoipa::IntoParams;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Page {
    /// The `next` of the page before; left out for the first page.
    from: Option<u64>,
}
