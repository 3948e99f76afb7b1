//! A player's statistics, history and statement.

use std::slice;

use serde_json::{Value, json};

use super::{all, list, net, pages, play, total};
use crate::harness::{Server, cents};

#[test]
fn a_new_guest_has_statistics_of_nothing() {
    let server = Server::seeded();
    let stats = server.guest("Ada").get("/me/stats").ok();
    for count in ["rounds", "hands", "won", "lost", "pushed", "naturals"] {
        assert_eq!(stats[count], 0, "{count}");
    }
    assert_eq!((&stats["wagered"], &stats["net"]), (&json!("0.00"), &json!("0.00")));
    assert_eq!((&stats["win_rate"], &stats["in_session"]), (&Value::Null, &json!(false)));
}

#[test]
fn statistics_and_history_are_what_the_player_saw_across_seats_tables_and_a_crash() {
    let mut server = Server::seeded();
    let ada = server.guest("Ada");
    let tables = [json!({"rules": {"split": "value"}}), json!({})].map(|rules| server.table(rules));
    ada.sit(&tables[0], 2, 350);
    ada.sit(&tables[0], 5, 350);
    ada.sit(&tables[1], 1, 300);
    let mut views = play(&ada, &tables[0], &[2, 5], 25);
    server.crash_and_restart();
    let ada = server.same(&ada);
    views.extend(play(&ada, &tables[1], &[1], 5));

    let bets =
        |wanted: &dyn Fn(&Value) -> bool| all(&views, "results").filter(|bet| wanted(bet)).count();
    let hands = |outcomes: &[&str]| {
        let is_hand = |bet: &Value| bet["bet"] == "ante" || bet["bet"] == "split";
        bets(&|bet| is_hand(bet) && outcomes.iter().any(|outcome| bet["outcome"] == *outcome))
    };
    let stats = ada.get("/me/stats").ok();
    for (name, seen) in [
        ("rounds", 30),
        ("hands", all(&views, "hands").count()),
        ("won", hands(&["won"])),
        ("lost", hands(&["lost", "surrendered"])),
        ("pushed", hands(&["push"])),
        ("naturals", all(&views, "hands").filter(|hand| hand["natural"] == true).count()),
        ("doubles", bets(&|bet| bet["bet"] == "double")),
        ("splits", bets(&|bet| bet["bet"] == "split")),
    ] {
        assert!(seen > 0, "the rounds have no {name}");
        assert_eq!((&stats[name], &stats["session"][name]), (&json!(seen), &json!(seen)), "{name}");
    }
    let nets: Vec<i64> = views.iter().map(|view| net(slice::from_ref(view))).collect();
    assert_eq!(cents(&stats["wagered"]), total(all(&views, "results"), "stake"));
    assert_eq!(cents(&stats["net"]), net(&views));
    assert_eq!(Some(&cents(&stats["best"])), nets.iter().max());
    assert_eq!(Some(&cents(&stats["worst"])), nets.iter().min());

    let chart: Vec<i64> =
        list(&stats["bankroll"]).iter().map(|at| cents(&at["bankroll"])).collect();
    let me = ada.get("/me").ok();
    assert_eq!(chart.windows(2).map(|pair| pair[1] - pair[0]).collect::<Vec<_>>(), nets);
    assert_eq!(chart[30], cents(&me["balance"]) + cents(&me["at_tables"]));

    let history = pages(&ada, "/me/history", "rounds");
    assert_eq!(history.len(), 30);
    for (round, view) in history.iter().rev().zip(&views) {
        let view = slice::from_ref(view);
        assert_eq!((&round["table"], &round["round"]), (&view[0]["id"], &view[0]["round"]));
        assert_eq!(round["dealer"], view[0]["dealer"]["cards"]);
        let cards = all(view, "hands").map(|hand| &hand["cards"]);
        assert!(all(slice::from_ref(round), "hands").eq(cards), "{round}");
        assert_eq!(total(list(&round["seats"]), "net"), net(view));
    }
}

