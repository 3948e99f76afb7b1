//! A database and an export of format 1, which every later release must still read.

use std::fs;
use std::path::PathBuf;

use serde_json::json;

use super::audited;
use crate::harness::{Database, Server};
use crate::support::{cutcard, in_repository, json};

pub(super) fn path(name: &str) -> PathBuf {
    in_repository("crates/cutcard/tests/data").join(name)
}

#[test]
fn an_export_of_format_1_verifies_against_its_receipts() {
    let mut verify = cutcard(&["verify", "--json", "--receipts"]);
    let report = json(verify.arg(path("receipts-1.json")).arg(path("export-1.jsonl")));
    assert_eq!((&report["shoes"], &report["receipts"]), (&json!(2), &json!(1)));
}

#[test]
fn a_database_of_format_1_is_audited_and_served_from_where_it_stood() {
    let database = Database::sqlite();
    fs::copy(path("house-1.db"), &database.address).unwrap();
    let before = audited(&database)["rounds"].as_u64().unwrap();
    let server = Server::start(database, &[]);
    let credentials = json!({"login": "ada", "password": "long enough"});
    let ada = server.client(server.stranger().post("/sign-in", credentials).ok()["token"].as_str());
    let view = ada.get("/tables/1").ok();
    assert_eq!(view["phase"], "player_turns");
    ada.play_out("/tables/1", view);
    assert_eq!(audited(&server.database)["rounds"], before + 1);
}
