//! Running a house for many: several nodes, PostgreSQL, limits, metrics and a proxy in front.

mod crowd;
#[cfg(unix)]
mod database;
#[cfg(unix)]
mod failover;
mod guards;
mod migration;
#[cfg(unix)]
mod nginx;
mod operations;
#[cfg(unix)]
mod private;
mod rooms;
mod routing;
#[cfg(unix)]
mod wire;

use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use crate::harness::{Database, Server, eventually};
use crate::postgres::or_skip;
use crate::support::cutcard;

const SHORT_LEASE: [&str; 2] = ["--lease-seconds", "2"];

/// A fresh PostgreSQL database, or a word that the test is skipped.
fn shared_database() -> Option<Database> {
    or_skip(Database::postgres(), "a PostgreSQL server named by CUTCARD_TEST_POSTGRES")
}

fn nodes<const N: usize>(database: &Database, flags: &[&str]) -> [Server; N] {
    std::array::from_fn(|_| Server::start(database.clone(), flags))
}

#[track_caller]
fn assert_audit_passes(database: &Database) {
    cutcard(&["audit", "--db", &database.address]).assert().success();
}

fn address(server: &Server) -> &str {
    server.url.trim_start_matches("http://")
}

fn connect(server: &Server) -> TcpStream {
    let stream = TcpStream::connect(address(server)).unwrap();
    stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
    stream
}

/// Sends a request as it is written, and returns the whole answer.
fn exchange(mut stream: impl Read + Write, head: &str, body: &str) -> String {
    let length = body.len();
    let request = format!("{head}\r\nConnection: close\r\nContent-Length: {length}\r\n\r\n{body}");
    let mut answer = String::new();
    // A refusal may come, and the connection end, before the request is all sent or read.
    let _ = stream.write_all(request.as_bytes());
    let _ = stream.read_to_string(&mut answer);
    answer
}

/// The whole answer to a `GET` of any path.
fn fetch(server: &Server, path: &str) -> String {
    exchange(connect(server), &format!("GET {path} HTTP/1.1\r\nHost: localhost"), "")
}

fn await_ready(server: &Server) {
    eventually(|| fetch(server, "/readyz").starts_with("HTTP/1.1 200").then_some(()));
}

/// A metric's value, or 0 if it has none yet.
fn metric(server: &Server, name: &str) -> f64 {
    let text = fetch(server, "/metrics");
    let value = text.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(' '));
    value.map_or(0.0, |value| value.parse().unwrap())
}
