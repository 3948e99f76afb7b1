//! The schemas of all that the npm package takes and gives, for `write.js`.
//!
//! They would swell the package's own module. This one is WebAssembly too, so that it can share
//! that module's build of the crates.

use cutcard_api::game::GameView;
use cutcard_core::{Event, Preset};
use cutcard_exact::HandValues;
use cutcard_lab::*;
use serde_json::json;
use utoipa::OpenApi;
use wasm_bindgen::prelude::*;

#[derive(OpenApi)]
#[openapi(components(schemas(
    ChartAnswer,
    ChartQuestion,
    ComparisonAnswer,
    ComparisonQuestion,
    EdgeAnswer,
    EdgeQuestion,
    Event,
    FoundIndices,
    FoundRamp,
    GradedChart,
    GradeQuestion,
    HandQuestion,
    HandValues,
    IndicesQuestion,
    PlayedSessions,
    RampQuestion,
    RatedCounts,
    RemovalQuestion,
    SideBetsQuestion,
    RuleEffects,
    RuleEffectsQuestion,
    SessionsQuestion,
    SideBetsAnswer,
    Simulation,
    SimulationQuestion,
    GameView,
)))]
struct Package;

/// An OpenAPI document, and the presets' names.
#[wasm_bindgen]
pub fn schemas() -> String {
    let presets = Vec::from_iter(Preset::ALL.iter().map(|preset| preset.name()));
    json!({ "document": Package::openapi(), "presets": presets }).to_string()
}
