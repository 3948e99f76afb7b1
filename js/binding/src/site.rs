//! The static site's short questions.

use cutcard_api::request::Request;
use cutcard_sim::Fitted;
use wasm_bindgen::prelude::*;

use crate::failure::Failure;

/// Answers a call about rules, the lab or the drills.
#[wasm_bindgen(js_name = askLab)]
pub fn ask_lab(method: &str, target: &str, body: &[u8]) -> Result<String, Failure> {
    Ok(cutcard_api::lab::answer(Request { method, target, body })?)
}

/// The indices that the last calls worked out, if any, as text to keep for the next page.
#[wasm_bindgen(js_name = takeIndices)]
pub fn take_indices() -> Option<String> {
    serde_json::to_string(&Fitted::take_newest()?).ok()
}

/// Takes back what `takeIndices` gave. Any other text only means that they are worked out again.
#[wasm_bindgen(js_name = rememberIndices)]
pub fn remember_indices(text: &str) {
    if let Ok(fitted) = serde_json::from_str::<Fitted>(text) {
        fitted.remember();
    }
}
