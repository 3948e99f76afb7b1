//! PostgreSQL that restarts, loses an answer, or insists on TLS.

use serde_json::json;

use super::crowd::Crowd;
use super::private::{Bouncer, Private, make_certificate};
use super::wire::{Mishap, Wire};
use super::{SHORT_LEASE, address, await_ready, fetch, metric, nodes, shared_database};
use crate::harness::{Server, at_once, eventually};
use crate::postgres::query;
use crate::support::{complaint, cutcard};

/// The epochs of the crowd's tables.
const EPOCHS: &str = "SELECT CAST(epoch AS TEXT) FROM tables ORDER BY id DESC LIMIT 4";

#[test]
fn play_pauses_while_postgresql_restarts_and_then_goes_on() {
    let Some(postgres) = Private::new() else { return };
    let nodes: [_; 2] = nodes(&postgres.database, &SHORT_LEASE);
    let crowd = Crowd::gather(&nodes);
    let epochs = || query(&postgres.database.address, EPOCHS).unwrap();
    let before = epochs();

    postgres.crash();
    for node in &nodes {
        eventually(|| (metric(node, "cutcard_tables") == 0.0).then_some(()));
        let unready = fetch(node, "/readyz");
        assert!(
            unready.starts_with("HTTP/1.1 503") && unready.contains("retry-after: 1"),
            "{unready}"
        );
        assert!(fetch(node, "/healthz").starts_with("HTTP/1.1 200"));
    }
    postgres.start();
    crowd.disperse(&postgres.database);
    // Or a write from before the outage could land after the table had been read back.
    assert_eq!(before.iter().zip(epochs()).filter(|(then, now)| *then != now).count(), 4);
    nodes.iter().for_each(await_ready);
}

#[test]
fn tls_is_used_and_a_strangers_certificate_is_refused() {
    let Some(postgres) = Private::new() else { return };
    let address = &postgres.database.address;
    Server::start(postgres.database.clone(), &[]).guest("Guest").get("/me").ok();

    make_certificate(postgres.database.folder.path(), "stranger");
    let refusal = |address: String| {
        complaint(
            &mut cutcard(&["serve", "--no-open", "--listen", "127.0.0.1:0", "--db", &address]),
            1,
        )
    };
    for mode in ["verify-full", "require", "prefer"] {
        let stranger = address.replace("server.crt", "stranger.crt").replace("verify-full", mode);
        assert!(refusal(stranger).contains("certificate"), "{mode}");
    }
    let plain = format!("{}?sslmode=disable", address.split('?').next().unwrap());
    assert!(refusal(plain).contains("pg_hba.conf"));
}

#[test]
fn a_server_that_makes_every_transaction_serializable_loses_no_guest() {
    let Some(database) = shared_database() else { return };
    let name = &query(&database.address, "SELECT CAST(current_database() AS TEXT)").unwrap()[0];
    let strict = format!("ALTER DATABASE {name} SET default_transaction_isolation = serializable");
    query(&database.address, &strict).unwrap();
    let nodes: [_; 2] = nodes(&database, &[]);
    at_once(40, |number| nodes[number % 2].guest("Guest"));
    Crowd::gather(&nodes).disperse(&database);
}

#[test]
fn a_stock_pgbouncer_carries_a_house() {
    let Some(database) = shared_database() else { return };
    let Some(bouncer) = Bouncer::before(&database) else { return };
    Crowd::gather(&nodes::<1>(&bouncer.database, &[])).disperse(&database);
}

#[test]
fn a_node_that_shares_its_address_with_another_is_not_ready() {
    let Some(database) = shared_database() else { return };
    let [first] = nodes(&database, &[]);
    let [twin] = nodes(&database, &["--advertise", address(&first)]);
    let unready = eventually(|| Some(fetch(&twin, "/readyz")).filter(|it| it.contains(" 503 ")));
    assert!(unready.contains("--advertise"), "{unready}");
}

fn a_buy_in_whose_answer_is_lost_is_made_once(mishap: Mishap) {
    let Some(database) = shared_database() else { return };
    let wire = Wire::to(&database);
    let nodes: [_; 1] = nodes(&wire.database, &[]);
    let (table, player) = (nodes[0].table(json!({})), nodes[0].guest("Guest"));
    let sit = json!({"id": "sit", "type": "sit", "seat": 1, "buy_in": 200});
    wire.arrange(mishap);
    player.command(&table, sit.clone()).refused(503, "unavailable");
    eventually(|| (player.get("/me").ok()["balance"] == "800.00").then_some(()));
    assert_eq!(player.command(&table, sit).ok()["seats"][0]["chips"], "200.00");
    assert_eq!(player.get("/me").ok()["balance"], "800.00");

    let crowd = Crowd::gather(&nodes);
    for _ in 0..3 {
        wire.arrange(Mishap::Breaks);
        wire.await_mishap();
        crowd.plays_on();
    }
    crowd.disperse(&database);
}

#[test]
fn a_commit_whose_connection_breaks_before_the_answer_counts_once() {
    a_buy_in_whose_answer_is_lost_is_made_once(Mishap::Breaks);
}

#[test]
fn a_commit_that_is_never_answered_counts_once() {
    a_buy_in_whose_answer_is_lost_is_made_once(Mishap::FallsSilent);
}
