//! The static site's short questions.

use cutcard_api::request::Request;
use wasm_bindgen::prelude::*;

use crate::failure::Failure;

/// Answers a call about rules, the lab or the drills.
#[wasm_bindgen(js_name = askLab)]
pub fn ask_lab(method: &str, target: &str, body: &[u8]) -> Result<String, Failure> {
    Ok(cutcard_api::lab::answer(Request { method, target, body })?)
}
