//! The simulator's answers. Each is a [job](super::job), and its `seed` decides every shoe.

use axum::response::Response;
use cutcard_api::lab::{
    Compared, ComparisonRequest, IndicesRequest, RampRequest, SessionsRequest, SimulationRequest,
};
use cutcard_lab::{FoundIndices, FoundRamp, PlayedSessions, Simulation};
use utoipa_axum::routes;

use super::job::{JobUpdate, Lab};
use crate::app::Route;
use crate::extract::Body;
use crate::problem::Problem;

pub(crate) fn routes() -> Vec<Route> {
    vec![
        routes!(simulate),
        routes!(compare),
        routes!(find_ramp),
        routes!(find_indices),
        routes!(play_sessions),
    ]
}

/// Play a long run: win rate, risk, and the edge at each count
#[utoipa::path(post, path = "/lab/simulation", request_body = SimulationRequest, responses((status = OK, body = JobUpdate<Simulation>, content_type = "application/x-ndjson")))]
async fn simulate(lab: Lab, Body(asked): Body<SimulationRequest>) -> Result<Response, Problem> {
    lab.start(asked).await
}

/// Play two set-ups on the same shoes
#[utoipa::path(post, path = "/lab/comparison", request_body = ComparisonRequest, responses((status = OK, body = JobUpdate<Compared>, content_type = "application/x-ndjson")))]
async fn compare(lab: Lab, Body(asked): Body<ComparisonRequest>) -> Result<Response, Problem> {
    lab.start(asked).await
}

/// Find the bets that win most within a risk of ruin
#[utoipa::path(post, path = "/lab/ramp", request_body = RampRequest, responses((status = OK, body = JobUpdate<FoundRamp>, content_type = "application/x-ndjson")))]
async fn find_ramp(lab: Lab, Body(asked): Body<RampRequest>) -> Result<Response, Problem> {
    lab.start(asked).await
}

/// Find the counts at which a move should change
#[utoipa::path(post, path = "/lab/indices", request_body = IndicesRequest, responses((status = OK, body = JobUpdate<FoundIndices>, content_type = "application/x-ndjson")))]
async fn find_indices(lab: Lab, Body(asked): Body<IndicesRequest>) -> Result<Response, Problem> {
    lab.start(asked).await
}

/// Play sessions with a bankroll: how they end, and the paths that some take
#[utoipa::path(post, path = "/lab/sessions", request_body = SessionsRequest, responses((status = OK, body = JobUpdate<PlayedSessions>, content_type = "application/x-ndjson")))]
async fn play_sessions(lab: Lab, Body(asked): Body<SessionsRequest>) -> Result<Response, Problem> {
    lab.start(asked).await
}
