//! The lab's questions, by name.

use cutcard_lab::{Ask, GameQuestion, Monitor, SimulationQuestion};
use wasm_bindgen::prelude::*;

use crate::failure::Failure;

/// Answers a question on the caller's thread.
#[wasm_bindgen]
pub fn ask(name: &str, question: &str) -> Result<String, JsValue> {
    Ok(match name {
        "overview" => answer::<GameQuestion>(question),
        "simulation" => answer::<SimulationQuestion>(question),
        _ => Err(Failure::invalid(format!("the lab has no question called {name}"))),
    }?)
}

fn answer<Q: Ask>(question: &str) -> Result<String, Failure> {
    let question: Q = serde_json::from_str(question).map_err(Failure::invalid)?;
    serde_json::to_string(&question.ask(&Monitor::on_this_thread())?).map_err(Failure::invalid)
}
