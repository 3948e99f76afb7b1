//! The Python verifier, which was written from the document and shares no code with the house.

use std::fs;

use serde_json::json;

use super::{Game, with_a_changed_card};
use crate::harness::Database;
use crate::support::{complaint, in_repository, python_example, stdout};

#[test]
fn python_rebuilds_every_card_of_a_real_export() {
    let Some(python) = python_example("verify_shoes.py") else { return };
    for rules in [
        json!({"decks": 1, "burn": 0}),
        json!({"shuffle": "continuous", "hole_card": "none"}),
        json!({"decks": 1, "burn": 10, "penetration": 0.95}),
        json!({"decks": 1, "spanish_decks": true}),
    ] {
        let game = Game::new(Database::new(), rules);
        let Game { server, table, ada } = game.play(8);
        ada.deal_until_turn(table, 1);
        server.pit().post(&format!("{table}/void"), json!({"reason": "a drill"})).ok();
        let export = game.play(1).close().export();
        let cards = format!("{} cards", export.matches("\"card\":").count());
        assert!(stdout(python(&["-"]).write_stdin(export)).contains(&cards));
    }
}

#[test]
fn python_follows_a_shoe_that_runs_dry_and_finds_a_changed_card_or_seed() {
    let Some(python) = python_example("verify_shoes.py") else { return };
    let export = fs::read_to_string(super::fixtures::path("export-1.jsonl")).unwrap();
    assert!(export.contains("discards_shuffled"));
    python(&["-"]).write_stdin(export.clone()).assert().success();
    let changed = with_a_changed_card(&export).last().unwrap();
    assert!(complaint(python(&["-"]).write_stdin(changed), 1).contains("but the shoe gives"));
    let (before, seed) = export.split_at(export.find("\",\"why\":\"spent").unwrap() - 64);
    let reseeded = [before, &"0".repeat(64), &seed[64..]].concat();
    assert!(complaint(python(&["-"]).write_stdin(reseeded), 1).contains("commitment"));
}

#[test]
fn the_documents_test_vectors_are_what_both_implementations_give() {
    use cutcard_core::{CardSource, Preset, Rules};
    use cutcard_table::fairness::{HouseSeed, PlayerSeed};
    use cutcard_table::{Hex, PlayerId, TableId};

    let Some(python) = python_example("verify_shoes.py") else { return };
    let document = fs::read_to_string(in_repository("docs/fairness.md")).unwrap();
    let vectors = stdout(&mut python(&["--vectors"])).replace("\r\n", "\n");
    assert!(document.contains(&vectors), "{vectors}");

    let seed = HouseSeed::from(Hex(std::array::from_fn(|byte| byte as u8)));
    let given = ["alpha", "bêta"].map(|seed| PlayerSeed { player: PlayerId(1), seed: seed.into() });
    let (table, ordinary, spanish) =
        (TableId::House(3), Rules::default(), Preset::Spanish21.rules());
    for (rules, seeds) in [(&ordinary, &given[..]), (&ordinary, &[]), (&spanish, &given)] {
        let mut shoe = seed.shoe(table, 7, rules, seeds);
        let cards: Vec<String> = (0..12).map(|_| shoe.draw().unwrap().to_string()).collect();
        let key = seed.key(table, 7, rules, seeds);
        for value in [seed.commitment().to_string(), key.to_string(), cards.join(" ")] {
            assert!(vectors.contains(&value), "{value}");
        }
    }
}
