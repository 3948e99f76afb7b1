//! Users' files, read and written as the command does.

use std::path::PathBuf;

use cutcard::embed;
use cutcard_core::{Preset, Rules};
use pyo3::prelude::*;

use crate::error::{failed, parse, written};

/// Every key of the rules of a file or a preset, with some keys set over them.
#[pyfunction]
pub(crate) fn read_rules(name: Option<String>, keys: &str) -> PyResult<String> {
    Ok(written(&embed::read_rules(name, &parse(keys)?).map_err(failed)?))
}

/// Rules in the shorthand that players use.
#[pyfunction]
pub(crate) fn summary(rules: &str) -> PyResult<String> {
    Ok(parse::<Rules>(rules)?.to_string())
}

/// The presets' names.
#[pyfunction]
pub(crate) fn presets() -> Vec<String> {
    Preset::ALL.iter().map(|preset| preset.name()).collect()
}

/// A built-in player, or that of a chart or a player file, as a question describes one.
#[pyfunction]
pub(crate) fn read_player(name: &str) -> PyResult<String> {
    Ok(written(&embed::read_player(name).map_err(failed)?))
}

/// The chart of some files, as CSV.
#[pyfunction]
pub(crate) fn read_chart(paths: Vec<PathBuf>) -> PyResult<String> {
    embed::read_chart(&paths).map_err(failed)
}

/// A whole text file.
#[pyfunction]
pub(crate) fn read_text(path: PathBuf) -> PyResult<String> {
    embed::read_text(&path).map_err(failed)
}

/// Writes a file. If that fails, what the file held is still there.
#[pyfunction]
pub(crate) fn save(path: PathBuf, text: &str) -> PyResult<()> {
    embed::save(&path, text).map_err(failed)
}
