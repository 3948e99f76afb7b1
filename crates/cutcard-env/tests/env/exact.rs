//! The exact values of states and policies.

use std::collections::{BTreeMap, HashMap};

use cutcard_core::{Card, Rules};
use cutcard_env::{Croupier, Env, Field, State};
use cutcard_exact::{Analyser, MOVES, Play, Shares};
use serde_json::json;

use crate::support::{choose, erratic, games, random, task, with};

fn only(action: usize) -> Shares {
    std::array::from_fn(|place| f64::from(place == action))
}

#[test]
fn a_chart_as_a_policy_has_the_charts_edge() {
    for rules in games() {
        let analyser = Analyser::new(&rules);
        let chart = analyser.basic_strategy().unwrap();
        let by_chart = |state: &State| {
            MOVES.map(|play| f64::from(play == chart.decide(state.situation(), &rules)))
        };
        let found = task(&rules, json!({})).evaluate(by_chart).unwrap().ev;
        let exact = analyser.edge(Play::Chart(&chart)).unwrap();
        assert!((found - exact).abs() < 1e-13, "{rules}: {found} is not {exact}");
    }
}

#[test]
fn the_best_policy_lies_between_basic_strategy_and_perfect_play() {
    for rules in games() {
        let (task, analyser) = (task(&rules, json!({})), Analyser::new(&rules));
        let best = task.best_policy().unwrap();
        assert!(best.ev > analyser.edge(Play::Basic).unwrap() - 1e-12, "{rules}");
        assert!(best.ev < analyser.edge(Play::CompositionDependent).unwrap(), "{rules}");
        let greedy = task.evaluate(|it| only(best.states.get(it).map_or(0, |it| it.best())));
        assert!((greedy.unwrap().ev - best.ev).abs() < 1e-12, "{rules}");
    }
}

#[test]
fn a_state_of_one_hand_has_that_hands_values() {
    let rules = with(&Rules::default(), json!({ "max_hands": 1 }));
    let best = task(&rules, json!({})).best_policy().unwrap();
    let is_it = |it: &&State| {
        [Field::Total, Field::Upcard, Field::Soft, Field::CanDouble].map(|field| it.get(field))
            == [19, 10, 1, 1]
    };
    let values = best.states[best.states.keys().find(is_it).unwrap()].values;
    let cards = Card::parse_many("A 8 T").unwrap();
    let hand = Analyser::new(&rules).hand(&cards[..2], cards[2]).unwrap();
    // After a hit the two go on differently, as the state does not tell the cards.
    for action in [0, 2, 4] {
        assert!((values[action].unwrap() - hand.of(MOVES[action]).unwrap()).abs() < 1e-12);
    }
}

/// This is the policy gradient theorem, which ties every frequency and value to the whole gain.
#[test]
fn a_shift_between_moves_gains_the_frequency_times_their_difference() {
    const SHIFT: f64 = 1e-5;
    for rules in games() {
        let task = task(&rules, json!({}));
        let found = task.evaluate(erratic).unwrap();
        for is_split in [false, true] {
            // Each state of that kind shifts by a measure of its own, so errors cannot cancel.
            let shift = |state: &State, action| {
                f64::from((state.get(Field::FromPair) > 0) == is_split)
                    * (random((action, state)) - 0.5)
            };
            let shifted = |by: f64| {
                let policy = |state: &State| {
                    let mut shares = erratic(state);
                    for action in 1..MOVES.len() {
                        let moved = by * shift(state, action) * shares[action] * shares[0];
                        (shares[action], shares[0]) = (shares[action] + moved, shares[0] - moved);
                    }
                    shares
                };
                task.evaluate(policy).unwrap().ev
            };
            let mut slope = 0.0;
            for (state, it) in &found.states {
                let shares = erratic(state);
                for (action, value) in it.values.iter().enumerate().skip(1) {
                    let gain = value.map_or(0.0, |value| value - it.values[0].unwrap());
                    slope +=
                        it.frequency * gain * shift(state, action) * shares[action] * shares[0];
                }
            }
            let measured = (shifted(SHIFT) - shifted(-SHIFT)) / (2.0 * SHIFT);
            assert!(slope.abs() > 1e-6, "{rules}");
            assert!((measured - slope).abs() < 1e-9, "{rules}: {measured} is not {slope}");
        }
    }
}

#[test]
fn play_meets_each_state_as_often_as_it_should_and_wins_as_much() {
    const ROUNDS: u32 = 400_000;
    for rules in games() {
        let task = task(&with(&rules, json!({ "shuffle": "continuous" })), json!({}));
        let exact = task.evaluate(erratic).unwrap();
        let policy = HashMap::<_, _>::from_iter(exact.states.keys().map(|it| (*it, erratic(it))));
        let croupier = &mut Croupier::new(task.clone());
        let (mut env, mut met) = (Env::new(croupier, 1), BTreeMap::<State, f64>::new());
        let (mut sum, mut squares) = (0.0, 0.0);
        for round in 0..ROUNDS {
            for turn in 0.. {
                let seen = env.observe(&task);
                let legal = exact.states[&seen.state].values.map(|it| u32::from(it.is_some()));
                assert_eq!(legal.iter().rfold(0, |bits, bit| bits << 1 | bit), seen.legal);
                *met.entry(seen.state).or_default() += 1.0;
                let step = env.step(croupier, choose(policy[&seen.state], random((round, turn))));
                (sum, squares) = (sum + step.reward, squares + step.reward * step.reward);
                if step.terminated {
                    break;
                }
            }
            env.reset(croupier);
        }
        let (rounds, ev) = (f64::from(ROUNDS), exact.ev);
        assert!((sum - ev * rounds).abs() < 4.0 * f64::sqrt(squares), "{rules}: {sum} for {ev}");
        for (state, it) in &exact.states {
            let (expected, found) = (it.frequency * rounds, met.get(state).unwrap_or(&0.0));
            assert!((found - expected).abs() < 5.0 + 6.0 * expected.sqrt(), "{rules}: {state:?}");
        }
    }
}
