//! The simulator against published runs, and against the analyser.

#![expect(clippy::print_stdout, reason = "the long run shows its figures, with --nocapture")]

use cutcard_exact::{Analyser, Play, SideBetOdds};
use cutcard_sim::Setup;
use cutcard_strategy::Player;
use serde_json::{Value, json};

use crate::support::{assert_near, last_player, reference, rules, run, setup};

/// Enough for a tolerance of a tenth of an ordinary game's edge, or less.
const ROUNDS: u64 = 300_000_000;

/// Four standard errors, which must be small beside the edge for agreement to mean anything.
#[track_caller]
fn tolerance(se: f64, ev: f64) -> f64 {
    assert!(4.0 * se < ev.abs() / 5.0, "an error of {se} could hide a fifth of an edge of {ev}");
    4.0 * se
}

fn published_runs_agree(rounds: u64) {
    for line in std::fs::read_to_string(reference("sims.jsonl")).unwrap().lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let load = |name: &Value| Player::load(&reference(name.as_str().unwrap()));
        let players = case["players"].as_array().unwrap().iter().map(|name| load(name).unwrap());
        let setup = Setup::new(rules(case["rules"].clone()), players).unwrap();
        let found = last_player(&run(&setup, rounds));
        let [ev, se] = ["ev", "se"].map(|key| case[key].as_f64().unwrap());
        println!(
            "{:+.7} ± {:.7} against {ev:+.7}: sd {:.4}, bet {:.4}",
            found.ev, found.se, found.sd, found.average_bet
        );
        assert_near(found.ev, ev, tolerance(found.se.hypot(se), ev));
        // Bets vary by the shoe, so these two settle more slowly than the rounds would suggest.
        let slack = 20.0 / (rounds as f64).sqrt();
        for (value, key) in [(found.sd, "sd"), (found.average_bet, "average_bet")] {
            case[key].as_f64().inspect(|&expected| assert_near(value, expected, slack * expected));
        }
    }
}

fn a_continuous_shuffler_agrees_with_the_analyser(rounds: u64) {
    for mut keys in [
        json!({ "decks": 1, "soft17": "hit", "natural": "6:5", "double": "10-11" }),
        json!({ "hole_card": "none", "surrender": "early-ten", "resplit_aces": true }),
        json!({ "hole_card": "peek-ace", "dealer_natural_takes": "original", "split": "value" }),
        json!({ "decks": 2, "surrender": "early", "hit_split_aces": true, "double_any_cards": true }),
    ] {
        keys["shuffle"] = json!("continuous");
        let rules = rules(keys);
        let analyser = Analyser::new(&rules);
        let (chart, exact) =
            (analyser.basic_strategy().unwrap(), analyser.edge(Play::Basic).unwrap());
        let found = last_player(&run(&Setup::new(rules, [Player::flat(chart)]).unwrap(), rounds));
        println!("{:+.7} ± {:.7} against {exact:+.7}", found.ev, found.se);
        assert_near(found.ev, exact, tolerance(found.se, exact));
    }
}

#[test]
fn runs_agree_with_the_published_ones() {
    published_runs_agree(ROUNDS);
}

#[test]
fn runs_agree_with_the_analyser() {
    a_continuous_shuffler_agrees_with_the_analyser(ROUNDS);
}

#[test]
fn a_run_under_one_wrong_rule_does_not_agree_with_the_analyser() {
    // Resplitting aces is worth 0.07%, less than almost any other rule.
    let [plain, resplit] =
        [false, true].map(|it| rules(json!({ "shuffle": "continuous", "resplit_aces": it })));
    let (chart, exact) = (
        Analyser::new(&plain).basic_strategy().unwrap(),
        Analyser::new(&plain).edge(Play::Basic).unwrap(),
    );
    let found = last_player(&run(&Setup::new(resplit, [Player::flat(chart)]).unwrap(), ROUNDS));
    assert!(found.ev - exact > tolerance(found.se, exact), "{} against {exact}", found.ev);
}

#[test]
#[ignore = "takes minutes, with --release"]
fn ten_billion_rounds_agree_with_the_published_runs_and_the_analyser() {
    published_runs_agree(10_000_000_000);
    a_continuous_shuffler_agrees_with_the_analyser(10_000_000_000);
}

#[test]
fn a_side_bet_loses_what_the_analyser_says_and_leaves_the_flat_edge_alone() {
    // Even odds for every pair keep the variance, and so the error, small.
    let keys = json!({ "shuffle": "continuous", "perfect_pairs": [1, 1, 1] });
    let [plain, with_bet] = ["", "perfect_pairs = 5"]
        .map(|file| last_player(&run(&setup(keys.clone(), &[file]), 40_000)));
    let exact =
        json!(SideBetOdds::all(&rules(keys)).unwrap())["perfect_pairs"]["ev"].as_f64().unwrap();
    assert_near(with_bet.side_bet_edge.unwrap(), exact, 0.011);
    assert_near(with_bet.ev - plain.ev, with_bet.side_bet_edge.unwrap() / 2.0, 1e-12);
    assert_eq!((with_bet.flat_edge, plain.side_bet_edge), (plain.flat_edge, None));
}
