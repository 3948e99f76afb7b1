//! Invitations that need no network but loopback.

use std::process::Command;

use serde_json::{Value, json};

use super::{Host, scan};
use crate::harness::{Database, Server, route};
use crate::support::{complaint, cutcard};

fn invitation(server: &Server, headers: &[(&str, &str)]) -> Value {
    let request = server.stranger().agent.get(format!("{}/api/v1/invite", server.url));
    let request =
        headers.iter().fold(request, |request, (name, value)| request.header(*name, *value));
    let answer: Value = request.call().unwrap().body_mut().read_json().unwrap();
    json!([answer["link"], answer["reach"]])
}

#[test]
fn the_terminals_code_scans_on_a_dark_terminal_and_a_light_one() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cutcard"));
    command.env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR");
    let flags = ["--share", "--listen", "127.0.0.1:0", "--public-url", "https://cards.example/"];
    let host = Host::start(command, &flags, "Friends can join at https://cards.example");
    for is_dark in [true, false] {
        let Some(read) = host.scanned(is_dark) else { return };
        assert_eq!(read, "https://cards.example", "{is_dark}");
    }
}

#[test]
fn share_refuses_an_address_that_no_friend_can_reach() {
    let flags = ["--share", "--no-open", "--listen", "127.0.0.1:0", "--db"];
    let said = complaint(cutcard(&flags).arg(&Database::sqlite().address), 2);
    assert!(said.contains("friends cannot reach 127.0.0.1:0; use --listen 0.0.0.0:"), "{said}");
}

#[test]
fn an_invitation_has_the_address_that_was_called() {
    let server = Server::start(Database::sqlite(), &[]);
    assert_eq!(invitation(&server, &[]), json!([format!("{}/", server.url), "not_shared"]));
    let proxied = [("Host", "den.lan"), ("Referer", "https://den.lan/table/1")];
    assert_eq!(invitation(&server, &proxied), json!(["https://den.lan/", "network"]));
    server.stranger().get("/invite?table=../pit").refused(404, "not_found");
}

#[test]
fn behind_a_tunnel_an_invitation_has_the_public_link_and_its_code() {
    let names = "https://cards.example,http://other.example:8080";
    let server = Server::start(Database::sqlite(), &["--public-url", names]);
    let other = invitation(&server, &[("Host", "other.example:8080")]);
    assert_eq!(other, json!(["http://other.example:8080/", "public"]));

    let table = route(&server.guest("Ada").post("/practice", json!({"name": "Ours"})).ok());
    let id = table.trim_start_matches("/tables/");
    let answer = server.stranger().get(&format!("/invite?table={id}")).ok();
    let link = format!("https://cards.example/table/{id}");
    assert_eq!(answer["link"], link);
    let row = |row: &Value| row.as_str().unwrap().chars().map(|mark| mark == '1').collect();
    let rows = Vec::from_iter(answer["qr"].as_array().unwrap().iter().map(row));
    assert!(scan(&rows).is_none_or(|read| read == link));
}
