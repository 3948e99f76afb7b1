//! A line for `cutcard deal` is refused, or is played to its end with no money lost.

#![no_main]

#[path = "../../crates/cutcard/src/deal/script.rs"]
mod script;

use cutcard_core::{Event, Money, Rules, Seat};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(script) = serde_json::from_str::<script::Script>(text) else { return };
    let Ok(rules) = Rules::default().with(&script.rules) else { return };
    let mut events = Vec::new();
    let is_read = (1..=Seat::COUNT).contains(&script.seats.len());
    if !is_read
        || script.unknown_field(&rules).is_some()
        || script.play(rules, &mut events).is_err()
    {
        return;
    }
    let unsettled = events.iter().map(|event| match event {
        Event::BetPlaced { wager, .. } => wager.total(),
        Event::Acted { stake, .. } => *stake,
        Event::Settled(bet) => -bet.stake,
        _ => Money::ZERO,
    });
    assert_eq!(unsettled.sum::<Money>(), Money::ZERO);
});
