//! The coach and the review.

use serde_json::{Value, json};

use super::practice::{deal_chosen, practice};
use crate::harness::Server;
use crate::support::{self, cutcard};

#[track_caller]
fn assert_close(value: &Value, expected: f64) {
    assert!((value.as_f64().unwrap() - expected).abs() < 1e-9, "{value} is not {expected}");
}

#[test]
fn advice_is_the_analysers_for_the_cards_seen_whatever_the_hole_card() {
    let server = Server::seeded();
    let owner = server.guest("Owner");
    let table = practice(&owner, json!({"decks": 1}));
    let exact =
        support::json(&mut cutcard(&["ev", "9 7", "--up", "T", "--rule", "decks=1", "--json"]));
    for dealer in ["T 5", "T K"] {
        let view = deal_chosen(&owner, &table, ["9 7", dealer, ""]);
        let coaching = owner.get(&format!("{table}/coach?seat=1")).ok();
        assert_eq!(coaching["advice"]["best"], exact["best"]);
        for (chosen, value) in exact["ev"].as_object().unwrap() {
            assert_close(&coaching["advice"]["values"][chosen], value.as_f64().unwrap());
        }
        assert_eq!(
            (&coaching["count"]["running_count"], &coaching["count"]["unseen"]),
            (&json!(-1.0), &json!(49))
        );
        owner.play_out(&table, view);
    }
}

#[test]
fn the_count_at_a_house_table_runs_over_the_rounds_of_a_shoe() {
    let server = Server::seeded();
    let (table, player) = (server.table(json!({"rules": {"decks": 1}})), server.guest("Guest"));
    player.sit(&table, 1, 1000);
    for _ in 0..30 {
        player.play_out(&table, player.bet_and_deal(&table, 1));
    }
    player.deal_until_turn(&table, 1);
    let events = player.events(&table);
    let shoe = events.iter().rev().take_while(|event| event["type"] != "shoe_shuffled");
    let ranks: Vec<char> =
        shoe.filter_map(|event| event["card"].as_str()?.chars().next()).collect();
    let running: i32 = ranks
        .iter()
        .map(|rank| i32::from("23456".contains(*rank)) - i32::from("TJQKA".contains(*rank)))
        .sum();
    let count = &player.get(&format!("{table}/coach")).ok()["count"];
    assert_close(&count["true_count"], f64::from(running) * 52.0 / (52 - ranks.len()) as f64);
    assert_eq!(count["unseen"], 52 - ranks.len());
}

#[test]
fn a_review_prices_the_errors_and_leaves_out_those_undone() {
    let server = Server::seeded();
    let owner = server.guest("Owner");
    let table = practice(&owner, json!({}));
    let edge = support::json(&mut cutcard(&["edge", "--json"]))["ev"].as_f64().unwrap();
    let insurance = deal_chosen(&owner, &table, ["T T", "A 6", "A"]);
    let turn = owner.answer(&table, &insurance["prompts"][0], "insure").ok();
    owner.answer(&table, &turn["prompts"][0], "hit").ok();
    let again = owner.post(&format!("{table}/undo"), Value::Null).ok();
    owner.answer(&table, &again["prompts"][0], "stand").ok();

    // 94 of the 309 unseen cards are tens, and insurance of 5 pays 2:1.
    let price = -5.0 * (3.0 * 94.0 / 309.0 - 1.0);
    let review = owner.get(&format!("{table}/review")).ok();
    assert_eq!(
        [&review["rounds"], &review["decisions"], &review["net"]],
        [&json!(1), &json!(2), &json!("5.00")]
    );
    assert_eq!(
        (review["mistakes"].as_array().unwrap().len(), &review["mistakes"][0]["best"]),
        (1, &json!("decline"))
    );
    assert_close(&review["errors"], price);
    assert_close(&review["expected"], 10.0 * edge);
    assert_close(&review["luck"], 5.0 - 10.0 * edge + price);
}
