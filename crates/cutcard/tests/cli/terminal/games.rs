//! Spanish 21, Free Bet and any side bet, in both front ends.

use serde_json::{Value, json};

use super::{Venue, assert_says};

#[test]
fn free_moves_go_by_their_names_and_a_22_pushes() {
    let venue = Venue::practice(json!("free-bet"), "instant");
    venue.stack("8S 8H", "6D TC", "3S TH 9D 6C");
    let told = venue.script("25\nfree double\nfree split\ndouble\nlook\nstand\nrules\n");
    assert_says(
        &told,
        &[
            "Hit, stand, double or free split?",
            "This hand has no free double.",
            "You take a free split.",
            "Hit, stand or free double?",
            "You take a free double.",
            "25.00 and a free double on the 8 of spades",
            "A free split on the 8 of hearts",
            "The dealer gets the 6 of clubs: 22, a push.",
            "the dealer's 22 pushes.",
            "You break even.",
            "The house pays for your split of any pair but ten-values.",
        ],
    );
    assert_eq!(venue.count_of("chips_added"), 0);
}

#[test]
fn free_stakes_are_tokens_on_the_screen() {
    let venue = Venue::practice(json!("free-bet"), "instant");
    venue.stack("8S 8H", "6D TC", "3S TH 9D 2C");
    let mut terminal = venue.terminal(&[]);
    assert_says(&terminal.wait_for("Place your bet."), &["pushes on 22", "Free split on any pair"]);
    terminal.press("25\r");
    terminal.wait_for("[D] Double 25   [P] Free split");
    terminal.press("p");
    terminal.wait_for("[D] Free double   ");
    terminal.press("d");
    assert_says(&terminal.wait_for("▶ 17"), &["21  ◉ 25  ◇ free 25", "▶ 17   ◇ free 25"]);
    terminal.press("s");
    assert_says(&terminal.wait_for("You win 50.00."), &["21  +50", "17  no loss"]);
}

#[test]
fn a_hand_is_redoubled_and_rescued_and_a_bonus_is_explained() {
    let venue = Venue::practice(json!("spanish-21"), "instant");
    venue.host.call("PATCH", &venue.table, json!({"rules": {"max_doubles": 3}})).ok();
    venue.stack("2S 3H", "9D KC", "4S 5H");
    assert_says(
        &venue.script("25\nrescue\ndouble\nredouble\nrescue\n"),
        &[
            "This hand has no rescue.",
            "Stand, redouble for 50.00 or rescue for 25.00?",
            "You redouble for 50.00.",
            "Stand, redouble for 100.00 or rescue for 50.00?",
            "You rescue the double.",
            "You lose 50.00.",
        ],
    );
    venue.stack("7S 7S", "9D KC", "7S");
    assert_says(&venue.script("10\nhit\n"), &["wins 30.00: a 6-7-8 or 7-7-7 of spades"]);
}

fn four_side_bets() -> Value {
    let line = json!({"name": "a hot 21", "odds": "7:2", "when": {"total": 21}});
    json!({
        "twenty_one_three": false,
        "match_the_dealer": [11, 4],
        "buster": [250, 50, 12, 4, 2, 2],
        "hot": {"title": "Hotter Than Hot", "mark": "PP", "looks_at": "hand-and-upcard", "lines": [line]},
    })
}

#[test]
fn a_users_own_side_bet_is_played_beside_others_that_settle_late_or_twice() {
    let venue = Venue::practice(four_side_bets(), "instant");
    venue.stack("7S 7H", "7S 9C", "KD");
    assert_says(
        &venue.script("rules\nbet 10 royal_match 1\n10 MD 2 buster 3 hot 4\nlook\nstand\n"),
        &[
            // Perfect Pairs has its mark already.
            "Hotter Than Hot (\"hot 1\")",
            "a hot 21 7:2.",
            "Royal Match",
            "Match the Dealer of 2.00 wins 30.00: a suited match, and the other card pays too.",
            "Hotter Than Hot of 4.00 wins 14.00: a hot 21.",
            "3.00 waits on Buster.",
            "Buster of 3.00 wins 6.00: a bust of 3 cards.",
        ],
    );
}

#[test]
fn four_side_bets_fit_on_the_screen_and_show_what_they_pay() {
    let venue = Venue::practice(four_side_bets(), "instant");
    venue.stack("7S 7H", "7S 9C", "KD");
    let mut terminal = venue.terminal(&[]);
    terminal.wait_for("Place your bet.");
    terminal.press("\t\t\t3\t4");
    let screen = terminal.wait_for("Hotter Than Hot ‹4›");
    assert_says(&screen, &["Hotter Than Hot pays: a hot 21 7:2.", "MD  0", "B  3"]);
    terminal.press("\r");
    terminal.wait_for("▶ 14   ◉ 10  B ◉ 3");
    terminal.press(&format!("?{}", "\x1b[B".repeat(20)));
    terminal.wait_for("(\"hot 1\")");
}
