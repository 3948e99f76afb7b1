//! The pit boss's reports.

use axum::Json;
use axum::http::header;
use axum::response::IntoResponse;
use cutcard_house::books::{HouseReport, ReportRequest};
use utoipa_axum::routes;

use crate::app::{App, Route};
use crate::extract::{PitBoss, Query};
use crate::guard::Client;
use crate::problem::{Problem, Reply};

/// The rows of a report by player, unless it asks for another number.
const TOP_PLAYERS: u32 = 1000;

pub(crate) fn routes() -> Vec<Route> {
    vec![routes!(report), routes!(report_as_csv)]
}

async fn draw_up(
    app: &App,
    client: Client,
    request: &ReportRequest,
) -> Result<HouseReport, Problem> {
    let edges = |rules| async move { app.odds_of(&rules, client).await.ok() };
    Ok(app.house.books().report(request, edges).await?)
}

/// Rounds, stakes, payouts and the hold beside the expected one
///
/// A report by player has rows for the top 1,000, unless `top` says otherwise.
#[utoipa::path(get, path = "/pit/report", security(("token" = [])), params(ReportRequest), responses((status = OK, body = HouseReport)))]
async fn report(
    app: App,
    _: PitBoss,
    client: Client,
    Query(mut request): Query<ReportRequest>,
) -> Reply<HouseReport> {
    request.top = request.top.or(Some(TOP_PLAYERS));
    Ok(Json(draw_up(&app, client, &request).await?))
}

/// A report's rows, for a spreadsheet
#[utoipa::path(get, path = "/pit/report.csv", security(("token" = [])), params(ReportRequest), responses((status = OK, body = String, content_type = "text/csv")))]
async fn report_as_csv(
    app: App,
    _: PitBoss,
    client: Client,
    Query(request): Query<ReportRequest>,
) -> Result<impl IntoResponse, Problem> {
    let saved_as = format!("attachment; filename=\"{}\"", request.file_name()?);
    let headers = [
        (header::CONTENT_TYPE, "text/csv; charset=utf-8".to_owned()),
        (header::CONTENT_DISPOSITION, saved_as),
    ];
    Ok((headers, draw_up(&app, client, &request).await?.to_csv()?))
}
