//! Games and policies in a line each.

use std::hash::{DefaultHasher, Hash, Hasher};

use cutcard_core::{Preset, Rules};
use cutcard_env::{Settings, State, Task};
use cutcard_exact::Shares;
use serde_json::{Value, json};

pub(crate) fn with(rules: &Rules, keys: Value) -> Rules {
    rules.with(keys.as_object().unwrap()).unwrap()
}

pub(crate) fn task(rules: &Rules, settings: Value) -> Task {
    Task::new(rules, serde_json::from_value::<Settings>(settings).unwrap()).unwrap()
}

/// Between them they change every rule that the analyser plays by.
pub(crate) fn games() -> Vec<Rules> {
    let changed = |keys| with(&Rules::default(), keys);
    vec![
        Rules::default(),
        changed(json!({
            "decks": 1, "surrender": "early", "soft17": "hit", "natural": "6:5", "split": "value",
            "resplit_aces": true,
        })),
        changed(json!({
            "decks": 2, "hole_card": "none", "dealer_natural_takes": "original", "das": false,
            "double": "9-11", "max_hands": 3, "hit_split_aces": true,
        })),
        changed(json!({ "hole_card": "peek-ace", "surrender": "early-ten", "charlie": 5 })),
        with(&Preset::Spanish21.rules(), json!({ "decks": 2, "max_doubles": 2 })),
        Preset::FreeBet.rules(),
    ]
}

/// A number from 0 to 1 that follows from its argument.
pub(crate) fn random(key: impl Hash) -> f64 {
    let mut hasher = DefaultHasher::new();
    key.hash(&mut hasher);
    (hasher.finish() >> 11) as f64 / (1u64 << 53) as f64
}

/// Odd chances that differ in every state, with illegal moves among them and many splits.
pub(crate) fn erratic(state: &State) -> Shares {
    let weights = [1, 2, 3, 4, 5].map(|it| random((state, it)) * if it == 4 { 5.0 } else { 1.0 });
    weights.map(|weight| weight / weights.iter().sum::<f64>())
}

pub(crate) fn choose(shares: Shares, mut chance: f64) -> usize {
    let is_chosen = |share: &f64| {
        chance -= share;
        chance < 0.0
    };
    shares.iter().position(is_chosen).unwrap_or(0)
}
