//! The analyser and the simulator, as bounded jobs.
//!
//! Nothing outlives its request, so any node can answer, and hanging up cancels a job.

mod analyser;
mod charts;
mod job;
mod priority;
mod queue;
mod seating;
mod simulator;

use std::convert::Infallible;
use std::net::IpAddr;
use std::thread::available_parallelism;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use utoipa_axum::router::OpenApiRouter;

use self::queue::Queue;
use crate::app::App;
use crate::extract::Address;
use crate::problem::Problem;

/// Simulations leave one core to the tables and one to the analyser, where there are that many.
const CORES_LEFT: usize = 2;

pub(super) fn routes() -> OpenApiRouter<App> {
    analyser::routes().merge(charts::routes()).merge(simulator::routes())
}

/// Two queues, so that an answer that takes a moment never waits for one that takes a minute.
pub(crate) struct Lab {
    analyses: Queue,
    simulations: Queue,
    /// The threads of one simulation.
    threads: usize,
}

impl Default for Lab {
    fn default() -> Lab {
        Lab {
            analyses: Queue::new("analyses", 64),
            simulations: Queue::new("simulations", 16),
            threads: available_parallelism().map_or(1, usize::from).saturating_sub(CORES_LEFT),
        }
    }
}

/// One request's way into the lab, whose queues are shared out by address.
struct Visit {
    app: App,
    address: IpAddr,
}

impl FromRequestParts<App> for Visit {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Visit, Infallible> {
        Ok(Visit { app: app.clone(), address: Address::of(parts, app).0 })
    }
}

impl Visit {
    /// Does work that takes a second or so at most.
    async fn analyse<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        self.app.lab.analyses.join(self.address)?.run(work).await
    }
}
