//! `cutcard side-bets`, and side bets that a rules file defines.

use serde_json::Value;

use crate::support::{complaint, cutcard, json, reference, stdout};

fn priced(flags: &[&str]) -> Value {
    json(cutcard(&["side-bets", "--json", "--rules", &reference("hot-3.toml")]).args(flags))
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn hot_3_has_its_published_edge_which_its_lines_add_up_to() {
    let bet = &priced(&[])["hot_3"];
    assert_eq!(format!("{:.6}", number(&bet["ev"])), "-0.054894");
    let won: f64 =
        bet["lines"].as_array().unwrap().iter().map(|line| number(&line["return"])).sum();
    assert!((won - (1.0 - number(&bet["hit_rate"])) - number(&bet["ev"])).abs() < 1e-12);
    let edge = json(&mut cutcard(&["edge", "--json", "--rules", &reference("hot-3.toml")]));
    assert!((number(&edge["side_bets"]["hot_3"]) - number(&bet["ev"])).abs() < 1e-12);
    let text = stdout(&mut cutcard(&["side-bets", "--rules", &reference("hot-3.toml")]));
    assert!(text.contains("Hot 3: house edge 5.4894%") && text.contains("Best tags"), "{text}");
}

#[test]
fn a_part_dealt_shoe_is_given_by_its_cards_or_by_its_counts() {
    let full = &priced(&[])["hot_3"];
    let expected = number(&full["ev"]) + number(&full["removal"]["7H"]);
    for flags in [["--seen", "7h"], ["--shoe", "24,24,24,24,24,24,23,24,24,96"]] {
        assert!((number(&priced(&flags)["hot_3"]["ev"]) - expected).abs() < 1e-9, "{flags:?}");
    }
    for (flags, cause) in [
        (&["--seen", "7"][..], "is not a card"),
        (&["--rule", "decks=1", "--seen", "7H 7H"], "no more of the card 7H"),
        (&["--shoe", "1,0,0,0,0,0,0,0,0,1"], "too small"),
    ] {
        let message = complaint(cutcard(&["side-bets"]).args(flags), 2);
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn printed_rules_with_an_own_bet_read_back_the_same() {
    let printed = stdout(&mut cutcard(&["rules", "--rules", &reference("hot-3.toml")]));
    assert_eq!(stdout(cutcard(&["rules", "--rules", "-"]).write_stdin(printed.clone())), printed);
}

#[test]
fn a_fault_in_a_rules_file_names_its_line() {
    let file = std::fs::read_to_string(reference("hot-3.toml")).unwrap();
    for (text, place, cause) in [
        (
            file.replace("same_suit", "samesuit"),
            "line 6",
            "pay line 2: \"samesuit\" is unknown; did you mean same_suit?",
        ),
        (file.replace("total = 19", "total = 20"), "line 9", "pay line 5: it can never be paid"),
        (file.clone() + "decks = 8", "line 2", "write the rules above [hot_3]"),
        (format!("das = true\nDecks = 9\n{file}"), "line 2", "decks must be from 1 to 8"),
    ] {
        let message = complaint(cutcard(&["side-bets", "--rules", "-"]).write_stdin(text), 2);
        assert!(message.contains(place) && message.contains(cause), "{message}");
    }
}
