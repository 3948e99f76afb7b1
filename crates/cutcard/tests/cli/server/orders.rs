//! An order acts once, and on what its giver saw.

use serde_json::{Value, json};

use super::practice::{deal_chosen, practice};
use crate::audit::audited;
use crate::harness::{Answer, Server, at_once, route};

fn count(events: &[Value], kind: &str) -> usize {
    events.iter().filter(|event| event["type"] == kind).count()
}

#[test]
fn a_void_or_a_shuffle_that_comes_late_leaves_the_next_round_and_shoe_alone() {
    let server = Server::seeded();
    let (table, ada) = (server.table(json!({})), server.guest("Ada"));
    let order = |what: &str, body| server.pit().post(&format!("{table}/{what}"), body);
    ada.sit(&table, 1, 500);
    let seen = ada.deal_until_turn(&table, 1);
    ada.play_out(&table, seen.clone());
    let late_void = json!({"reason": "late", "round": seen["round"]});
    let shuffle = json!({"reason": "late", "shoe": seen["shoe"]["number"]});
    order("shuffle", shuffle.clone()).ok();
    let next = ada.deal_until_turn(&table, 1);

    assert!(order("void", late_void).refused(409, "stale").starts_with("that was for round"));
    order("shuffle", shuffle).refused(409, "stale");
    assert_eq!(ada.get(&table).ok(), next);
    let void = order("void", json!({"reason": "in time", "round": next["round"]})).ok();
    assert_eq!(void["seats"][0]["results"][0]["reason"], "void");
}

#[test]
fn an_order_sent_again_at_once_or_after_a_restart_acts_once() {
    let mut server = Server::seeded();
    let (table, ada) = (server.table(json!({})), server.guest("Ada"));
    let player = format!("/players/{}", ada.get("/me").ok()["id"]);
    let orders = [
        (format!("{player}/adjust"), json!({"id": "a", "amount": 50, "reason": "a gift"})),
        ("/tables".to_owned(), json!({"id": "b", "name": "Only one"})),
        (format!("{table}/bots"), json!({"id": "c"})),
        (format!("{table}/shuffle"), json!({"id": "d", "reason": "a drill"})),
        (format!("{table}/pause"), json!({"id": "e"})),
    ];
    for (route, order) in &orders {
        at_once(4, |_| server.pit().post(route, order.clone()).ok());
    }
    server.pit().post(&format!("{table}/resume"), json!({})).ok();
    server.crash_and_restart();
    orders.iter().for_each(|(route, order)| drop(server.pit().post(route, order.clone()).ok()));

    let (pit, events) = (server.pit(), server.pit().events(&table));
    assert_eq!(pit.get(&player).ok()["balance"], "1050.00");
    assert_eq!(pit.get("/tables").text.matches("Only one").count(), 1);
    assert_eq!(
        ["seat_taken", "shuffle_ordered", "paused"].map(|kind| count(&events, kind)),
        [1; 3]
    );
    assert_eq!(pit.get(&table).ok()["status"], "open");
    assert_eq!(audited(&server.database)["ok"], true);
}

#[test]
fn an_order_that_changed_nothing_does_not_act_when_it_comes_again() {
    let server = Server::seeded();
    let table = server.table(json!({}));
    let order =
        |what: &str, id| server.pit().post(&format!("{table}/{what}"), json!({"id": id})).ok();
    order("resume", "idle");
    order("pause", "meant");
    assert_eq!(order("resume", "idle")["status"], "paused");
}

#[test]
fn a_players_own_orders_act_once() {
    let server = Server::seeded();
    let ada = server.guest("Ada");
    let opened = at_once(4, |_| route(&ada.post("/practice", json!({"id": "a"})).ok()));
    assert!(opened.iter().all(|table| *table == opened[0]), "{opened:?}");

    let table = practice(&ada, json!({}));
    let dealt = deal_chosen(&ada, &table, ["2 3", "T 7", "2 2"]);
    let hit = ada.answer(&table, &dealt["prompts"][0], "hit").ok();
    ada.answer(&table, &hit["prompts"][0], "hit").ok();
    for _ in 0..2 {
        assert_eq!(
            ada.post(&format!("{table}/undo"), json!({"id": "b"})).ok()["seats"],
            hit["seats"]
        );
    }

    let adjust = format!("/players/{}/adjust", ada.get("/me").ok()["id"]);
    for balance in ["1000.00", "0.00"] {
        server.pit().post(&adjust, json!({"amount": -1000, "reason": "a drill"})).ok();
        assert_eq!(ada.post("/me/top-up", json!({"id": "c"})).ok()["balance"], balance);
    }
}

