//! Errors as JavaScript meets them.

use cutcard_lab::LabError;
use js_sys::{Error, Reflect};
use wasm_bindgen::prelude::*;

/// Why a call fails. It is thrown as an `Error` with these fields.
#[derive(Debug)]
pub(crate) struct Failure {
    pub(crate) code: String,
    pub(crate) message: String,
    /// The HTTP status that a server would give, for one of the site's routes.
    pub(crate) status: Option<u16>,
}

impl Failure {
    pub(crate) fn new(code: &str, cause: impl ToString) -> Failure {
        Failure { code: code.into(), message: cause.to_string(), status: None }
    }

    pub(crate) fn invalid(cause: impl ToString) -> Failure {
        Failure::new("invalid", cause)
    }
}

impl From<LabError> for Failure {
    fn from(cause: LabError) -> Failure {
        Failure::invalid(cause)
    }
}

impl From<Failure> for JsValue {
    fn from(Failure { code, message, status }: Failure) -> JsValue {
        let error = Error::new(&message);
        // A new `Error` refuses no property.
        let _ = Reflect::set(&error, &"code".into(), &code.into());
        if let Some(status) = status {
            let _ = Reflect::set(&error, &"status".into(), &status.into());
        }
        error.into()
    }
}

/// Has a panic thrown with its message. It would otherwise be a bare "unreachable".
#[wasm_bindgen(start)]
fn throw_panics() {
    std::panic::set_hook(Box::new(|panic| {
        wasm_bindgen::throw_val(Failure::new("internal", format!("cutcard {panic}")).into())
    }));
}
