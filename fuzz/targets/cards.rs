//! Cards that are read are written in a form that reads the same.

#![no_main]

use cutcard_core::Card;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(cards) = Card::parse_many(text) else { return };
    let written: Vec<String> = cards.iter().map(Card::to_string).collect();
    assert_eq!(Card::parse_many(&written.join(" ")), Ok(cards));
});
