//! The lab's questions, by name.

use cutcard_api::lab::WrittenJob;
use cutcard_api::{Problem, parse_body, written};
use cutcard_lab::*;
use wasm_bindgen::prelude::*;

use crate::failure::Failure;

/// Answers one of the analyser's questions, on the caller's thread.
#[wasm_bindgen]
pub fn ask(name: &str, question: &str) -> Result<String, Failure> {
    match name {
        "chart" => answer::<ChartQuestion>(question),
        "edge" => answer::<EdgeQuestion>(question),
        "grade" => answer::<GradeQuestion>(question),
        "hand" => answer::<HandQuestion>(question),
        "removal" => answer::<RemovalQuestion>(question),
        "rule_effects" => answer::<RuleEffectsQuestion>(question),
        "side_bets" => answer::<SideBetsQuestion>(question),
        _ => {
            Err(Problem::invalid(format_args!("the analyser has no question called {name}")).into())
        }
    }
}

/// The long job that a name and a question ask for: the lab's own, or that of a route's path.
pub(crate) fn job(name: &str, question: &str, monitor: &Monitor) -> Result<WrittenJob, Problem> {
    match name {
        "comparison" => prepare::<ComparisonQuestion>(question, monitor),
        "indices" => prepare::<IndicesQuestion>(question, monitor),
        "ramp" => prepare::<RampQuestion>(question, monitor),
        "sessions" => prepare::<SessionsQuestion>(question, monitor),
        "simulation" => prepare::<SimulationQuestion>(question, monitor),
        path => cutcard_api::lab::job(path, question.as_bytes(), monitor),
    }
}

fn answer<Q: Ask>(question: &str) -> Result<String, Failure> {
    let answer = parse_body::<Q>(question.as_bytes())?.ask(&Monitor::on_this_thread())?;
    Ok(written(&answer).get().into())
}

fn prepare<Q: Prepare>(question: &str, monitor: &Monitor) -> Result<WrittenJob, Problem> {
    Ok(parse_body::<Q>(question.as_bytes())?.prepare(monitor)?.map(|answer| written(&answer)))
}
