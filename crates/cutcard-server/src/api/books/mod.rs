//! Statistics, history, reports and players' own limits.

mod players;
mod reports;
mod rounds;

use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::router::OpenApiRouter;

use crate::app::App;

pub(super) fn routes() -> OpenApiRouter<App> {
    players::routes().merge(rounds::routes()).merge(reports::routes())
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Page {
    /// The `next` of the page before; left out for the first page.
    from: Option<u64>,
}
