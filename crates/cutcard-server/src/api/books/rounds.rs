//! Finished rounds, which are as public as the events that they are made of.

use axum::Json;
use axum::extract::State;
use cutcard_house::books::{Round, Rounds};
use cutcard_table::TableId;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::Page;
use crate::app::App;
use crate::extract::{Path, Query};
use crate::problem::Reply;

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(rounds)).routes(routes!(round))
}

/// A page of a table's finished rounds, the latest first
#[utoipa::path(
    get, path = "/tables/{table}/rounds", tag = "books", params(("table" = String, Path), Page),
    responses((status = OK, body = Rounds))
)]
async fn rounds(
    State(app): State<App>,
    Path(table): Path<TableId>,
    Query(page): Query<Page>,
) -> Reply<Rounds> {
    Ok(Json(app.house.books().rounds(table, page.from).await?))
}

/// A finished round: its rules, seats, events and transfers
#[utoipa::path(
    get, path = "/tables/{table}/rounds/{round}", tag = "books", params(("table" = String, Path), ("round" = u64, Path)),
    responses((status = OK, body = Round))
)]
async fn round(State(app): State<App>, Path((table, round)): Path<(TableId, u64)>) -> Reply<Round> {
    Ok(Json(app.house.books().round(table, round).await?))
}
