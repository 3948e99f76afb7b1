//! The simulator's answers. Each is a [job](super::job), and its `seed` decides every shoe.

mod advice;
mod runs;
mod sessions;

use axum::http::StatusCode;
use cutcard_sim::{Circumstances, RunOptions, Setup, SimError};
use utoipa::OpenApi;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::app::App;
use crate::problem::Problem;

const MOST_ROUNDS: u64 = 100_000_000_000;

/// A generic `JobUpdate` spells its answer out, so these would otherwise have no names.
#[derive(OpenApi)]
#[openapi(components(schemas(
    runs::Simulation,
    runs::Compared,
    advice::FoundRamp,
    advice::FoundIndices,
    sessions::PlayedSessions
)))]
struct Answers;

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::with_openapi(Answers::openapi())
        .routes(routes!(runs::simulate))
        .routes(routes!(runs::compare))
        .routes(routes!(advice::find_ramp))
        .routes(routes!(advice::find_indices))
        .routes(routes!(sessions::play_sessions))
}

impl From<SimError> for Problem {
    fn from(error: SimError) -> Problem {
        match error {
            SimError::Thread(_) => Problem::new(StatusCode::SERVICE_UNAVAILABLE, "busy", error),
            // Whoever cancels a job has gone, so only the clock can have.
            SimError::Cancelled => {
                let message = "the job had no answer when its minute ran out; ask for less";
                Problem::new(StatusCode::BAD_REQUEST, "out_of_time", message)
            }
            _ => Problem::new(StatusCode::BAD_REQUEST, "cannot_simulate", error),
        }
    }
}

/// Checks a run's length, and the circumstances that it is to be reported in.
fn check_run(rounds: Option<u64>, given: &Circumstances) -> Result<(), Problem> {
    given.check()?;
    match rounds {
        None | Some(1..=MOST_ROUNDS) => Ok(()),
        _ => Err(Problem::invalid("rounds must be from 1 to 100,000,000,000")),
    }
}

fn run_options(rounds: Option<u64>, seed: u64, setups: &[Setup]) -> RunOptions {
    rounds.map_or_else(|| RunOptions::precise(setups, None, seed), |it| RunOptions::new(it, seed))
}
