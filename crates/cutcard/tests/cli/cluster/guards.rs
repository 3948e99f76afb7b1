//! Each limit refuses quickly and clearly, and lets go again.

use std::io::Write;
use std::thread;
use std::time::Duration;

use serde_json::json;
use tungstenite::client::IntoClientRequest;
use tungstenite::{HandshakeError, Message};

use super::{address, await_ready, connect, exchange, fetch, metric};
use crate::harness::{Database, Server, Socket, eventually};

#[track_caller]
fn assert_shed(answer: &str, status: u16, reason: &str) {
    let is_clear = answer.contains("retry-after: ") && answer.contains(reason);
    assert!(answer.starts_with(&format!("HTTP/1.1 {status}")) && is_clear, "{answer}");
}

/// Keeps the server from writing for as long as the connection lives.
fn hold_up_writes(server: &Server) -> rusqlite::Connection {
    let writer = rusqlite::Connection::open(&server.database.address).unwrap();
    writer.busy_timeout(Duration::from_secs(60)).unwrap();
    writer.execute_batch("BEGIN IMMEDIATE").unwrap();
    writer
}

fn close_code(socket: &mut Socket) -> u16 {
    loop {
        if let Message::Close(frame) = socket.0.read().unwrap() {
            return frame.unwrap().code.into();
        }
    }
}

#[test]
fn a_full_server_refuses_new_connections_and_serves_those_it_has() {
    let server = Server::start(Database::new(), &["--max-connections", "3"]);
    let mut sockets: Vec<_> = (0..3).map(|_| server.socket("/tables/1/live")).collect();
    assert_shed(&fetch(&server, "/api/v1/tables/1"), 503, "limit of 3 connections");
    assert!(fetch(&server, "/healthz").starts_with("HTTP/1.1 200"));
    sockets[0].send(&json!("anything"));
    eventually(|| sockets[0].next().unwrap().get("refused").cloned());
    sockets.pop();
    await_ready(&server);
}

#[test]
fn work_beyond_what_is_in_progress_is_shed() {
    let server = Server::start(Database::sqlite(), &["--max-requests", "2"]);
    let writer = hold_up_writes(&server);
    thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| server.stranger().post("/players", json!({"name": "Held up"})));
        }
        eventually(|| (metric(&server, "cutcard_requests_in_progress") == 2.0).then_some(()));
        assert_shed(&fetch(&server, "/api/v1/tables/1"), 503, "limit of 2 requests");
        assert_eq!(metric(&server, r#"cutcard_shed_total{limit="requests"}"#), 1.0);
        drop(writer);
    });
    await_ready(&server);
}

