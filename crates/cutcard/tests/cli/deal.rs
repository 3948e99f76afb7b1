//! `cutcard deal`, and the rules flags that it shares with other commands.

use serde_json::json;

use crate::support::{self, complaint, cutcard, json_lines, reference, stdout};

const NATURAL: &str = r#"{"cards":"AS 9H KD 8C","seats":[{"bet":10}]}"#;

#[test]
fn every_reference_round_gets_its_expected_answer() {
    for file in ["rounds-named.jsonl", "rounds-random.jsonl", "games/rounds.jsonl"].map(reference) {
        let rounds = json_lines(&std::fs::read_to_string(&file).unwrap());
        let answers = json_lines(&stdout(&mut cutcard(&["deal", &file, "--json"])));
        assert_eq!(answers.len(), rounds.len());
        for (round, answer) in rounds.iter().zip(answers) {
            for (key, expected) in round["expect"].as_object().unwrap() {
                assert_eq!(&answer[key], expected, "{round} gave {answer}");
            }
        }
    }
}

#[test]
fn the_narration_says_why_each_bet_ended() {
    let round = r#"{"cards":"8S 6H 8D TC 3S 9H TD 7C","seats":[{"bet":10,"perfect_pairs":5,"actions":["split","double","stand"]}]}"#;
    let story = stdout(cutcard(&["deal", "-"]).write_stdin(round));
    assert!(story.contains("Seat 1: Perfect Pairs of 5.00 wins 30.00: a mixed pair."), "{story}");
    assert!(
        story.contains("Seat 1's hand 2: split of 10.00 wins 10.00: the dealer busts."),
        "{story}"
    );
    assert!(story.contains("Seat 1: 8S 3S 9H (20), 8D TD (18), net +60.00"), "{story}");
}

#[test]
fn the_narration_explains_bonuses_rescues_free_stakes_and_own_bets() {
    let hot_3 = reference("hot-3.toml");
    for (rules, cards, seat, told) in [
        (
            "spanish-21",
            "6S 9H 7S KC 8S",
            json!({"actions": ["hit"]}),
            "wins 30.00: a 6-7-8 or 7-7-7 of spades",
        ),
        (
            "spanish-21",
            "6S 9H 5S KC 2S",
            json!({"actions": ["double", "rescue"]}),
            "double of 10.00 loses 5.00: rescued",
        ),
        (
            "free-bet",
            "6S 6H 5S KC 9S 6D",
            json!({"bankroll": 10, "actions": ["double"]}),
            "free double ends at no cost: the dealer's 22 pushes",
        ),
        (
            &hot_3,
            "AS 7S 3S TC",
            json!({"hot_3": 1, "actions": ["stand"]}),
            "Hot 3 of 1.00 wins 20.00: a suited 21",
        ),
    ] {
        let mut round = json!({"cards": cards, "seats": [seat]});
        round["seats"][0]["bet"] = json!(10);
        let story =
            stdout(cutcard(&["deal", "-", "--rules", rules]).write_stdin(round.to_string()));
        assert!(story.contains(told), "{story}");
    }
}

#[test]
fn a_file_from_windows_reads_as_a_clean_one() {
    let text = format!("\u{feff}{NATURAL}\r\n\r\n{NATURAL}\r\n");
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.into_bytes(), utf16] {
        let answers = json_lines(&stdout(cutcard(&["deal", "-", "--json"]).write_stdin(bytes)));
        let paid = json!({"seats": [{"net": "15.00", "hands": ["AS KD"]}], "dealer": "9H 8C"});
        assert_eq!(answers, [paid.clone(), paid]);
    }
}

#[test]
fn a_bad_line_is_named_with_its_cause() {
    for (line, cause) in [
        (r#"{"cards":"AS 1H","seats":[]}"#, r#""1H" is not a card"#),
        (r#"{"cards":"AS","seats":[]}"#, "1 to 7 seats"),
        (r#"{"cards":"AS","seats":[{"bet":10.5}]}"#, "a decimal in quotes"),
        (r#"{"cards":"AS","seats":[{"bet":10,"actions":["fold"]}]}"#, r#""fold" is not hit"#),
        (
            r#"{"cards":"AS","seats":[{"bet":10,"insurence":5}]}"#,
            "insurence is not a field of a seat",
        ),
        (r#"{"cards":"AS","seats":[{"bet":10,"action":["hit"]}]}"#, "unknown field `action`"),
        (r#"{"rules":{"deck":2},"cards":"AS","seats":[{"bet":10}]}"#, "did you mean decks?"),
        (&"[".repeat(2 << 20), "limit of 1 MiB"),
    ] {
        let message =
            complaint(cutcard(&["deal", "-"]).write_stdin(format!("{NATURAL}\n{line}")), 2);
        assert!(message.contains("line 2") && message.contains(cause), "{message}");
    }
}

#[test]
fn a_single_rule_wins_over_a_file_or_a_preset() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("rules.toml").display().to_string();
    std::fs::write(&file, stdout(&mut cutcard(&["rules", "--rules", "downtown"]))).unwrap();
    for source in [file.as_str(), "Downtown"] {
        let flags = [
            "rules",
            "--json",
            "--rules",
            source,
            "--rule",
            "natural=6:5",
            "--rule",
            "perfect_pairs=[30,10,5]",
        ];
        let rules = support::json(&mut cutcard(&flags));
        assert_eq!(
            [&rules["decks"], &rules["natural"], &rules["perfect_pairs"]],
            [&json!(2), &json!("6:5"), &json!([30, 10, 5])]
        );
    }
}

#[test]
fn rules_and_rounds_read_the_same_with_any_line_ends() {
    for end in ["\n", "\r\n", "\r"] {
        let file = format!("decks\u{a0}= 2{end}{end}soft17 = “hit”{end}");
        let rules = support::json(cutcard(&["rules", "--json", "--rules", "-"]).write_stdin(file));
        assert_eq!([&rules["decks"], &rules["soft17"]], [&json!(2), &json!("hit")]);
        let rounds = [NATURAL, "", NATURAL, "{"].join(end);
        assert!(complaint(cutcard(&["deal", "-"]).write_stdin(rounds), 2).contains("line 4,"));
    }
}

#[test]
fn an_empty_rules_file_is_not_taken_for_the_defaults() {
    let message = complaint(cutcard(&["edge", "--rules", "-"]).write_stdin("\n"), 2);
    assert!(message.contains("the file is empty"), "{message}");
}

#[test]
fn a_misspelt_preset_gets_a_suggestion() {
    assert!(
        complaint(&mut cutcard(&["rules", "--rules", "vegas-strp"]), 2)
            .contains("did you mean vegas-strip?")
    );
}
