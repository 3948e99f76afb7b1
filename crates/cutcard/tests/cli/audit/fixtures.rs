//! A database and an export of each format, which every later release must still read.

use std::fs;
use std::path::PathBuf;

use serde_json::json;

use super::audited;
use crate::harness::{Database, Server};
use crate::support::{cutcard, in_repository, json};

const FORMATS: [u8; 3] = [1, 2, 3];

pub(super) fn path(name: &str) -> PathBuf {
    in_repository("crates/cutcard/tests/data").join(name)
}

/// A copy of a house in which Ada has a hand to play at table 1.
pub(crate) fn house(format: u8) -> Database {
    let database = Database::sqlite();
    fs::copy(path(&format!("house-{format}.db")), &database.address).unwrap();
    database
}

#[test]
fn an_export_of_format_1_verifies_against_its_receipts() {
    let mut verify = cutcard(&["verify", "--json", "--receipts"]);
    let report = json(verify.arg(path("receipts-1.json")).arg(path("export-1.jsonl")));
    assert_eq!((&report["shoes"], &report["receipts"]), (&json!(2), &json!(1)));
}

#[test]
fn an_export_of_format_2_verifies() {
    let report = json(cutcard(&["verify", "--json"]).arg(path("export-2.jsonl")));
    assert_eq!((&report["ok"], &report["restarts"]), (&json!(true), &json!(1)));
}

#[test]
fn a_room_of_format_3_verifies_and_keeps_its_standings() {
    let report = json(cutcard(&["verify", "--json"]).arg(path("export-3.jsonl")));
    assert_eq!((&report["ok"], &report["rounds"]), (&json!(true), &json!(3)));
    let room = Server::start(house(3), &[]).stranger().get("/rooms/SNXSSPQJ").ok();
    let standings = room["standings"].as_array().unwrap().iter();
    assert_eq!(
        json!(Vec::from_iter(standings.map(|it| [&it["name"], &it["chips"]]))),
        json!([["Kim", "970.00"], ["Ada", "935.00"], ["Ace", "530.00"]])
    );
}

#[test]
fn a_database_of_each_format_is_audited_and_served_from_where_it_stood() {
    for database in FORMATS.map(house) {
        let report =
            || json(&mut cutcard(&["report", "--json", "--by", "bet", "--db", &database.address]));
        let (before, figures) = (audited(&database)["rounds"].as_u64().unwrap(), report());
        let server = Server::start(database.clone(), &[]);
        assert_eq!(report(), figures);
        let credentials = json!({"login": "ada", "password": "long enough"});
        let ada =
            server.client(server.stranger().post("/sign-in", credentials).ok()["token"].as_str());
        let view = ada.get("/tables/1").ok();
        assert_eq!(view["phase"], "player_turns");
        ada.play_out("/tables/1", view);
        assert_eq!(audited(&database)["rounds"], before + 1);
        server.pit().post("/tables/1/close", json!({})).ok();
        cutcard(&["verify", "-"]).write_stdin(ada.get("/tables/1/export").text).assert().success();
    }
}

#[test]
fn a_database_of_each_format_is_backed_up_without_being_changed() {
    for database in FORMATS.map(house) {
        let (before, copy) = (fs::read(&database.address).unwrap(), Database::sqlite());
        cutcard(&["backup", "--db", &database.address, &copy.address]).assert().success();
        assert_eq!(audited(&copy), audited(&database));
        assert!(fs::read(&database.address).unwrap() == before);
    }
}
