//! `cutcard backup`, and restoring from it.

use std::fs;

use serde_json::{Value, json};

use super::{Game, audited};
use crate::harness::{Database, cents};
use crate::support::{complaint, cutcard};

/// The commitments of the shoe in play and of the promised one.
fn commitments(view: &Value) -> [Value; 2] {
    ["commitment", "next_commitment"].map(|key| view["shoe"][key].clone())
}

/// Deals a round, which must come from a shoe that was not yet promised in `before`.
#[track_caller]
fn assert_deals_afresh(game: &Game, before: &Value) {
    let after = game.play(1).ada.get(&game.table).ok();
    assert!(commitments(&after).iter().all(|new| !commitments(before).contains(new)), "{after}");
    assert_eq!(audited(&game.server.database)["ok"], true);
    cutcard(&["verify", "-"]).write_stdin(game.close().export()).assert().success();
}

#[test]
fn a_restored_backup_calls_off_its_open_round_and_deals_from_new_shoes() {
    let game = Game::new(Database::new(), json!({}));
    let view = game.play(3).ada.deal_until_turn(&game.table, 1);
    let copy = game.back_up("monday.db");
    assert_eq!(audited(&copy), audited(&game.server.database));

    let restored = game.restored(copy);
    let seat = &restored.ada.get(&game.table).ok()["seats"][0];
    assert_eq!(seat["results"][0]["reason"], "void");
    assert_eq!(cents(&seat["chips"]), cents(&view["seats"][0]["chips"]) + 1000);
    assert_deals_afresh(&restored, &view);
}

#[test]
fn a_plain_copy_finishes_its_open_round_with_the_same_cards_and_then_deals_from_new_shoes() {
    let mut game = Game::new(Database::sqlite(), json!({}));
    let view = game.play(3).ada.deal_until_turn(&game.table, 1);
    game.server.kill();
    let (original, copy) = (game.server.database.clone(), Database::sqlite());
    for ending in ["", "-wal"] {
        fs::copy(original.address.clone() + ending, copy.address.clone() + ending).unwrap();
    }
    let [one, other] = [original, copy].map(|database| {
        let game = game.restored(database);
        let last = game.ada.play_out(&game.table, view.clone());
        assert_deals_afresh(&game, &view);
        [last["dealer"].clone(), last["seats"].clone()]
    });
    assert_eq!(one, other);
}

#[test]
fn a_house_that_was_killed_and_starts_alone_retires_both_shoes_on_the_record() {
    let mut game = Game::new(Database::new(), json!({}));
    let view = game.play(1).ada.get(&game.table).ok();
    game.server.kill();
    let game = game.restored(game.server.database.clone());
    assert_deals_afresh(&game, &view);
    let events = game.ada.events(&game.table);
    assert_eq!(events.iter().filter(|event| event["why"] == "restart").count(), 2);
}

#[test]
fn a_backup_is_private_replaces_nothing_and_leaves_nothing_when_it_fails() {
    let game = Game::new(Database::sqlite(), json!({}));
    let (house, copy) = (&game.server.database.address, game.back_up("copy.db").address);
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        assert_eq!(fs::metadata(&copy).unwrap().permissions().mode() & 0o777, 0o600);
    }
    let files = || fs::read_dir(game.server.database.folder.path()).unwrap().count();
    let before = (files(), fs::read(&copy).unwrap());
    let back_up = |from: &str, to: &str| cutcard(&["backup", "--db", from, to]);
    for taken in [&copy, house] {
        assert!(complaint(&mut back_up(house, taken), 2).contains("exists already"));
    }
    complaint(&mut back_up(&game.path("absent.db"), &game.path("new.db")), 2);
    assert!(complaint(&mut back_up(house, &game.path("no/folder.db")), 1).contains("cannot write"));
    assert!((files(), fs::read(&copy).unwrap()) == before);
}
