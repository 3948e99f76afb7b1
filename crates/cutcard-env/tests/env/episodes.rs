//! What an episode shows, and what it pays.

use cutcard_core::{Card, Rules};
use cutcard_env::{Env, Field, Settings, Task};
use serde_json::json;

use crate::support::{games, random, task, with};

fn any_action(task: &Task, key: u32) -> usize {
    (random(key) * task.actions() as f64) as usize
}

/// The cards that the text shows.
fn shown(env: &Env, task: &Task) -> Vec<Card> {
    env.render(task).split([' ', '\n']).filter_map(|word| word.parse().ok()).collect()
}

#[test]
fn the_composition_and_the_count_follow_the_shown_cards_and_the_hole_card_comes_last() {
    for rules in games() {
        let task = task(&rules, json!({ "composition": true, "count": "ko", "insurance": true }));
        let (mut env, full) = (Env::new(&task, 2), task.composition().unwrap());
        let (mut before, start) = (full, 4 - 4 * i32::from(rules.decks));
        for key in 0..20_000 {
            let (seen, cards) = (env.observe(&task), shown(&env, &task));
            let less = |mut left: [u16; 10]| {
                for card in &cards {
                    let count = &mut left[usize::from(card.value()) - 1];
                    *count = count.wrapping_sub(1);
                }
                left
            };
            before = if seen.composition == less(before) { before } else { full };
            assert_eq!(seen.composition, less(before), "{rules}");
            let tags = [-1, 1, 1, 1, 1, 1, 1, 0, 0, -1];
            let gone = (0..10).map(|it| tags[it] * i32::from(full[it] - seen.composition[it]));
            let missing_tens = 4 * i32::from(rules.decks) * i32::from(rules.spanish_decks);
            assert_eq!(
                i32::from(seen.state[Field::Count]),
                start - missing_tens + gone.sum::<i32>()
            );
            if env.is_over() {
                before = seen.composition;
                env.reset(&task);
            } else {
                let dealer = env.render(&task).lines().next().unwrap().replace(" ??", "");
                assert_eq!(dealer.len(), "Dealer: AS".len(), "{dealer}");
                env.step(&task, any_action(&task, key));
            }
        }
    }
}

#[test]
fn every_observation_is_in_range_and_a_saved_copy_plays_on_alike() {
    let deep = with(&Rules::default(), json!({ "decks": 1, "penetration": 0.95 }));
    for rules in games().into_iter().chain([deep]) {
        let task = task(&rules, json!({ "count": "zen", "insurance": true, "bets": [0, 1, 2.5] }));
        let (mut env, fields) = (Env::new(&task, 3), task.fields());
        let mut copy = env.clone();
        for key in 0..30_000 {
            let seen = env.observe(&task);
            assert!(fields.iter().all(|(field, range)| range.contains(&seen.state[*field])));
            assert_eq!(copy.observe(&task), seen);
            if key % 997 == 0 {
                copy = Env::restore(&env.save()).unwrap();
            }
            if env.is_over() || key % 1009 == 0 {
                [&mut env, &mut copy].into_iter().for_each(|it| it.reset(&task));
                assert_eq!(env.observe(&task).state[Field::DecksLeft], rules.decks as i8);
            } else {
                let action = any_action(&task, key);
                assert_eq!(env.step(&task, action), copy.step(&task, action));
            }
        }
    }
}

#[test]
fn a_shoe_pays_its_rounds_times_their_bets() {
    let rules = Rules::default();
    let (by_round, by_shoe) = (task(&rules, json!({})), task(&rules, json!({ "bets": [1, 4] })));
    let (mut rounds, mut shoe) = (Env::new(&by_round, 4), Env::new(&by_shoe, 4));
    let mut played = 0;
    while !shoe.is_over() {
        let (mut won, mut net) = (shoe.step(&by_shoe, 5 + played % 2).reward, 0.0);
        while !rounds.is_over() {
            let seen = rounds.observe(&by_round);
            let action = usize::from(seen.state[Field::Total] < 15);
            net += rounds.step(&by_round, action).reward;
            if seen.legal != 1 {
                won += shoe.step(&by_shoe, action).reward;
            }
        }
        assert_eq!(won, net * [1.0, 4.0][played % 2]);
        rounds.reset(&by_round);
        played += 1;
    }
    assert!((35..55).contains(&played));
}

#[test]
fn insurance_pays_two_to_one_on_half_an_ante() {
    let task = task(&Rules::default(), json!({ "insurance": true }));
    let (mut env, mut gains) = (Env::new(&task, 5), Vec::new());
    let finish = |mut env: Env, first| {
        let net = env.step(&task, first).reward;
        net + env.step(&task, 0).reward
    };
    for _ in 0..1000 {
        if env.observe(&task).legal == 0b100001 {
            gains.push(finish(env.clone(), 5) - finish(env.clone(), 0));
        }
        while !env.step(&task, 0).terminated {}
        env.reset(&task);
    }
    gains.sort_by(f64::total_cmp);
    gains.dedup();
    assert_eq!(gains, [-0.5, 1.0]);
}

#[test]
fn settings_that_do_not_fit_the_table_are_refused() {
    let rules = with(&Rules::default(), json!({ "insurance": false }));
    for (settings, cause) in [
        (json!({ "bets": [] }), "1 to 24 bets"),
        (json!({ "bets": [1, 51] }), "from 1 to 50 times the table's minimum, not 51"),
        (json!({ "bets": [0.5] }), "not 0.5"),
        (json!({ "insurance": true }), "do not offer it"),
        (json!({ "count": "hi-low-ish" }), "hi-low-ish"),
    ] {
        let settings: Settings = serde_json::from_value(settings).unwrap();
        let message = Task::new(&rules, settings).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}
