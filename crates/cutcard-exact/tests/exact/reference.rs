//! Figures that others have computed.

use cutcard_exact::{Play, SideBetOdds, Splits};
use serde_json::json;

use crate::support::{analyser, assert_near, card, cards, cases, chart, rules, shoe};

#[test]
fn edges_match_the_reference() {
    for case in cases("edges.jsonl") {
        let analyser = analyser(case["rules"].clone()).with_splits(Splits::Cdz);
        let edge = match case["chart"].as_str() {
            None => analyser.edge(Play::CompositionDependent),
            Some("basic") => analyser.edge(Play::Basic),
            Some(file) => analyser.edge(Play::Chart(&chart(file))),
        };
        let [expected, tolerance] = ["ev", "tolerance"].map(|key| case[key].as_f64().unwrap());
        // Farmer's method is exact too, so only the twelve printed digits limit the agreement.
        let tolerance = if case["source"] == "Hoppe" { tolerance } else { tolerance.min(1e-11) };
        assert_near(edge.unwrap(), expected, tolerance, &case);
    }
}

#[test]
fn hand_values_match_the_reference() {
    for case in cases("hands.jsonl") {
        let mut analyser = analyser(case["rules"].clone()).with_splits(Splits::Cdz);
        if let Some(counts) = case.get("shoe") {
            analyser = analyser.with_shoe(shoe(serde_json::from_value(counts.clone()).unwrap()));
        }
        let [hand, upcard] = ["hand", "up"].map(|key| case[key].as_str().unwrap());
        let found = json!(analyser.hand(&cards(hand), card(upcard)).unwrap());
        let [found, expected] = [&found, &case].map(|values| values["ev"].as_object().unwrap());
        assert_eq!(found.len(), expected.len(), "{case}");
        for (play, ev) in expected {
            assert_near(found[play].as_f64().unwrap(), ev.as_f64().unwrap(), 1e-11, &case);
        }
    }
}

#[test]
fn the_other_games_edges_match_the_reference() {
    for case in cases("games/edges.jsonl") {
        let edge = analyser(case["rules"].clone()).edge(Play::CompositionDependent);
        let [expected, tolerance] = ["ev", "tolerance"].map(|key| case[key].as_f64().unwrap());
        assert_near(edge.unwrap(), expected, tolerance, &case);
    }
}

#[test]
fn the_other_games_hands_and_splits_for_their_own_cards_match_the_reference() {
    for case in ["games/hands.jsonl", "games/splits.jsonl"].into_iter().flat_map(cases) {
        let [hand, upcard] = ["hand", "up"].map(|key| case[key].as_str().unwrap());
        let found =
            json!(analyser(case["rules"].clone()).hand(&cards(hand), card(upcard)).unwrap());
        let [found, expected] = [&found, &case].map(|values| values["ev"].as_object().unwrap());
        // A case has the split alone, or every other move.
        let is_wanted = |play: &&String| (*play == "split") == expected.contains_key("split");
        assert_eq!(found.keys().filter(is_wanted).count(), expected.len(), "{case}");
        for (play, ev) in expected {
            assert_near(found[play].as_f64().unwrap(), ev.as_f64().unwrap(), 1e-11, &case);
        }
    }
}

#[test]
fn side_bets_match_the_reference() {
    for case in ["side-bets.jsonl", "games/side-bets.jsonl"].into_iter().flat_map(cases) {
        let bets = json!(SideBetOdds::all(&rules(case["rules"].clone())).unwrap());
        let found = bets[case["bet"].as_str().unwrap()]["ev"].as_f64().unwrap();
        assert_near(found, case["ev"].as_f64().unwrap(), 1e-11, &case);
    }
}
