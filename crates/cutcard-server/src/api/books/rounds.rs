//! Finished rounds, which are as public as the events that they are made of.

use axum::Json;
use cutcard_house::books::{Round, Rounds};
use cutcard_table::TableId;
use utoipa_axum::routes;

use super::Page;
use crate::app::{App, Route};
use crate::extract::{Path, Query};
use crate::problem::Reply;

pub(crate) fn routes() -> Vec<Route> {
    vec![routes!(rounds), routes!(round)]
}

/// A page of a table's finished rounds, the latest first
#[utoipa::path(get, path = "/tables/{table}/rounds", params(Page), responses((status = OK, body = Rounds)))]
async fn rounds(app: App, Path(table): Path<TableId>, Query(page): Query<Page>) -> Reply<Rounds> {
    Ok(Json(app.house.books().rounds(table, page.from).await?))
}

/// A finished round: its rules, seats, events and transfers
#[utoipa::path(get, path = "/tables/{table}/rounds/{round}", responses((status = OK, body = Round)))]
async fn round(app: App, Path((table, round)): Path<(TableId, u64)>) -> Reply<Round> {
    Ok(Json(app.house.books().round(table, round).await?))
}
