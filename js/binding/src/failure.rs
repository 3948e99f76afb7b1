//! Errors as JavaScript meets them.

use cutcard_api::{Problem, written};
use js_sys::{Error, JSON, Reflect};
use wasm_bindgen::prelude::*;

/// Why a call fails. It is thrown as an `Error` with the problem's `code`, `message`, `status`
/// and any `faults` of the rules.
#[derive(Debug)]
pub struct Failure(Problem);

impl<T: Into<Problem>> From<T> for Failure {
    fn from(cause: T) -> Failure {
        Failure(cause.into())
    }
}

impl From<Failure> for JsValue {
    fn from(Failure(problem): Failure) -> JsValue {
        let thrown = error(problem.error, &problem.message, problem.status.as_u16());
        if !problem.faults.is_empty()
            && let Ok(faults) = JSON::parse(written(&problem.faults).get())
        {
            let _ = Reflect::set(&thrown, &"faults".into(), &faults);
        }
        thrown
    }
}

fn error(code: &str, message: &str, status: u16) -> JsValue {
    let error = Error::new(message);
    // A new `Error` refuses no property.
    let _ = Reflect::set(&error, &"code".into(), &code.into());
    let _ = Reflect::set(&error, &"status".into(), &status.into());
    error.into()
}

/// Has a panic thrown with its message. It would otherwise be a bare "unreachable".
#[wasm_bindgen(start)]
fn throw_panics() {
    std::panic::set_hook(Box::new(|panic| {
        wasm_bindgen::throw_val(error("internal", &format!("cutcard {panic}"), 500))
    }));
}
