//! The analyser and the simulator, as bounded jobs.
//!
//! Nothing outlives its request, so any node can answer, and hanging up cancels a job.

mod analyser;
mod charts;
mod job;
mod seating;
mod simulator;

use std::convert::Infallible;
use std::thread::available_parallelism;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use utoipa_axum::router::OpenApiRouter;

use crate::app::App;
use crate::guard::Client;
use crate::problem::Problem;

/// Simulations leave one core to the tables and one to the analyser, where there are that many.
const CORES_LEFT: usize = 2;

pub(super) fn routes() -> OpenApiRouter<App> {
    analyser::routes().merge(charts::routes()).merge(simulator::routes())
}

/// The threads of one simulation.
fn simulation_threads() -> usize {
    available_parallelism().map_or(1, usize::from).saturating_sub(CORES_LEFT)
}

/// One request's way into the lab.
struct Visit {
    app: App,
    client: Client,
}

impl FromRequestParts<App> for Visit {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Visit, Infallible> {
        Ok(Visit { app: app.clone(), client: Client::of(parts, app) })
    }
}

impl Visit {
    /// Does work that takes a second or so at most.
    async fn analyse<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        self.app.queues.analyses.run(self.client, work).await
    }
}
