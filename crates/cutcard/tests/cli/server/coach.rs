//! The coach and the review.

use cutcard_core::{Card, Event, Move, Preset, Question, Rules, Seat, Table};
use cutcard_sim::{Monitor, basic_strategy, fit};
use cutcard_strategy::{Bot, Player, PlayerFile, Strategy};
use serde_json::{Value, json};

use super::practice::{deal_chosen, practice};
use crate::harness::{Client, Server};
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

/// Plays rounds in seat 1 as the simulator's own bot would, and calls `after` with each one's number.
fn play_as(
    player: Player,
    owner: &Client,
    table: &str,
    rules: &Rules,
    rounds: usize,
    mut after: impl FnMut(usize),
) {
    let (mut bot, mut felt, mut seq) = (Bot::new(player, rules), Table::new(rules.clone()), 0);
    for round in 1..=rounds {
        let mut view = owner.bet_and_deal(table, 1);
        loop {
            while seq < view["seq"].as_u64().unwrap() {
                for event in owner.get(&format!("{table}/events?after={seq}")).ok()["events"]
                    .as_array()
                    .unwrap()
                {
                    seq = event["seq"].as_u64().unwrap();
                    if let Ok(event) = serde_json::from_value::<Event>(event.clone()) {
                        felt.apply(&event);
                        bot.observe(&event);
                    } else if event["type"] == "shoe_shuffled" {
                        bot.shuffled(rules);
                    }
                }
            }
            let Some(question): Option<Question> = felt.question(Seat::FIRST) else { break };
            let play: Move = bot.act(&felt, Seat::FIRST, question).kind();
            view = owner.answer(table, &view["prompts"][0], json!(play).as_str().unwrap()).ok();
        }
        after(round);
    }
}

#[test]
fn a_thousand_rounds_of_the_chosen_strategy_have_no_mistake() {
    let own =
        "count = 'zen'\ndeck_estimate = 'half'\ninsure_at = 1\ndeviations = ['12 v 4 hit below 9']";
    let keys = json!({"decks": 2, "surrender": "early"});
    let rules: Rules = serde_json::from_value(keys.clone()).unwrap();
    let chart = basic_strategy(&rules).unwrap();
    let counter = fit(Player::hi_lo(chart.clone()), &rules, &Monitor::default()).unwrap();
    let server = Server::seeded();
    for (player, asked) in [
        (Player::flat(chart.clone()), json!({})),
        (counter, json!({"level": "own"})),
        (PlayerFile::from_toml(own).unwrap().into_player(chart).unwrap(), json!({"player": own})),
    ] {
        let owner = server.guest("Owner");
        let table = practice(&owner, keys.clone());
        let review = |asked: &Value| owner.post(&format!("{table}/review"), asked.clone()).ok();
        let mut remarks = 0;
        play_as(player, &owner, &table, &rules, 1000, |round| {
            if round % 100 == 0 {
                let review = review(&asked);
                assert_eq!(
                    (&review["rounds"], &review["mistakes"]),
                    (&json!(100), &json!([])),
                    "{asked}"
                );
                remarks += review["remarks"].as_array().unwrap().len();
            }
        });
        assert!(remarks > 0 && review(&json!({"level": "perfect"}))["errors"].as_f64() > Some(0.0));
    }
}

#[test]
fn the_cards_seen_make_a_remark_and_the_hint_stays_the_chart_s() {
    let server = Server::seeded();
    let owner = server.guest("Owner");
    let table = practice(&owner, json!({}));
    let view = deal_chosen(&owner, &table, ["T 2", "4 7", ""]);
    let advice =
        |level| owner.get(&format!("{table}/coach?seat=1&level={level}")).ok()["advice"].clone();
    assert_eq!(
        [&advice("basic")["play"], &advice("basic")["best"], &advice("perfect")["play"]],
        ["stand", "hit", "hit"]
    );
    assert!(advice("basic")["reason"].as_str().unwrap().contains("these very cards"));
    owner.answer(&table, &view["prompts"][0], "stand").ok();
    let review = owner.get(&format!("{table}/review")).ok();
    assert_eq!((&review["mistakes"], &review["remarks"][0]["cost"]), (&json!([]), &json!(0.0)));
}