#[test]
fn settings_saved_from_an_older_view_undo_nothing() {
    let server = Server::seeded();
    let (table, pit) = (server.table(json!({})), server.pit());
    let seen = pit.get(&table).ok()["version"].clone();
    server.guest("Ada").sit(&table, 1, 100);
    let changed =
        pit.call("PATCH", &table, json!({"version": seen, "rules": {"min_bet": 25}})).ok();
    pit.call("PATCH", &table, json!({"version": seen, "rules": {"min_bet": 5}}))
        .refused(409, "stale");
    pit.post(&format!("{table}/pause"), json!({"version": seen})).refused(409, "stale");
    assert_eq!(pit.get(&table).ok(), changed);
}

#[test]
fn a_field_that_is_not_known_is_refused_and_named() {
    let server = Server::seeded();
    let (table, ada, pit) = (server.table(json!({})), server.guest("Ada"), server.pit());
    ada.sit(&table, 1, 500);
    let view = ada.deal_until_turn(&table, 1);
    let (turn, me) = (&view["prompts"][0]["turn"], ada.get("/me").ok());
    let named = |answer: Answer| {
        let message = answer.refused(400, "invalid_request");
        assert!(message.contains("unknown field `oops`"), "{message}");
    };
    for mut command in [
        json!({"type": "bet", "seat": 1, "amount": 10}),
        json!({"type": "sit", "seat": 2, "buy_in": 100}),
        json!({"type": "add_chips", "seat": 1, "amount": 10}),
        json!({"type": "double", "seat": 1, "turn": turn}),
        json!({"type": "leave", "seat": 1}),
        json!({"type": "deal"}),
    ] {
        command["oops"] = json!(5);
        named(ada.command(&table, command));
    }
    named(ada.post("/me/top-up", json!({"oops": 5})));
    named(pit.post(
        &format!("/players/{}/adjust", me["id"]),
        json!({"amount": 5, "reason": "a", "oops": 5}),
    ));
    named(pit.post(&format!("{table}/void"), json!({"reason": "a", "oops": 5})));
    named(pit.post(&format!("{table}/close"), json!({"oops": 5})));
    assert_eq!((ada.get(&table).ok(), ada.get("/me").ok()), (view, me));
}

#[test]
fn new_limits_do_not_wait_behind_a_change_of_decks() {
    let server = Server::seeded();
    let (table, ada) = (server.table(json!({})), server.guest("Ada"));
    ada.sit(&table, 1, 500);
    ada.play_out(&table, ada.bet_and_deal(&table, 1));
    let view =
        server.pit().call("PATCH", &table, json!({"rules": {"decks": 2, "min_bet": 25}})).ok();
    assert_eq!([&view["rules"]["min_bet"], &view["rules"]["decks"]], [&json!("25.00"), &json!(6)]);
    assert_eq!(view["next_rules"]["decks"], 2);
    assert_eq!(audited(&server.database)["ok"], true);
}

#[test]
fn chips_must_make_the_side_bets_that_a_table_offers() {
    let server = Server::seeded();
    let mut rules = json!({"chips": [25, 100], "min_bet": 25, "max_side_bet": 20});
    let table = json!({"name": "High", "rules": rules});
    for answer in
        [server.pit().post("/rules/check", rules.clone()), server.pit().post("/tables", table)]
    {
        let message = answer.refused(400, "invalid_rules");
        assert!(message.contains("chips make no side bet from 1.00 to 20.00"), "{message}");
    }
    (rules["perfect_pairs"], rules["twenty_one_three"]) = (json!(false), json!(false));
    server.table(json!({"rules": rules}));
}
