//! `cutcard backup`, and restoring from it.

use std::fs;

use serde_json::{Value, json};

use super::{Game, audited};
use crate::harness::Database;
use crate::support::{complaint, cutcard};

#[test]
fn a_backup_taken_in_mid_round_restores_the_same_house_with_the_same_cards_to_come() {
    let game = Game::new(Database::new(), json!({}));
    let view = game.play(3).ada.deal_until_turn(&game.table, 1);
    let copy = game.back_up("monday.db");
    assert_eq!(audited(&copy), audited(&game.server.database));

    let restored = game.restored(copy);
    let finish = |game: &Game| -> [Value; 3] {
        let view = game.ada.play_out(&game.table, view.clone());
        [view["dealer"].clone(), view["seats"].clone(), game.ada.get("/me").ok()]
    };
    assert_eq!(finish(&restored), finish(&game));
    assert_eq!(audited(&restored.play(1).server.database)["ok"], true);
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
