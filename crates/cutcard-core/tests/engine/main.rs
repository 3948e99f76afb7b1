//! The engine, through its public interface.

#![expect(clippy::unwrap_used, reason = "a test's helpers fail by panicking")]

mod events;
mod properties;
mod reference;
mod round;
mod rules;
mod saved;
mod shoe;
mod side_bets;
mod values;

use cutcard_core::{Card, Money, Rules, SideStakes, Wager};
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

/// An ante of 10 with one side bet.
fn ten_and(bet: &str, stake: &str) -> Wager {
    let side = SideStakes::new([(bet.parse().unwrap(), money(stake))]).unwrap();
    Wager { ante: money("10"), side }
}
