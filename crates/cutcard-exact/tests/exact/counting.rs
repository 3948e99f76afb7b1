//! Effects of removal, the correlations of counts, and what each rule adds.

use cutcard_exact::{Play, Splits};
use cutcard_strategy::Count;
use serde_json::json;

use crate::support::{analyser, assert_near, cases, chart, shoe};

#[test]
fn an_effect_of_removal_is_the_edge_of_the_shoe_without_that_card() {
    let (analyser, chart) = (analyser(json!({"decks": 1})), chart("charts/single-s17.csv"));
    let removal = analyser.effects_of_removal(Play::Basic).unwrap();
    let without_a_five = analyser.with_shoe(shoe([4, 4, 4, 4, 3, 4, 4, 4, 4, 16]));
    let edge = without_a_five.edge(Play::Chart(&chart)).unwrap();
    assert_near(removal.ev + removal.betting[4], edge, 1e-14, "a five");

    // A card that nobody sees changes nothing, so the effects on a fixed chart cancel out.
    let unseen = removal.betting.iter().zip(removal.shoe).map(|(by, cards)| by * f64::from(cards));
    assert_near(unseen.sum(), 0.0, 1e-12, "an unseen card");
}

#[test]
fn counts_have_their_well_known_correlations() {
    let analyser = analyser(json!({"decks": 1, "surrender": "none"}));
    let removal = analyser.effects_of_removal(Play::Basic).unwrap();
    for (name, betting, insurance) in [
        ("hi-lo", 0.97, 0.76),
        ("ko", 0.98, 0.78),
        ("hi-opt-ii", 0.91, 0.91),
        ("zen", 0.96, 0.85),
        ("halves", 0.99, 0.72),
    ] {
        let found = removal.correlations(&name.parse().unwrap());
        assert_near(found.betting, betting, 0.01, name);
        assert_near(found.insurance, insurance, 0.01, name);
    }
    let of = |tags| removal.correlations(&Count::from_tags(tags).unwrap());
    assert_near(of([4., 4., 4., 4., 4., 4., 4., 4., 4., -9.]).insurance, 1.0, 1e-12, "tens");
    assert_eq!(of([3.0; 10]).betting, 0.0);
}

#[test]
fn a_rules_effect_is_the_difference_of_two_reference_edges() {
    let edges = cases("edges.jsonl");
    let reference =
        |rules| edges.iter().find(|case| case["rules"] == rules).unwrap()["ev"].as_f64();
    let [standing, hitting] = [json!({}), json!({"soft17": "hit"})].map(reference);
    let cost = hitting.unwrap() - standing.unwrap();

    let analyser = analyser(json!({"soft17": "hit"})).with_splits(Splits::Cdz);
    let effects = analyser.rule_effects(Play::CompositionDependent).unwrap();
    let (changed, others): (Vec<_>, Vec<_>) = effects.iter().partition(|rule| rule.key == "soft17");
    assert_near(changed[0].adds.unwrap(), cost, 1e-11, "hitting soft 17");
    assert_near(changed[0].alternatives[0].change, -cost, 1e-11, "standing instead");
    assert!(others.iter().all(|rule| rule.adds == Some(0.0) && !rule.alternatives.is_empty()));
}

#[test]
fn a_rule_that_needs_another_changes_with_it_and_one_that_clashes_is_left_out() {
    let game =
        json!({"player_21_wins": true, "bonus_21": true, "double_rescue": true, "max_hands": 1});
    let edge = |keys| analyser(keys).edge(Play::CompositionDependent).unwrap();
    let effects = analyser(game.clone()).rule_effects(Play::CompositionDependent).unwrap();
    let effect = |key| effects.iter().find(|effect| effect.key == key);
    let (wins, plain) =
        (effect("player_21_wins").unwrap(), json!({"double_rescue": true, "max_hands": 1}));
    assert_eq!((wins.adds, wins.alternatives[0].with.as_deref()), (None, Some("bonus_21=false")));
    assert_near(wins.alternatives[0].change, edge(plain) - edge(game), 1e-15, "losing both");
    assert_eq!(effect("free_splits"), None);
}

#[test]
fn threads_do_not_change_an_answer() {
    let analyser = analyser(json!({"decks": 2}));
    assert_eq!(analyser.edge(Play::Basic), analyser.clone().parallel().edge(Play::Basic));
}
