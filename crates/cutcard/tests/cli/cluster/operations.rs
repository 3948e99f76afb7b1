//! Metrics, logs and settings.

use std::fs::{self, File};

use serde_json::json;

use super::{fetch, metric};
use crate::harness::{Database, PIT_TOKEN, Server, route};
use crate::support::{complaint, cutcard, in_repository, json_lines};

#[test]
fn metrics_count_the_play_and_the_manual_explains_each_one() {
    let server = Server::seeded();
    let (table, player) = (server.table(json!({})), server.guest("Guest"));
    let mut socket = server.socket(&format!("{table}/live"));
    socket.next().unwrap();
    player.sit(&table, 1, 500);
    for _ in 0..3 {
        player.play_out(&table, player.bet_and_deal(&table, 1));
    }
    let opened = r#"cutcard_request_seconds_count{route="/api/v1/tables",status="200"}"#;
    let names = ["cutcard_rounds_total", "cutcard_tables", "cutcard_websockets", opened];
    assert_eq!(names.map(|name| metric(&server, name)), [3.0, 9.0, 1.0, 1.0]);

    let manual = fs::read_to_string(in_repository("docs/operations.md")).unwrap();
    for declared in
        fetch(&server, "/metrics").lines().filter_map(|line| line.strip_prefix("# TYPE "))
    {
        let name = declared.split(' ').next().unwrap();
        assert!(manual.contains(&format!("`{name}`")), "{name}");
    }
}

#[test]
fn the_log_is_json_lines_and_holds_no_secret_even_at_its_fullest() {
    let database = Database::new();
    let log = database.folder.path().join("log");
    let flags = ["--log-format", "json", "--log-level", "trace"];
    let server = Server::logging_to(File::create(&log).unwrap().into(), database, &flags);
    let (player, password) = (server.guest("Guest"), "correct horse battery");
    player.post("/me/login", json!({"login": "guest", "password": password})).ok();
    let practice = route(&player.post("/practice", json!({})).ok());
    player.sit(&practice, 1, 100);
    let mut socket = server.socket(&format!("{}/live", server.table(json!({}))));
    socket
        .send(&json!({"token": player.token, "id": "1", "type": "sit", "seat": 1, "buy_in": 100}));
    socket.next().and(socket.next()).unwrap();

    let text = fs::read_to_string(log).unwrap();
    let is_command = |line: &serde_json::Value| {
        line["route"] == "/api/v1/tables/{table}/commands" && line["status"] == 200
    };
    assert!(json_lines(&text).iter().any(is_command), "{text}");
    for secret in
        [PIT_TOKEN, password, player.token.as_deref().unwrap(), &practice[practice.len() - 20..]]
    {
        assert!(!text.contains(secret), "{text}");
    }
}

#[test]
fn the_manual_lists_every_setting_and_a_bad_one_is_named() {
    let manual = fs::read_to_string(in_repository("docs/operations.md")).unwrap();
    let help = crate::support::stdout(&mut cutcard(&["serve", "--help"]));
    let words = help.split(|mark: char| !mark.is_ascii_uppercase() && mark != '_');
    let variables: Vec<_> = words.filter_map(|word| word.strip_prefix("CUTCARD_")).collect();
    assert!(variables.len() > 10);
    for variable in variables {
        let flag = format!("`--{}", variable.to_lowercase().replace('_', "-"));
        assert!(manual.contains(&flag), "{flag}");
    }
    let bad = complaint(cutcard(&["serve"]).env("CUTCARD_ADVERTISE", "http://node"), 2);
    assert!(bad.contains("--advertise") && bad.contains("a host and a port"), "{bad}");
}
