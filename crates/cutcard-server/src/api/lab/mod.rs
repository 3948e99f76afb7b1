//! The analyser and the simulator, as bounded jobs.
//!
//! Nothing outlives its request, so any node can answer, and hanging up cancels a job.

mod analyser;
mod charts;
mod job;
mod simulator;

use utoipa_axum::router::OpenApiRouter;

use crate::app::App;

pub(super) fn routes() -> OpenApiRouter<App> {
    analyser::routes().merge(charts::routes()).merge(simulator::routes())
}
