//! A table's retired shoes, for anyone to check.

use axum::body::Body;
use axum::http::header;
use axum::response::IntoResponse;
use utoipa_axum::routes;

use crate::app::{App, Route};
use crate::extract::Table;
use crate::problem::Problem;

pub(super) fn routes() -> Vec<Route> {
    vec![routes!(export)]
}

/// The history of the table's retired shoes, for `cutcard verify`
///
/// JSON lines: a header, every signed record up to the last retired shoe, and a signed last line.
#[utoipa::path(get, path = "/tables/{table}/export", responses((status = OK, body = String, content_type = "application/x-ndjson")))]
async fn export(app: App, Table(table): Table) -> Result<impl IntoResponse, Problem> {
    let id = table.view().id;
    let headers = [
        (header::CONTENT_TYPE, "application/x-ndjson".to_owned()),
        (header::CONTENT_DISPOSITION, format!("attachment; filename=\"table-{id}.jsonl\"")),
    ];
    Ok((headers, Body::from_stream(app.house.export(id).await?)))
}
