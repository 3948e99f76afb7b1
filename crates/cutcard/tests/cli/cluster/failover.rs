//! Nodes that die, freeze and restart under play.

use std::net::{TcpListener, TcpStream};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::crowd::Crowd;
use super::wire::{Mishap, Wire};
use super::{SHORT_LEASE, metric, nodes, shared_database};
use crate::harness::{Client, Database, Server, eventually};
use crate::postgres::query;

/// A player in the middle of a hand at a new table of this node, and the view.
fn in_mid_hand(node: &Server) -> (String, Client, Value) {
    let (table, player) = (node.table(json!({})), node.guest("Guest"));
    player.sit(&table, 1, 500);
    let view = player.deal_until_turn(&table, 1);
    (table, player, view)
}

fn view_once_served(client: &Client, table: &str) -> Value {
    eventually(|| Some(client.get(table)).filter(|answer| answer.status != 503)).ok()
}

#[test]
fn a_killed_nodes_tables_resume_with_the_same_cards_within_ten_seconds() {
    let Some(database) = shared_database() else { return };
    let mut nodes: [_; 2] = nodes(&database, &["--seed", "1"]);
    let (table, player, before) = in_mid_hand(&nodes[0]);
    let mut relayed = nodes[1].socket(&format!("{table}/live"));
    relayed.next().unwrap();
    let crowd = Crowd::gather(&nodes);

    nodes[0].kill();
    let (killed, player) = (Instant::now(), nodes[1].same(&player));
    assert_eq!(relayed.next(), None);
    let mut resumed = nodes[1].socket(&format!("{table}/live?after={}", before["seq"]));
    assert_eq!(player.get(&table).ok(), before);
    assert!(killed.elapsed() < Duration::from_secs(10), "{:?}", killed.elapsed());

    assert_eq!(resumed.next().unwrap()["events"], json!([]));
    let after = player.play_out(&table, before.clone());
    assert_eq!(resumed.next().unwrap()["events"][0]["seq"], before["seq"].as_u64().unwrap() + 1);
    let undisturbed = Server::start(Database::sqlite(), &["--seed", "1"]);
    let (its_table, its_player, its_view) = in_mid_hand(&undisturbed);
    let expected = its_player.play_out(&its_table, its_view);
    assert_eq!(after["dealer"], expected["dealer"]);
    assert_eq!(after["seats"][0]["hands"], expected["seats"][0]["hands"]);
    crowd.disperse(&database);
}

#[test]
fn a_command_that_never_reached_a_lost_node_goes_to_the_next_owner() {
    let Some(database) = shared_database() else { return };
    // With its backlog full, a listener leaves a connection hanging, as a lost machine does.
    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = silent.local_addr().unwrap();
    let connect = || TcpStream::connect_timeout(&address, Duration::from_millis(200)).ok();
    let _backlog: Vec<_> = std::iter::from_fn(connect).collect();
    let advertise = ["--advertise", &address.to_string()];
    let mut lost = Server::start(database.clone(), &[SHORT_LEASE, advertise].concat());
    let survivor = Server::start(database, &SHORT_LEASE);
    let (table, player) = (lost.table(json!({})), lost.guest("Guest"));

    lost.kill();
    assert_eq!(survivor.same(&player).sit(&table, 1, 100)["seats"][0]["chips"], "100.00");
}

#[test]
fn a_dead_nodes_timers_run_again_though_nobody_asks_for_its_tables() {
    let Some(database) = shared_database() else { return };
    let [mut dying, _survivor] = nodes(&database, &SHORT_LEASE);
    let (table, player) =
        (dying.table(json!({"bet_seconds": 2, "turn_seconds": 1})), dying.guest("Guest"));
    player.sit(&table, 1, 500);
    player.command(&table, json!({"type": "bet", "seat": 1, "amount": 10})).ok();
    dying.kill();
    eventually(|| query(&database.address, "SELECT round FROM rounds").unwrap().pop());
}

