//! Failures as Python meets them.

use std::fmt::Display;

use cutcard::embed::Failure;
use cutcard_api::Problem;
use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;
use serde::de::DeserializeOwned;

/// Bad input is a `ValueError` and any other fault an `OSError`, each in the command's words.
pub(crate) fn failed(cause: impl Into<Failure>) -> PyErr {
    match cause.into() {
        failure @ Failure::Input(_) => PyValueError::new_err(failure.message()),
        failure => PyOSError::new_err(failure.message()),
    }
}

pub(crate) fn refused(cause: impl Display) -> PyErr {
    failed(Failure::input(cause))
}

/// A fault is placed by the last part of its path, which is the argument's name.
pub(crate) fn parse<T: DeserializeOwned>(json: &str) -> PyResult<T> {
    cutcard_api::parse(json.as_bytes()).map_err(|Problem { message, .. }| {
        let path = message.split_once(": ").map(|(path, _)| path).filter(|it| !it.contains(' '));
        refused(&message[path.and_then(|path| path.rfind('.')).map_or(0, |dot| dot + 1)..])
    })
}

pub(crate) fn written(answer: &impl serde::Serialize) -> String {
    cutcard_api::written(answer).get().into()
}
