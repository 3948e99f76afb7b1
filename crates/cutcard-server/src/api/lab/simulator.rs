//! The simulator's answers. Each is a [job](super::job), and its `seed` decides every shoe.
//!
//! A request here says less than the lab's question can, which bounds what a stranger may ask for.

use axum::response::Response;
use cutcard_lab::{
    ComparisonQuestion, FoundIndices, FoundRamp, IndicesQuestion, PlayedSessions, PlayerSpec,
    RampQuestion, RunLength, Seating, SessionsQuestion, Simulation, SimulationQuestion,
};
use cutcard_sim::{Circumstances, Difference, RampLimits, SessionOptions, SimulationReport};
use cutcard_table::RulesRequest;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::job::{JobUpdate, Lab};
use crate::app::Route;
use crate::extract::Body;
use crate::problem::Problem;

const MOST_ROUNDS: u64 = 100_000_000_000;
/// The most sessions, and the most rounds in one.
const MOST_SESSIONS: u64 = 100_000;

pub(crate) fn routes() -> Vec<Route> {
    vec![
        routes!(simulate),
        routes!(compare),
        routes!(find_ramp),
        routes!(find_indices),
        routes!(play_sessions),
    ]
}

/// A table's rules, and who sits at it.
#[derive(Default, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
struct SeatingRequest {
    rules: Option<RulesRequest>,
    /// A player file's text, or its keys as an object. With none, the player bets flat.
    #[schema(value_type = Value)]
    player: Option<Value>,
    /// A chart's text, to follow in place of basic strategy or of a file that the player names.
    chart: Option<String>,
    /// How many basic players act before this one.
    others: u8,
}

impl From<SeatingRequest> for Seating {
    fn from(SeatingRequest { rules, player, chart, others }: SeatingRequest) -> Seating {
        let player = PlayerSpec { file: player, chart, ..PlayerSpec::default() };
        Seating { rules, others: vec![PlayerSpec::default(); others.into()], player }
    }
}

fn length(rounds: Option<u64>, seed: u64) -> Result<RunLength, Problem> {
    match rounds {
        None | Some(1..=MOST_ROUNDS) => Ok(RunLength { rounds, seed, ..RunLength::default() }),
        _ => Err(Problem::invalid("rounds must be from 1 to 100,000,000,000")),
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct SimulationRequest {
    #[serde(default)]
    table: SeatingRequest,
    /// If left out, it runs until the win rate is known to 0.5%, or for some seconds.
    rounds: Option<u64>,
    #[serde(default)]
    seed: u64,
    #[serde(default)]
    circumstances: Circumstances,
}

/// Play a long run: win rate, risk, and the edge at each count
#[utoipa::path(post, path = "/lab/simulation", request_body = SimulationRequest, responses((status = OK, body = JobUpdate<Simulation>, content_type = "application/x-ndjson")))]
async fn simulate(lab: Lab, Body(asked): Body<SimulationRequest>) -> Result<Response, Problem> {
    let SimulationRequest { table, rounds, seed, circumstances } = asked;
    let (table, length) = (table.into(), length(rounds, seed)?);
    let question = SimulationQuestion { table, length, circumstances, keep_run: false };
    lab.start(lab.prepare(question).await?)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct ComparisonRequest {
    baseline: SeatingRequest,
    table: SeatingRequest,
    /// If left out, it runs until the win rate is known to 0.5%, or for some seconds.
    rounds: Option<u64>,
    #[serde(default)]
    seed: u64,
    #[serde(default)]
    circumstances: Circumstances,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct Compared {
    baseline: SimulationReport,
    report: SimulationReport,
    /// The win rate less the baseline's, in the baseline's units a round.
    difference: Difference,
}

/// Play two set-ups on the same shoes
#[utoipa::path(post, path = "/lab/comparison", request_body = ComparisonRequest, responses((status = OK, body = JobUpdate<Compared>, content_type = "application/x-ndjson")))]
async fn compare(lab: Lab, Body(asked): Body<ComparisonRequest>) -> Result<Response, Problem> {
    let ComparisonRequest { baseline, table, rounds, seed, circumstances } = asked;
    let (tables, length) = (vec![baseline.into(), table.into()], length(rounds, seed)?);
    let job = lab.prepare(ComparisonQuestion { tables, length, circumstances }).await?;
    lab.start(job.map(|answer| Compared {
        baseline: answer.reports[0].clone(),
        report: answer.reports[1].clone(),
        difference: answer.differences[0],
    }))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct RampRequest {
    table: SeatingRequest,
    /// If left out, it runs until the win rate is known to 0.5%, or for some seconds.
    rounds: Option<u64>,
    #[serde(default)]
    seed: u64,
    /// These must include the bankroll.
    circumstances: Circumstances,
    limits: RampLimits,
}

/// Find the bets that win most within a risk of ruin
#[utoipa::path(post, path = "/lab/ramp", request_body = RampRequest, responses((status = OK, body = JobUpdate<FoundRamp>, content_type = "application/x-ndjson")))]
async fn find_ramp(lab: Lab, Body(asked): Body<RampRequest>) -> Result<Response, Problem> {
    let RampRequest { table, rounds, seed, circumstances, limits } = asked;
    let (table, length) = (table.into(), length(rounds, seed)?);
    lab.start(lab.prepare(RampQuestion { table, length, circumstances, limits }).await?)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct IndicesRequest {
    table: SeatingRequest,
    /// Keeps only this many plays, the most valuable.
    top: Option<usize>,
}

/// Find the counts at which a move should change
#[utoipa::path(post, path = "/lab/indices", request_body = IndicesRequest, responses((status = OK, body = JobUpdate<FoundIndices>, content_type = "application/x-ndjson")))]
async fn find_indices(lab: Lab, Body(asked): Body<IndicesRequest>) -> Result<Response, Problem> {
    let Seating { rules, player, .. } = asked.table.into();
    lab.start(lab.prepare(IndicesQuestion { rules, player, count: None, top: asked.top }).await?)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct SessionsRequest {
    #[serde(default)]
    table: SeatingRequest,
    options: SessionOptions,
}

/// Play sessions with a bankroll: how they end, and the paths that some take
#[utoipa::path(post, path = "/lab/sessions", request_body = SessionsRequest, responses((status = OK, body = JobUpdate<PlayedSessions>, content_type = "application/x-ndjson")))]
async fn play_sessions(lab: Lab, Body(asked): Body<SessionsRequest>) -> Result<Response, Problem> {
    let (table, options) = (asked.table.into(), asked.options);
    if ![options.sessions, options.rounds].iter().all(|count| (1..=MOST_SESSIONS).contains(count)) {
        return Err(Problem::invalid("the lab plays 1 to 100,000 sessions of 1 to 100,000 rounds"));
    }
    lab.start(lab.prepare(SessionsQuestion { table, options, paths: true }).await?)
}
