//! How the server is, for those who run it.

use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::app::App;
use crate::meter;
use crate::problem::Problem;

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(alive)).routes(routes!(ready)).routes(routes!(metrics))
}

/// Answers while the process runs
#[utoipa::path(get, path = "/healthz", tag = "operations", responses((status = OK, body = String)))]
async fn alive() -> &'static str {
    "ok\n"
}

/// Answers 200 while the server can take players, and 503 while it cannot
#[utoipa::path(get, path = "/readyz", tag = "operations", responses((status = OK, body = String)))]
async fn ready(State(app): State<App>) -> Result<&'static str, Problem> {
    app.house.ping().await?;
    if app.is_stopping() {
        Err(Problem::unavailable("this server is stopping"))
    } else {
        Ok("ready\n")
    }
}

/// This server's metrics, in Prometheus's text format
#[utoipa::path(get, path = "/metrics", tag = "operations", responses((status = OK, body = String)))]
async fn metrics(State(app): State<App>) -> impl IntoResponse {
    ([(header::CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")], meter::render(&app))
}
