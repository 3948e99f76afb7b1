//! What the tests share.

use std::fs;
use std::path::{Path, PathBuf};

use cutcard_core::{Card, Rules};
use cutcard_exact::{Analyser, Composition};
use cutcard_strategy::Chart;
use serde_json::Value;

pub(crate) fn data(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/data").join(name)
}

pub(crate) fn cases(name: &str) -> Vec<Value> {
    let text = fs::read_to_string(data(name)).unwrap();
    let cases: Vec<Value> = text.lines().map(|line| line.parse().unwrap()).collect();
    assert!(!cases.is_empty());
    cases
}

pub(crate) fn chart(name: &str) -> Chart {
    Chart::load(&data(name)).unwrap()
}

pub(crate) fn rules(keys: Value) -> Rules {
    serde_json::from_value(keys).unwrap()
}

pub(crate) fn analyser(keys: Value) -> Analyser {
    Analyser::new(&rules(keys))
}

pub(crate) fn shoe(counts: [u16; 10]) -> Composition {
    Composition::from_values(counts).unwrap()
}

pub(crate) fn cards(text: &str) -> Vec<Card> {
    Card::parse_many(text).unwrap()
}

pub(crate) fn card(text: &str) -> Card {
    cards(text)[0]
}

#[track_caller]
pub(crate) fn assert_near(found: f64, expected: f64, tolerance: f64, what: impl std::fmt::Display) {
    assert!((found - expected).abs() <= tolerance, "{what}: found {found}, expected {expected}");
}
