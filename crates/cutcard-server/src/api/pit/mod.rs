//! The pit boss's routes.

mod house;
mod tables;

use utoipa_axum::router::OpenApiRouter;

use crate::app::App;

pub(super) fn routes() -> OpenApiRouter<App> {
    house::routes().merge(tables::routes())
}