#[test]
fn a_round_has_its_own_rules_and_events_and_each_transfer_names_its_cause() {
    let server = Server::seeded();
    let (table, ada) = (server.table(json!({})), server.guest("Ada"));
    ada.sit(&table, 3, 500);
    ada.command(&table, json!({"type": "bet", "seat": 3, "amount": 50})).ok();
    let views = play(&ada, &table, &[3], 8);
    server.pit().call("PATCH", &table, json!({"rules": {"natural": "6:5"}})).ok();
    let events = ada.events(&table);

    let mut chips = 50_000;
    for view in views.chunks(1) {
        let round = server.stranger().get(&format!("{table}/rounds/{}", view[0]["round"])).ok();
        assert_eq!(round["rules"]["natural"], "3:2");
        assert_eq!(cents(&round["seats"][0]["chips"]), chips);
        chips += net(view);

        let own = list(&round["events"]);
        let start = events.iter().position(|event| *event == own[0]).unwrap();
        assert_eq!(own, &events[start..start + own.len()]);
        assert_eq!(own[0]["type"], "round_started");
        assert_eq!(own[own.len() - 1]["phase"], "round_complete");

        let moved =
            |kind| list(&round["transfers"]).iter().filter(move |moved| moved["kind"] == kind);
        assert_eq!(total(moved("stake"), "amount"), total(all(view, "results"), "stake"));
        assert_eq!(
            total(moved("payout"), "amount") - total(moved("collection"), "amount"),
            net(view)
        );
        for transfer in list(&round["transfers"]) {
            let cause = &events[transfer["seq"].as_u64().unwrap() as usize - 1]["type"];
            assert!(["bet_placed", "acted", "settled"].iter().any(|kind| cause == kind), "{cause}");
        }
    }
    assert_eq!(pages(&ada, &format!("{table}/rounds"), "rounds").len(), 8);
    let message = ada.get(&format!("{table}/rounds/9")).refused(404, "not_found");
    assert!(message.ends_with("has no finished round 9"), "{message}");
}

#[test]
fn a_void_round_is_in_the_history_but_is_no_hand_and_no_wager() {
    let server = Server::seeded();
    let (table, ada) = (server.table(json!({})), server.guest("Ada"));
    ada.sit(&table, 1, 500);
    ada.deal_until_turn(&table, 1);
    let before = ada.get("/me/stats").ok();
    server.pit().post(&format!("{table}/void"), json!({"reason": "stuck"})).ok();

    let after = ada.get("/me/stats").ok();
    assert_eq!(after["rounds"], before["rounds"].as_u64().unwrap() + 1);
    assert!(["hands", "pushed", "wagered", "net"].iter().all(|key| after[key] == before[key]));
    assert_eq!(ada.get("/me/history").ok()["rounds"][0]["void"], true);
}

#[test]
fn a_statement_explains_the_whole_balance_to_the_player_and_the_pit_boss_alone() {
    let server = Server::seeded();
    let (table, ada) = (server.table(json!({})), server.guest("Ada"));
    let player = format!("/players/{}", ada.get("/me").ok()["id"]);
    ada.sit(&table, 1, 100);
    for _ in 0..50 {
        ada.command(&table, json!({"type": "add_chips", "seat": 1, "amount": 1})).ok();
    }
    ada.command(&table, json!({"type": "leave", "seat": 1})).ok();
    server
        .pit()
        .post(&format!("{player}/adjust"), json!({"amount": "-7.50", "reason": "a drink"}))
        .ok();

    let lines = pages(&ada, "/me/statement", "lines");
    assert_eq!(lines.len(), 54);
    for (place, line) in lines.iter().enumerate() {
        assert_eq!(cents(&line["balance"]), total(&lines[place..], "amount"));
    }
    assert_eq!((&lines[0]["balance"], &lines[0]["reason"]), (&json!("992.50"), &json!("a drink")));
    assert_eq!((&lines[1]["kind"], &lines[53]["kind"]), (&json!("cash_out"), &json!("grant")));
    assert_eq!(ada.events(&table)[lines[1]["seq"].as_u64().unwrap() as usize - 1]["type"], "left");

    assert_eq!(pages(&server.pit(), &format!("{player}/statement"), "lines"), lines);
    for part in ["", "/stats", "/history", "/statement"] {
        server.pit().get(&format!("{player}{part}")).ok();
        ada.get(&format!("{player}{part}")).refused(403, "forbidden");
        server.pit().get(&format!("/players/999{part}")).refused(404, "not_found");
    }
}
