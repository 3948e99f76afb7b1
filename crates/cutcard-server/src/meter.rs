//! Metrics for Prometheus, and a log line for each request.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use axum::extract::{MatchedPath, Request};
use axum::middleware::Next;
use axum::response::Response;
use metrics_exporter_prometheus::{PrometheusBuilder, PrometheusHandle};

use crate::app::App;

const SECONDS: [f64; 13] =
    [0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 10.0];

/// There is none where the program that embeds the server has a recorder of its own.
static RECORDER: LazyLock<Option<PrometheusHandle>> =
    LazyLock::new(|| PrometheusBuilder::new().set_buckets(&SECONDS).ok()?.install_recorder().ok());

/// Starts recording. The future folds timings into their buckets for ever, or they would pile up
/// on a server that nobody scrapes.
pub(crate) fn start() -> impl Future<Output = ()> {
    let recorder = RECORDER.as_ref();
    for name in ["entries", "rounds", "relayed", "evictions", "fenced_writes"] {
        metrics::counter!(format!("cutcard_{name}_total")).increment(0);
    }
    async move {
        loop {
            tokio::time::sleep(Duration::from_secs(1)).await;
            recorder.inspect(|recorder| recorder.run_upkeep());
        }
    }
}

pub(crate) fn render(app: &App) -> String {
    app.capacity.report();
    metrics::gauge!("cutcard_tables").set(app.house.running_tables() as f64);
    RECORDER.as_ref().map(PrometheusHandle::render).unwrap_or_default()
}

/// Names a request by its route's pattern, as its path or query may hold a private table's id.
pub(crate) async fn measure(request: Request, next: Next) -> Response {
    let (began, method) = (Instant::now(), request.method().clone());
    let route = request.extensions().get::<MatchedPath>().cloned();
    let response = next.run(request).await;
    let route = route.as_ref().map_or("other", MatchedPath::as_str);
    let (status, seconds) = (response.status(), began.elapsed().as_secs_f64());
    tracing::debug!(%method, route, status = status.as_u16(), seconds, "answered a request");
    let labels = [("route", route.to_owned()), ("status", status.as_str().to_owned())];
    metrics::histogram!("cutcard_request_seconds", &labels).record(seconds);
    response
}
