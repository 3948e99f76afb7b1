//! Players' own limits.

use serde_json::{Value, json};

use crate::harness::{Answer, Client, Server, at_once, cents, route};

fn set(player: &Client, limits: Value) -> Answer {
    player.call("PUT", "/me/limits", limits)
}

fn bet(player: &Client, table: &str, seat: u8, amount: u32) -> Answer {
    player.command(table, json!({"type": "bet", "seat": seat, "amount": amount}))
}

#[test]
fn a_loss_limit_stops_play_and_lifting_it_must_wait_even_past_a_restart() {
    let mut server = Server::seeded();
    let (table, ada) = (server.table(json!({})), server.guest("Ada"));
    ada.sit(&table, 1, 500);
    set(&ada, json!({"loss": 25})).ok();
    while cents(&ada.get("/me/limits").ok()["lost"]) <= 1500 {
        let mut view = ada.bet_and_deal(&table, 1);
        while let Some(prompt) = view["prompts"].get(0) {
            let worst = if prompt["question"] == "play" { "hit" } else { "decline" };
            view = ada.answer(&table, prompt, worst).ok();
        }
    }
    assert!(cents(&ada.get("/me/stats").ok()["net"]) >= -2500);
    let message = bet(&ada, &table, 1, 10).refused(409, "loss_limit");
    assert!(message.starts_with("your loss limit of 25.00 in 24 hours leaves you"), "{message}");

    let lifted = set(&ada, json!({})).ok();
    assert_eq!(lifted["in_force"]["loss"], "25.00");
    assert_eq!(lifted["pending"]["limits"], json!({"loss": null, "minutes": null}));
    let record = &server.pit().get("/pit/records").ok()["records"][0];
    assert_eq!(record["limits"]["pending"], lifted["pending"]);

    server.crash_and_restart();
    let ada = server.same(&ada);
    bet(&ada, &table, 1, 10).refused(409, "loss_limit");
    ada.command(&table, json!({"type": "leave", "seat": 1})).ok();
}

#[test]
fn open_stakes_count_towards_a_loss_limit_but_for_the_one_being_replaced() {
    let server = Server::seeded();
    let (here, there) = (server.table(json!({})), server.table(json!({})));
    let ada = server.guest("Ada");
    ada.sit(&here, 1, 100);
    ada.sit(&here, 2, 100);
    ada.sit(&there, 1, 100);
    set(&ada, json!({"loss": 40})).ok();
    bet(&ada, &here, 1, 25).ok();
    bet(&ada, &here, 1, 30).ok();
    bet(&ada, &here, 2, 15).refused(409, "loss_limit");
    bet(&ada, &there, 1, 15).refused(409, "loss_limit");
    bet(&ada, &there, 1, 10).ok();
}

#[test]
fn bets_at_six_tables_at_once_stay_within_a_loss_limit() {
    let server = Server::seeded();
    let (tables, ada) = ([(); 6].map(|()| server.table(json!({}))), server.guest("Ada"));
    tables.iter().for_each(|table| drop(ada.sit(table, 1, 100)));
    set(&ada, json!({"loss": 100})).ok();
    for _ in 0..5 {
        let answers = at_once(6, |table| bet(&ada, &tables[table], 1, 100));
        let (taken, refused): (Vec<_>, Vec<_>) =
            answers.into_iter().partition(|it| it.status == 200);
        assert_eq!(taken.len(), 1);
        refused.into_iter().for_each(|answer| drop(answer.refused(409, "loss_limit")));
        let table = route(&taken.into_iter().next().unwrap().ok());
        ada.command(&table, json!({"type": "clear_bet", "seat": 1})).ok();
    }
}

#[test]
fn a_tighter_limit_gives_back_chips_that_are_down_but_not_dealt() {
    let server = Server::seeded();
    let (table, ada) = (server.table(json!({})), server.guest("Ada"));
    ada.sit(&table, 1, 500);
    bet(&ada, &table, 1, 200).ok();
    set(&ada, json!({"loss": 50})).ok();
    ada.command(&table, json!({"type": "deal"})).refused(409, "illegal_action");
    let view = ada.get(&table).ok();
    assert_eq!([&view["round"], &view["seats"][0]["chips"]], [&json!(0), &json!("500.00")]);
    assert!(ada.events(&table).iter().any(|event| event["type"] == "bet_returned"));
}

#[test]
fn a_move_that_could_pass_a_loss_limit_is_unavailable_and_says_why() {
    let server = Server::seeded();
    let table = server.table(json!({"rules": {"split": "value"}}));
    let mut untried = vec!["double", "split", "insure"];
    while !untried.is_empty() {
        let ada = server.guest("Ada");
        ada.sit(&table, 1, 100);
        set(&ada, json!({"loss": 10})).ok();
        let mut view = ada.bet_and_deal(&table, 1);
        while let Some(prompt) = view["prompts"].get(0) {
            assert_eq!(prompt["stakes"], json!({}));
            untried.retain(|&costly| {
                let why = &prompt["unavailable"][costly];
                if why["error"] == "loss_limit" {
                    assert_eq!(
                        ada.answer(&table, prompt, costly).refused(409, "loss_limit"),
                        why["message"]
                    );
                }
                why["error"] != "loss_limit"
            });
            let free = if prompt["question"] == "play" { "stand" } else { "decline" };
            view = ada.answer(&table, prompt, free).ok();
        }
        ada.command(&table, json!({"type": "leave", "seat": 1})).ok();
        assert!(view["round"].as_u64() < Some(100), "never asked to {untried:?}");
    }
}

#[test]
fn a_limit_that_makes_no_sense_is_refused_and_changes_nothing() {
    let server = Server::seeded();
    let ada = server.guest("Ada");
    let before = set(&ada, json!({"loss": 100, "minutes": 60})).ok();
    for (limits, cause) in [
        (json!({"loss": "-1"}), "below zero"),
        (json!({"minutes": 0}), "from 1 to 720 minutes"),
        (json!({"minutes": 721}), "not 721"),
        (json!({"losses": 5}), "unknown field `losses`"),
    ] {
        let message = set(&ada, limits).refused(400, "invalid_request");
        assert!(message.contains(cause), "{message}");
    }
    assert_eq!(ada.get("/me/limits").ok(), before);
}
