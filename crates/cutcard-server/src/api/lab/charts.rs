//! Reading, grading and drawing strategy charts.

use axum::Json;
use axum::body::Bytes;
use axum::http::header;
use axum::response::IntoResponse;
use cutcard_exact::chart_svg;
use cutcard_lab::{ChartQuestion, Conditions, GameQuestion, GradeQuestion, GradedChart, rules_of};
use cutcard_strategy::{Chart, decode};
use cutcard_table::RulesRequest;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::job::Lab;
use crate::app::Route;
use crate::extract::{Body, Query, parse};
use crate::problem::{Problem, Reply};

pub(crate) fn routes() -> Vec<Route> {
    vec![routes!(read_chart), routes!(read_text), routes!(grade_chart), routes!(draw_chart)]
}

#[derive(Serialize, ToSchema)]
struct ChartText {
    /// The chart as cutcard writes one, for the routes that take a chart as text.
    csv: String,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Parts {
    /// Where the body is several files end to end, their names and sizes as JSON, such as
    /// `[["hard.csv",440],["soft.csv",254]]`.
    files: Option<String>,
}

/// Read a chart's files: CSV, TSV, Markdown, JSON or xlsx
#[utoipa::path(post, path = "/lab/chart/read", params(Parts), request_body(content = Vec<u8>, content_type = "application/octet-stream"), responses((status = OK, body = ChartText)))]
async fn read_chart(
    lab: Lab,
    Query(Parts { files }): Query<Parts>,
    body: Bytes,
) -> Reply<ChartText> {
    let whole = || Ok(vec![(String::new(), body.len())]);
    let parts: Vec<(String, usize)> = files.map_or_else(whole, |files| parse(files.as_bytes()))?;
    if parts.iter().try_fold(0, |sum, (_, size)| size.checked_add(sum)) != Some(body.len()) {
        return Err(Problem::invalid("the sizes of the files do not add up to that of the body"));
    }
    let work = move || {
        let mut rest = &body[..];
        let files =
            parts.iter().filter_map(|(name, size)| Some((&**name, rest.split_off(..*size)?)));
        Ok(ChartText { csv: Chart::from_files(&Vec::from_iter(files))?.to_csv() })
    };
    lab.analyse(work).await.map(Json)
}

/// Read a file of text, such as a player file, in whatever encoding it was saved
#[utoipa::path(post, path = "/lab/text", request_body(content = Vec<u8>, content_type = "application/octet-stream"), responses((status = OK, body = String)))]
async fn read_text(lab: Lab, file: Bytes) -> Reply<String> {
    lab.analyse(move || Ok(decode(&file))).await.map(Json)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct GradeRequest {
    rules: Option<RulesRequest>,
    /// The chart's text.
    chart: String,
}

/// Find a chart's wrong cells, and what each costs
#[utoipa::path(post, path = "/lab/chart/grade", request_body = GradeRequest, responses((status = OK, body = GradedChart)))]
async fn grade_chart(lab: Lab, Body(asked): Body<GradeRequest>) -> Reply<GradedChart> {
    let game = Conditions { rules: asked.rules, shoe: None };
    lab.ask(GradeQuestion { game, chart: asked.chart }).await
}

/// Draw basic strategy on one A4 page
#[utoipa::path(post, path = "/lab/chart/draw", request_body = GameQuestion, responses((status = OK, body = String, content_type = "image/svg+xml")))]
async fn draw_chart(
    lab: Lab,
    Body(asked): Body<GameQuestion>,
) -> Result<impl IntoResponse, Problem> {
    let caption = rules_of(asked.rules.as_ref())?.to_string();
    let basic = lab.ask(ChartQuestion { game: asked.into(), ..ChartQuestion::default() }).await?;
    Ok((
        [(header::CONTENT_TYPE, "image/svg+xml")],
        chart_svg(&basic.chart, "Basic strategy", &caption),
    ))
}
