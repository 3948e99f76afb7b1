//! Rules that are accepted are written without loss, and some bet can be made under them.

#![no_main]

use cutcard_core::{Rules, Wager};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let read = serde_json::from_str::<Rules>(text).ok().or_else(|| toml::from_str(text).ok());
    let Some(rules) = read else { return };
    let written = toml::to_string(&rules).expect("rules can be written");
    assert_eq!(toml::from_str::<Rules>(&written).as_ref(), Ok(&rules));
    assert_eq!(Wager::ante(rules.min_bet).check(&rules), Ok(()));
    assert!((usize::from(rules.burn) + 1..=rules.cards()).contains(&rules.cut()));
});
