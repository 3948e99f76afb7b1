//! The engine, through its public interface.

#![expect(clippy::unwrap_used, reason = "a test's helpers fail by panicking")]

mod events;
mod properties;
mod reference;
mod round;
mod rules;
mod shoe;
mod values;

use cutcard_core::{Card, Money, Rules};
use serde_json::Value;

fn rules(keys: Value) -> Rules {
    serde_json::from_value(keys).unwrap()
}

fn cards(text: &str) -> Vec<Card> {
    Card::parse_many(text).unwrap()
}

fn money(text: &str) -> Money {
    text.parse().unwrap()
}
