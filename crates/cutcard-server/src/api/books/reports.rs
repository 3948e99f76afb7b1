//! The pit boss's reports.

use axum::Json;
use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use cutcard_core::Rules;
use cutcard_house::books::{BetEdge, Edges, HouseReport, ReportRequest};
use cutcard_lab::{BetOdds, Odds};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::app::App;
use crate::extract::{PitBoss, Query};
use crate::guard::Client;
use crate::problem::{Problem, Reply};

/// The rows of a report by player, unless it asks for another number.
const TOP_PLAYERS: u32 = 1000;

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(report)).routes(routes!(report_as_csv))
}

/// The edges behind a report's expected hold, as the lobby shows them. It takes some tens of
/// milliseconds, and is `None` for rules that cannot be analysed.
pub fn edges(rules: &Rules) -> Option<Edges> {
    Odds::of(rules).ok().map(edges_of)
}

fn edges_of(odds: Odds) -> Edges {
    let edge = |BetOdds { ev, variance }| BetEdge { ev, variance };
    Edges::new(edge(odds.ante), odds.perfect_pairs.map(edge), odds.twenty_one_three.map(edge))
}

async fn draw_up(
    app: &App,
    client: Client,
    request: &ReportRequest,
) -> Result<HouseReport, Problem> {
    let edges = |rules| async move { app.odds_of(&rules, client).await.ok().map(edges_of) };
    Ok(app.house.books().report(request, edges).await?)
}

/// Rounds, stakes, payouts and the hold beside the expected one
///
/// A report by player has rows for the top 1,000, unless `top` says otherwise.
#[utoipa::path(get, path = "/pit/report", tag = "pit", security(("token" = [])), params(ReportRequest), responses((status = OK, body = HouseReport)))]
async fn report(
    State(app): State<App>,
    _: PitBoss,
    client: Client,
    Query(mut request): Query<ReportRequest>,
) -> Reply<HouseReport> {
    request.top = request.top.or(Some(TOP_PLAYERS));
    Ok(Json(draw_up(&app, client, &request).await?))
}

/// A report's rows, for a spreadsheet
#[utoipa::path(
    get, path = "/pit/report.csv", tag = "pit", security(("token" = [])), params(ReportRequest),
    responses((status = OK, body = String, content_type = "text/csv"))
)]
async fn report_as_csv(
    State(app): State<App>,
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
