//! `cutcard audit`.

use std::{fs, thread};

use serde_json::{Value, json};

use super::{Game, audited};
use crate::harness::Database;
use crate::support::{complaint, cutcard, stdout};

#[test]
fn an_audit_beside_a_busy_server_sees_one_moment_and_finds_nothing_wrong() {
    let game = Game::new(Database::new(), json!({"decks": 1}));
    thread::scope(|scope| {
        let playing = scope.spawn(|| game.play(20));
        while !playing.is_finished() {
            assert_eq!(audited(&game.server.database)["ok"], true);
        }
    });
    game.ada.deal_until_turn(&game.table, 1);
    let (report, view) = (audited(&game.server.database), game.ada.get(&game.table).ok());
    assert_eq!(report["rounds"], view["round"].as_u64().unwrap() - 1);
    assert_eq!(report["shoes"], view["shoe"]["number"]);
    assert_eq!(report["house_key"], game.ada.get("/house").ok()["key"]);
    let summary = stdout(&mut cutcard(&["audit", "--db", &game.server.database.address]));
    assert!(summary.starts_with("Every card and every cent is in place."), "{summary}");
}

#[test]
fn an_edited_record_ends_the_audit_with_status_1_and_is_named() {
    let game = Game::new(Database::sqlite(), json!({}));
    let copy = game.play(2).back_up("copy.db").address;
    let mut bytes = fs::read(&copy).unwrap();
    let buy_in = b"\"seat\":1,\"chips\":\"1000.00\"";
    let place = bytes.windows(buy_in.len()).position(|window| window == buy_in).unwrap();
    bytes[place + buy_in.len() - 8] = b'9';
    fs::write(&copy, bytes).unwrap();
    let table = game.table.trim_start_matches("/tables/");
    let message = complaint(&mut cutcard(&["audit", "--db", &copy]), 1);
    assert!(message.starts_with(&format!("error: table {table}, record 4: ")), "{message}");
    let printed = cutcard(&["audit", "--json", "--db", &copy]).assert().code(1);
    let report: Value = serde_json::from_slice(&printed.get_output().stdout).unwrap();
    assert_eq!((&report["ok"], &report["findings"][0]["record"]), (&json!(false), &json!(4)));
}

#[test]
fn a_receipt_shows_up_a_house_that_went_back_and_signed_another_history() {
    let game = Game::new(Database::sqlite(), json!({}));
    let before = game.play(1).back_up("before.db");
    let receipts = game.play(1).save_receipts();
    let audit = |database: &Database| {
        cutcard(&["audit", "--json", "--db", &database.address, "--receipts", &receipts])
    };
    assert_eq!(crate::support::json(&mut audit(&game.server.database))["receipts"], 1);
    assert!(complaint(&mut audit(&before), 1).contains("the chain ends here"));

    let rewritten = game.restored(before.clone());
    let export = rewritten.play(5).close().export();
    assert_eq!(audited(&before)["ok"], true);
    assert!(complaint(&mut audit(&before), 1).contains("has rewritten the chain"));
    let mut verify = cutcard(&["verify", "-", "--receipts", &receipts]);
    assert!(complaint(verify.write_stdin(export), 1).contains("has rewritten the chain"));
}

#[test]
fn a_pinned_key_shows_up_another_house_and_false_receipts_are_bad_input() {
    let [game, other] = [(); 2].map(|()| Game::new(Database::sqlite(), json!({})));
    let key = game.ada.get("/house").ok()["key"].as_str().unwrap().to_uppercase();
    let audit = |game: &Game, flags: &[&str]| {
        cutcard(&[&["audit", "--db", &game.server.database.address], flags].concat())
    };
    audit(&game, &["--house-key", &key]).assert().success();
    assert!(complaint(&mut audit(&other, &["--house-key", &key]), 1).contains("its key is"));
    assert!(complaint(&mut audit(&game, &["--house-key", "abc"]), 2).contains("64 hexadecimal"));

    let (theirs, mine) = (other.save_receipts(), game.save_receipts());
    let both = ["--receipts", &mine, "--receipts", &theirs];
    assert!(complaint(&mut audit(&game, &both), 2).contains("from the house with key"));
    fs::write(&mine, fs::read_to_string(&mine).unwrap().replace("\"seq\":4", "\"seq\":5")).unwrap();
    assert!(complaint(&mut audit(&game, &both[..2]), 2).contains("does not bear"));
}

#[test]
fn a_database_that_is_not_there_is_bad_input_and_is_not_made() {
    let database = Database::sqlite();
    complaint(&mut cutcard(&["audit", "--db", &database.address]), 2);
    assert!(!fs::exists(&database.address).unwrap());
}
