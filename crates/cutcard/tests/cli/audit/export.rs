//! The export, and `cutcard verify`.

use cutcard_table::verify::{Evidence, Verifier};
use serde_json::{Value, json};

use super::{Game, with_a_changed_card};
use crate::harness::Database;
use crate::support::{complaint, cutcard, json, json_lines};

fn verified(export: impl Into<Vec<u8>>) -> Value {
    json(cutcard(&["verify", "-", "--json"]).write_stdin(export))
}

fn fault(export: &str, status: i32) -> String {
    complaint(cutcard(&["verify", "-"]).write_stdin(export), status)
}

/// The command's own check, without a process for each of many cases.
fn fails<'a>(lines: impl IntoIterator<Item = &'a str>) -> bool {
    let mut verifier = Verifier::new(Evidence::default());
    lines.into_iter().for_each(|line| verifier.line(line).unwrap());
    !verifier.finish().findings.is_empty()
}

#[test]
fn an_export_holds_the_retired_shoes_and_nothing_of_the_live_one() {
    let game = Game::new(Database::new(), json!({"decks": 1}));
    assert_eq!(verified(game.export())["shoes"], 0);
    let live = game.play(12).ada.deal_until_turn(&game.table, 1)["shoe"]["number"].clone();
    let (export, events) = (game.export(), game.ada.events(&game.table));
    let shuffles = |event: &&Value| event["type"] == "shoe_shuffled" && event["shoe"] == live;
    let earlier = events.iter().take_while(|event| !shuffles(event));
    let cards = earlier.filter(|event| event["card"].is_string()).count();
    assert_eq!(export.matches("\"card\":").count(), cards);
    let report = verified(export);
    assert_eq!(report["shoes"], live.as_u64().unwrap() - 1);
    assert_eq!((&report["cards"], &report["unseeded_shoes"]), (&json!(cards), &json!(0)));
}

#[test]
fn a_continuous_shuffler_has_a_shoe_for_each_round() {
    let game = Game::new(Database::new(), json!({"shuffle": "continuous"}));
    let report = verified(game.play(5).export());
    assert_eq!((&report["shoes"], &report["rounds"]), (&json!(5), &json!(5)));
}

#[test]
fn any_changed_card_and_any_missing_repeated_or_moved_line_fails() {
    let export = Game::new(Database::new(), json!({})).play(3).close().export();
    let lines: Vec<&str> = export.lines().collect();
    assert!(!fails(lines.clone()) && with_a_changed_card(&export).count() >= 12);
    with_a_changed_card(&export).for_each(|changed| assert!(fails(changed.lines()), "{changed}"));
    for place in 0..lines.len() {
        let (before, after) = (&lines[..place], &lines[place + 1..]);
        assert!(fails([before, after].concat()), "without line {place}");
        assert!(fails([&lines[..=place], &lines[place..]].concat()), "line {place} twice");
        assert!(fails(before.to_vec()), "cut before line {place}");
        if let Some((next, rest)) = after.split_first() {
            assert!(fails([before, &[next, lines[place]], rest].concat()), "line {place} moved");
        }
    }
    let changed = with_a_changed_card(&export).next().unwrap();
    assert!(fault(&changed, 1).contains("it has been changed"));
    assert!(fault(&lines[1..].join("\n"), 1).contains("its first line is missing"));
    assert!(fault(&lines[..lines.len() - 1].join("\n"), 1).contains("cut short"));
    assert!(fault(&export[..export.len() - 30], 1).contains("damaged"));
}

#[test]
fn a_records_own_signature_cannot_end_a_shortened_export() {
    let export = Game::new(Database::new(), json!({"shuffle": "continuous"})).play(2).export();
    let mut seal = json_lines(&export).swap_remove(1);
    seal.as_object_mut().unwrap().remove("entry");
    let kept: Vec<&str> = export.lines().take(2).collect();
    assert!(fault(&format!("{}\n{seal}", kept.join("\n")), 1).contains("did not sign"));
}

#[test]
fn an_export_reads_the_same_however_it_was_saved() {
    let export = Game::new(Database::new(), json!({})).play(2).close().export();
    let report = verified(export.clone());
    let sorted: Vec<_> = json_lines(&export).iter().map(|line| format!("{line:#}")).collect();
    let respaced: String = sorted.iter().map(|line| line.replace('\n', " ") + "\r\n\r\n").collect();
    let utf16 = format!("\u{feff}{export}");
    assert_eq!(verified(respaced), report);
    assert_eq!(
        verified(utf16.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()),
        report
    );
}

#[test]
fn what_is_no_export_is_refused_with_the_reason() {
    assert!(fault("<html>", 2).contains("not a table's export"));
    assert!(fault("{\"cutcard_export\":2}", 2).contains("format 2"));
    let game = Game::new(Database::new(), json!({}));
    game.ada.get("/tables/999/export").refused(404, "not_found");
    let practice = crate::harness::route(&game.ada.post("/practice", json!({})).ok());
    game.ada.get(&format!("{practice}/export")).refused(409, "practice_table");
}
