//! Reading, grading and drawing strategy charts.

use axum::Json;
use axum::body::Bytes;
use axum::http::header;
use axum::response::IntoResponse;
use cutcard_api::lab::{ChartText, GradeRequest, Parts};
use cutcard_lab::{GameQuestion, GradeQuestion, GradedChart};
use cutcard_strategy::decode;
use utoipa_axum::routes;

use super::job::Lab;
use crate::app::Route;
use crate::extract::{Body, Query};
use crate::problem::{Problem, Reply};

pub(crate) fn routes() -> Vec<Route> {
    vec![routes!(read_chart), routes!(read_text), routes!(grade_chart), routes!(draw_chart)]
}

/// Read a chart's files: CSV, TSV, Markdown, JSON or xlsx
#[utoipa::path(post, path = "/lab/chart/read", params(Parts), request_body(content = Vec<u8>, content_type = "application/octet-stream"), responses((status = OK, body = ChartText)))]
async fn read_chart(lab: Lab, Query(parts): Query<Parts>, body: Bytes) -> Reply<ChartText> {
    let files = parts.of(&body)?;
    lab.analyse(move || files.read(&body)).await.map(Json)
}

/// Read a file of text, such as a player file, in whatever encoding it was saved
#[utoipa::path(post, path = "/lab/text", request_body(content = Vec<u8>, content_type = "application/octet-stream"), responses((status = OK, body = String)))]
async fn read_text(lab: Lab, file: Bytes) -> Reply<String> {
    lab.analyse(move || Ok(decode(&file))).await.map(Json)
}

/// Find a chart's wrong cells, and what each costs
#[utoipa::path(post, path = "/lab/chart/grade", request_body = GradeRequest, responses((status = OK, body = GradedChart)))]
async fn grade_chart(lab: Lab, Body(asked): Body<GradeRequest>) -> Reply<GradedChart> {
    lab.ask(GradeQuestion::from(asked)).await
}

/// Draw basic strategy on one A4 page
#[utoipa::path(post, path = "/lab/chart/draw", request_body = GameQuestion, responses((status = OK, body = String, content_type = "image/svg+xml")))]
async fn draw_chart(
    lab: Lab,
    Body(asked): Body<GameQuestion>,
) -> Result<impl IntoResponse, Problem> {
    let picture = lab.analyse(move || cutcard_api::lab::draw_chart(asked)).await?;
    Ok(([(header::CONTENT_TYPE, "image/svg+xml")], picture))
}
