//! How the server is, for those who run it.

use axum::http::header;
use axum::http::request::Parts;
use axum::response::IntoResponse;
use cutcard_house::Caller;
use cutcard_table::Error;
use subtle::ConstantTimeEq;
use utoipa_axum::routes;

use crate::app::{App, Route};
use crate::extract::{bearer, unauthorised};
use crate::guard::is_from_this_machine;
use crate::meter;
use crate::problem::Problem;

pub(super) fn routes() -> Vec<Route> {
    vec![routes!(alive), routes!(ready), routes!(metrics)]
}

/// Answers while the process runs
#[utoipa::path(get, path = "/healthz", responses((status = OK, body = String)))]
async fn alive() -> &'static str {
    "ok\n"
}

/// Answers 200 while the server can take players, and 503 while it cannot
#[utoipa::path(get, path = "/readyz", responses((status = OK, body = String)))]
async fn ready(app: App) -> Result<&'static str, Problem> {
    app.house.ping().await?;
    if app.is_stopping() {
        Err(Problem::unavailable("this server is stopping"))
    } else {
        Ok("ready\n")
    }
}

/// This server's metrics, in Prometheus's text format
///
/// Another machine, or anyone behind a proxy or a tunnel, needs the metrics token or the pit boss's.
#[utoipa::path(get, path = "/metrics", responses((status = OK, body = String)))]
async fn metrics(app: App, parts: Parts) -> Result<impl IntoResponse, Problem> {
    if !is_from_this_machine(&parts, &app.options) {
        let message =
            "the metrics are for this machine, or for the bearer of CUTCARD_METRICS_TOKEN";
        let token = bearer(&parts.headers).ok_or_else(|| unauthorised(message))?;
        let own = app.options.metrics_token.as_ref();
        if !own.is_some_and(|own| own.as_bytes().ct_eq(token.as_bytes()).into())
            && app.admit(token).await? != Caller::Pit
        {
            return Err(Error::forbidden(message).into());
        }
    }
    Ok(([(header::CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")], meter::render(&app)))
}
