//! Any node serves any player and any table.

use std::sync::Barrier;
use std::thread;

use serde_json::{Value, json};

use super::{SHORT_LEASE, assert_audit_passes, connect, exchange, metric, nodes, shared_database};
use crate::harness::{Server, eventually, route};

#[test]
fn a_table_is_played_and_watched_through_a_node_that_does_not_run_it() {
    let Some(database) = shared_database() else { return };
    let [owner, other] = nodes(&database, &[]);
    let (table, player) = (owner.table(json!({})), other.same(&owner.guest("Guest")));
    let mut socket = other.socket(&format!("{table}/live?after=0"));
    socket.send(
        &json!({"token": player.token, "id": "sit", "type": "sit", "seat": 1, "buy_in": 200}),
    );
    eventually(|| socket.next().unwrap()["seq"].as_u64());
    let view = player.play_out(&table, player.bet_and_deal(&table, 1));
    eventually(|| (socket.next().unwrap()["head"]["seq"] == view["seq"]).then_some(()));

    assert_eq!(owner.stranger().get(&table).ok(), view);
    assert_eq!(owner.stranger().events(&table), player.events(&table));
    assert_eq!(metric(&owner, "cutcard_relayed_total"), 0.0);
    player.command(&table, json!({"type": "leave", "seat": 2})).refused(403, "forbidden");
    player.command(&table, json!({"id": "x".repeat(70_000)})).refused(413, "too_large");
    other.stranger().get("/tables/999").refused(404, "not_found");
    other.pit().post(&format!("{table}/close"), Value::Null).ok();
    assert_eq!(other.stranger().get(&table).ok()["status"], "closed");
    assert_audit_passes(&database);
}

#[test]
fn a_practice_table_is_reached_through_any_node_until_its_own_is_gone() {
    let Some(database) = shared_database() else { return };
    let [mut owner, other] = nodes(&database, &SHORT_LEASE);
    let player = owner.guest("Guest");
    let table = route(&player.post("/practice", json!({"pace": "instant"})).ok());
    let player = other.same(&player);
    let view = player.sit(&table, 1, 200);
    assert_eq!(other.socket(&format!("{table}/live?view=true")).next().unwrap()["view"], view);
    owner.kill();
    player.get(&table).refused(404, "not_found");
}

#[test]
fn a_balance_is_spent_once_by_buy_ins_on_two_nodes_at_once() {
    let Some(database) = shared_database() else { return };
    let nodes: [_; 2] = nodes(&database, &[]);
    let tables = nodes.each_ref().map(|node| node.table(json!({})));
    let (player, together) = (nodes[0].guest("Guest"), Barrier::new(2));
    for _ in 0..20 {
        let buy_in = |node: usize| {
            let client = nodes[node].same(&player);
            client.get("/me").ok();
            together.wait();
            client.command(&tables[node], json!({"type": "sit", "seat": 1, "buy_in": 700}))
        };
        let (first, second) = thread::scope(|scope| {
            let second = scope.spawn(|| buy_in(1));
            (buy_in(0), second.join().unwrap())
        });
        let (seated, won, lost) =
            if first.status == 200 { (0, first, second) } else { (1, second, first) };
        won.ok();
        lost.refused(409, "insufficient_balance");
        assert_eq!(player.get("/me").ok()["balance"], "300.00");
        player.command(&tables[seated], json!({"type": "leave", "seat": 1})).ok();
    }
    assert_audit_passes(&database);
}

#[test]
fn signing_out_on_one_node_holds_on_the_others_at_once() {
    let Some(database) = shared_database() else { return };
    let [first, second] = nodes(&database, &[]);
    let here = first.guest("Guest");
    let there = second.same(&here);
    there.get("/me").ok();
    here.post("/sign-out", Value::Null).ok();
    there.get("/me").refused(401, "unauthorised");
    here.get("/me").refused(401, "unauthorised");
}

#[test]
fn a_client_cannot_pass_for_a_node() {
    let Some(database) = shared_database() else { return };
    let [node] = nodes(&database, &["--guests-per-minute", "1"]);
    let join = |number: usize| {
        let claim = format!("cutcard-relayed: {} 192.0.2.{number}", "0".repeat(32));
        let head = format!("POST /api/v1/players HTTP/1.1\r\nHost: localhost\r\n{claim}");
        exchange(connect(&node), &head, r#"{"name": "Guest"}"#)
    };
    assert!((0..8).map(join).any(|answer| answer.starts_with("HTTP/1.1 429")));
}

#[test]
fn nodes_that_start_together_found_one_house_and_a_newcomer_gets_its_share() {
    let Some(database) = shared_database() else { return };
    let start = || Server::start(database.clone(), &SHORT_LEASE);
    let (first, second) = thread::scope(|scope| {
        let second = scope.spawn(start);
        (start(), second.join().unwrap())
    });
    assert_eq!(second.stranger().get("/tables").ok()["tables"].as_array().unwrap().len(), 8);
    let tables: Vec<_> = (0..30).map(|_| first.table(json!({}))).collect();
    let running = || [&first, &second].map(|node| metric(node, "cutcard_tables"));
    eventually(|| Some(running()).filter(|&[most, fewest]| most + fewest == 38.0 && fewest >= 9.0));
    for table in &tables {
        assert_eq!(first.stranger().get(table).ok(), second.stranger().get(table).ok());
    }
    assert_audit_passes(&database);
}