#[test]
fn bodies_that_never_finish_turn_nobody_away() {
    let server = Server::start(Database::new(), &["--max-requests", "2"]);
    let _unfinished = [(); 600].map(|()| {
        let mut stream = connect(&server);
        let head =
            "POST /api/v1/players HTTP/1.1\r\nHost: localhost\r\nContent-Length: 65000\r\n\r\n";
        stream.write_all(head.as_bytes()).unwrap();
        stream
    });
    eventually(|| {
        (metric(&server, r#"cutcard_shed_total{limit="slow_body"}"#) > 0.0).then_some(())
    });
    server.guest("Ada").sit("/tables/1", 1, 100);
}

#[test]
fn a_client_with_more_calls_than_its_share_is_refused_and_nobody_else_is() {
    let server = Server::start(Database::sqlite(), &["--max-requests", "256"]);
    let (hog, ada) = (server.guest("Hog"), server.guest("Ada"));
    let writer = hold_up_writes(&server);
    thread::scope(|scope| {
        for _ in 0..64 {
            scope.spawn(|| hog.post("/me/top-up", json!({})));
        }
        eventually(|| (metric(&server, "cutcard_requests_in_progress") == 64.0).then_some(()));
        hog.get("/tables/1").refused(429, "rate_limited");
        ada.get("/tables/1").ok();
        drop(writer);
    });
    hog.get("/tables/1").ok();
}

#[test]
fn a_player_who_is_too_fast_is_told_to_wait_and_nobody_else_is() {
    let server = Server::start(Database::new(), &["--commands-per-second", "1"]);
    let (hasty, other) = (server.guest("Hasty"), server.guest("Other"));
    let token = hasty.token.as_deref().unwrap();
    let head =
        format!("GET /api/v1/me HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {token}");
    let refusal = eventually(|| {
        Some(exchange(connect(&server), &head, ""))
            .filter(|answer| !answer.starts_with("HTTP/1.1 200"))
    });
    assert_shed(&refusal, 429, "from this player");
    let mut socket = server.socket("/tables/1/live");
    eventually(|| {
        socket.send(&json!({"token": token, "id": "1", "type": "deal"}));
        (socket.next().unwrap()["refused"]["error"] == "rate_limited").then_some(())
    });
    other.sit("/tables/1", 1, 100);
}

#[test]
fn one_address_has_only_so_many_sockets() {
    let server = Server::start(Database::new(), &["--behind-proxy", "--sockets-per-address", "2"]);
    let open = |client: &str| {
        let url = format!("ws://{}/api/v1/tables/1/live", address(&server));
        let mut request = url.into_client_request().unwrap();
        request.headers_mut().insert("x-forwarded-for", client.parse().unwrap());
        tungstenite::client(request, connect(&server)).map_err(|refused| match refused {
            HandshakeError::Failure(tungstenite::Error::Http(response)) => {
                response.status().as_u16()
            }
            other => panic!("{other}"),
        })
    };
    let held = ["2001:db8::1", "2001:db8::2"].map(|client| open(client).unwrap());
    assert_eq!(open("2001:db8::3").err(), Some(429));
    assert_eq!(open("[2001:db8::3]:4711").err(), Some(429));
    let _others = ["192.0.2.1", "192.0.2.1:4711"].map(|client| open(client).unwrap());
    assert_eq!(open("192.0.2.1:4712").err(), Some(429));
    drop(held);
    eventually(|| open("2001:db8::3").ok());
}

#[test]
fn what_is_too_large_or_senseless_is_turned_away() {
    let server = Server::seeded();
    server
        .stranger()
        .post("/players", json!({"name": "x".repeat(64 << 10)}))
        .refused(413, "too_large");
    server
        .stranger()
        .post("/players", json!({"name": "x".repeat(41)}))
        .refused(400, "invalid_request");
    let head = format!("GET / HTTP/1.1\r\nHost: localhost\r\nCookie: {}", "x".repeat(200 << 10));
    assert!(exchange(connect(&server), &head, "").starts_with("HTTP/1.1 431"));

    let mut socket = server.socket("/tables/1/live");
    socket.send(&json!("x".repeat(4 << 10)));
    assert_eq!(close_code(&mut socket), 1009);
    let mut socket = server.socket("/tables/1/live");
    (0..100).for_each(|_| socket.send(&json!("nonsense")));
    assert_eq!(close_code(&mut socket), 1008);
}

#[test]
fn a_client_that_stops_reading_is_dropped_and_the_others_miss_nothing() {
    let server = Server::seeded();
    let (table, player) = (server.table(json!({})), server.guest("Guest"));
    (1..=7).for_each(|seat| drop(player.sit(&table, seat, 100)));
    let [_deaf, mut keen] = [(); 2].map(|()| server.socket(&format!("{table}/live?view=true")));
    keen.next().unwrap();
    for amount in (10..12).cycle().take(400) {
        let view = player.command(&table, json!({"type": "bet", "seat": 1, "amount": amount})).ok();
        assert_eq!(keen.next().unwrap()["view"], view);
    }
    eventually(|| (metric(&server, "cutcard_websockets") == 1.0).then_some(()));
    assert!(metric(&server, r#"cutcard_shed_total{limit="slow_reader"}"#) >= 1.0);
}