#[test]
fn a_review_and_the_count_outlast_a_full_table_and_any_number_of_bets() {
    let server = Server::seeded();
    let (owner, rules) = (server.guest("Owner"), json!({"decks": 8}));
    let (practice, house) =
        (practice(&owner, rules.clone()), server.table(json!({"rules": rules})));
    owner.sit(&house, 1, 1000);
    for (table, boss) in [(practice, &owner), (house, &server.pit())] {
        (0..6).for_each(|_| drop(boss.post(&format!("{table}/bots"), json!({})).ok()));
        let mut nets = Vec::new();
        for _ in 0..103 {
            for amount in 11..22 {
                owner.command(&table, json!({"type": "bet", "seat": 1, "amount": amount})).ok();
            }
            let before = crate::harness::cents(&owner.get(&table).ok()["seats"][0]["chips"]) + 2100;
            let view = owner.play_out(&table, owner.bet_and_deal(&table, 1));
            nets.push(crate::harness::cents(&view["seats"][0]["chips"]) - before);
        }
        let review = owner.get(&format!("{table}/review")).ok();
        assert_eq!(
            (&review["rounds"], crate::harness::cents(&review["net"])),
            (&json!(100), nets[3..].iter().sum())
        );

        owner.deal_until_turn(&table, 1);
        let events = owner.events(&table);
        let shoe = events.iter().rev().take_while(|event| event["type"] != "shoe_shuffled");
        let seen = shoe.filter_map(|event| event["card"].as_str()?.parse::<Card>().ok()).count();
        assert_eq!(owner.get(&format!("{table}/coach")).ok()["count"]["unseen"], 416 - seen);
    }
}

#[test]
fn basic_strategy_makes_no_mistake_in_spanish_21_or_free_bet() {
    let server = Server::seeded();
    for preset in [Preset::Spanish21, Preset::FreeBet] {
        let (rules, owner) = (preset.rules(), server.guest("Owner"));
        let table = practice(&owner, json!(rules));
        let player = Player::flat(basic_strategy(&rules).unwrap());
        play_as(player, &owner, &table, &rules, 40, |_| {});
        let review = owner.get(&format!("{table}/review")).ok();
        assert_eq!((&review["rounds"], &review["mistakes"]), (&json!(40), &json!([])));
        // A decision that could not be valued would be left out.
        let acted = owner.events(&table).into_iter().filter(|event| event["type"] == "acted");
        assert_eq!(review["decisions"], acted.count());
    }
}

#[test]
fn the_coach_knows_suits_rescues_and_free_hands() {
    let server = Server::seeded();
    for (preset, chosen, moves, (play, doubles, free)) in [
        (Preset::Spanish21, ["7S 8S", "4 K", ""], &[][..], ("hit", 0, false)),
        (Preset::Spanish21, ["7S 8H", "4 K", ""], &[], ("stand", 0, false)),
        (Preset::Spanish21, ["6 5", "9 K", "3"], &["double"], ("surrender", 1, false)),
        (Preset::FreeBet, ["9 9", "8 K", "K 8"], &["split", "stand"], ("hit", 0, true)),
    ] {
        let owner = server.guest("Owner");
        let table = practice(&owner, json!(preset.rules()));
        let mut view = deal_chosen(&owner, &table, chosen);
        for made in moves {
            view = owner.answer(&table, &view["prompts"][0], made).ok();
        }
        let advice = &owner.get(&format!("{table}/coach?seat=1")).ok()["advice"];
        let found = ["play", "best", "doubles", "free"].map(|key| &advice[key]);
        assert_eq!(json!(found), json!([play, play, doubles, free]), "{chosen:?}");
    }
}