#[test]
fn a_node_frozen_past_its_lease_writes_nothing_stale_when_it_wakes() {
    let Some(database) = shared_database() else { return };
    let nodes: [_; 2] = nodes(&database, &SHORT_LEASE);
    let (table, player, before) = in_mid_hand(&nodes[0]);
    let mut direct = nodes[0].socket(&format!("{table}/live"));
    let mut relayed = nodes[1].socket(&format!("{table}/live"));
    direct.next().and(relayed.next()).unwrap();
    let crowd = Crowd::gather(&nodes);

    nodes[0].freeze();
    let turn = &before["prompts"][0]["turn"];
    direct.send(
        &json!({"token": player.token, "id": "stale", "type": "hit", "seat": 1, "turn": turn}),
    );
    assert_eq!(relayed.next(), None);
    let elsewhere = nodes[1].same(&player);
    assert_eq!(view_once_served(&elsewhere, &table), before);
    let after = elsewhere.answer(&table, &before["prompts"][0], "stand").ok();

    nodes[0].signal("CONT");
    assert_eq!(view_once_served(&player, &table), after);
    while let Some(message) = direct.next() {
        assert_eq!(message["refused"]["error"], "unavailable", "{message}");
    }
    let stale = query(
        &database.address,
        r#"SELECT body FROM entries WHERE body LIKE '%"command":"stale"%'"#,
    );
    assert_eq!(stale.unwrap(), [""; 0]);
    eventually(|| (metric(&nodes[1], "cutcard_nodes") == 2.0).then_some(()));
    crowd.disperse(&database);
}

#[test]
fn a_node_frozen_in_the_middle_of_a_commit_does_not_keep_its_tables_locked() {
    let Some(database) = shared_database() else { return };
    let wire = Wire::to(&database);
    let [frozen, other] =
        [&wire.database, &database].map(|to| Server::start(to.clone(), &SHORT_LEASE));
    let (table, player, before) = in_mid_hand(&frozen);
    let elsewhere = other.same(&player);
    wire.arrange(Mishap::Stalls);
    thread::scope(|scope| {
        let stalled = scope.spawn(|| player.answer(&table, &before["prompts"][0], "hit"));
        wire.await_mishap();
        frozen.freeze();
        assert_eq!(elsewhere.get(&table).ok(), before);
        elsewhere.answer(&table, &before["prompts"][0], "stand").ok();
        frozen.signal("CONT");
        stalled.join().unwrap().refused(503, "unavailable");
    });
    super::assert_audit_passes(&database);
}

#[test]
fn a_write_from_an_earlier_epoch_is_refused() {
    let Some(database) = shared_database() else { return };
    let [node] = nodes(&database, &[]);
    let (table, player, before) = in_mid_hand(&node);
    query(&database.address, "UPDATE tables SET epoch = epoch + 1").unwrap();
    player.answer(&table, &before["prompts"][0], "stand").refused(503, "unavailable");
    assert_eq!(metric(&node, "cutcard_fenced_writes_total"), 1.0);
    assert_eq!(player.get(&table).ok(), before);
}

#[test]
fn nodes_restarted_one_by_one_hand_their_tables_over_without_waiting_for_a_lease() {
    let Some(database) = shared_database() else { return };
    // No lease runs out in this test's time, so only a handover can keep the tables going.
    let flags = ["--lease-seconds", "300"];
    let mut nodes: [_; 3] = nodes(&database, &flags);
    let (table, player, before) = in_mid_hand(&nodes[0]);
    let crowd = Crowd::gather(&nodes);
    for number in 0..nodes.len() {
        nodes[number].signal("TERM");
        assert!(nodes[number].process.wait().unwrap().success());
        crowd.plays_on();
        nodes[number] = Server::start(database.clone(), &flags);
        crowd.direct_to(&nodes);
        assert_eq!(nodes[number].same(&player).get(&table).ok(), before);
    }
    crowd.disperse(&database);
}

#[test]
fn a_node_that_comes_back_at_its_old_address_waits_for_no_lease() {
    let Some(database) = shared_database() else { return };
    let [mut node] = nodes(&database, &["--lease-seconds", "300", "--advertise", "127.0.0.1:0"]);
    let (table, player, before) = in_mid_hand(&node);
    node.crash_and_restart();
    let mut after = node.same(&player).get(&table).ok();
    // It started alone, which is on the record.
    after["seq"] = (after["seq"].as_u64().unwrap() - 1).into();
    assert_eq!(after, before);
}
