//! The full screen.

use serde_json::json;

use super::{Venue, assert_says};
use crate::pty::{CTRL_C, Terminal};

#[test]
fn a_round_with_a_side_bet_and_a_split_is_played_by_its_keys() {
    let venue = Venue::practice(json!({"double_for_less": true}), "instant");
    venue.stack("8S 8H", "6D TC", "3S 9H TD 9C");
    let mut terminal = venue.terminal(&[]);
    terminal.wait_for("Place your bet.");
    terminal.press("25\t5\r");
    let screen = terminal.wait_for("[R] Surrender");
    assert_says(&screen, &["│♦   │░░░░░│", "│♠   │♥   ♥│", "▶ 16", "wins 30.00: a mixed pair"]);
    assert!(terminal.has_colour());

    terminal.press("pr");
    let screen = terminal.wait_for("You cannot surrender after a split.");
    assert_says(&screen, &["▶ 11"]);
    terminal.press("7d");
    assert_says(&terminal.wait_for("▶ 18"), &["20  ◉ 32", "▶ 18"]);
    terminal.press("S");
    let screen = terminal.wait_for("You win 87.00.");
    assert_says(&screen, &["25, bust", "20  +32", "18  +25", "the dealer busts"]);

    terminal.press("q");
    assert!(terminal.ends_restored().success());
    assert_eq!(venue.view()["seats"], json!([]));
}

#[test]
fn four_split_hands_fit_side_by_side() {
    let venue = Venue::practice(json!({}), "instant");
    venue.stack("8S 8H", "6D TC", "8D 8C TS 2D 2C 3H 4S TD TH 9C");
    let mut terminal = venue.terminal(&[]);
    terminal.wait_for("Place your bet.");
    terminal.press("\rpppshhhsss");
    let screen = terminal.wait_for("You win 40.00.");
    assert_says(
        &screen,
        &["│6   │10  │9    │", "│    │    │    9│", "│8 │2 │2 │3 │4  │", "18 19 18 18"],
    );
}

#[test]
fn cards_come_one_by_one_and_insurance_can_be_partial() {
    let venue = Venue::practice(json!({}), "normal");
    venue.stack("9S 9H", "AD KC", "");
    let mut terminal = venue.terminal(&[("NO_COLOR", "1")]);
    terminal.wait_for("Place your bet.");
    terminal.press("\r");
    let first = terminal.wait_for("│♠   ♠│");
    assert!(!first.contains('♥') && !first.contains("Insurance?"), "{first}");
    terminal.wait_for("[I] Insure 5");
    assert!(!terminal.has_colour());
    terminal.press("2.5y");
    assert_says(
        &terminal.wait_for("You lose 5.00."),
        &["blackjack", "insurance of 2.50 wins 5.00"],
    );
}

#[test]
fn others_are_seen_at_their_seats_and_the_clock_runs() {
    let venue = Venue::house(json!({"bet_seconds": 900}));
    let friend = venue.server.guest("<b>日本語の長い名前です</b>");
    friend.sit(&venue.table, 2, 333);
    let mut terminal = venue.terminal(&[]);
    assert_says(&terminal.wait_for("Place your bet."), &["1", "2 <b>日本", "3", "4 Guest", "7"]);
    friend.bet_and_deal(&venue.table, 2);
    terminal.wait_until("a bet and its clock", |screen| {
        ["ready", "◉ 10", "323", " s "].iter().all(|text| screen.contains(text))
    });
    terminal.press("a");
    terminal.wait_for("3 Guest");
    terminal.press("t");
    terminal.wait_for("↑↓ Enter Esc");
    terminal.press("\x1b[B\r");
    terminal.wait_for("You move to Vegas Strip.");
    assert_eq!(venue.view()["seats"].as_array().unwrap().len(), 1);
}

#[test]
fn a_hand_can_be_played_in_a_window_of_any_size() {
    let venue = Venue::practice(json!({}), "instant");
    venue.stack("2S 2H", "6D TC", "2D 2C AS AH AD AC");
    let mut terminal = venue.terminal(&[]);
    terminal.wait_for("Place your bet.");
    terminal.press("\r");
    terminal.wait_for("▶ 4");
    for (columns, rows, total) in
        [(40, 12, "6"), (200, 60, "8"), (30, 10, "soft 19"), (72, 17, "soft 20")]
    {
        terminal.resize(columns, rows);
        terminal.wait_until("the table, drawn to the last row", |screen| {
            let last = screen.lines().nth(usize::from(rows) - 1);
            screen.contains("Surrender") && last.is_some_and(|row| row.contains("Q quit"))
        });
        terminal.press("?xmxh");
        terminal.wait_for(&format!("▶ {total}"));
    }
    terminal.resize(20, 4);
    terminal.wait_for("Too small");
    terminal.resize(80, 24);
    terminal.wait_for("▶ soft 20");
}

fn own_game() -> Terminal {
    let mut terminal = Terminal::start(&["play", "--seed", "1", "--table", "1"], &[]);
    terminal.wait_for("Place your bet.");
    terminal
}

#[test]
fn one_ctrl_c_ends_the_game_and_restores_the_terminal() {
    let mut terminal = own_game();
    terminal.press("\r");
    terminal.wait_for("╭─────╮");
    terminal.press(CTRL_C);
    assert!(terminal.ends_restored().success());
}

#[cfg(unix)]
#[test]
fn a_signal_restores_the_terminal_and_cashes_the_player_out() {
    let venue = Venue::house(json!({}));
    for name in ["TERM", "HUP", "INT"] {
        let mut terminal = venue.terminal(&[]);
        terminal.wait_for("Place your bet.");
        terminal.signal(name);
        assert!(terminal.ends_restored().success());
        assert_eq!(venue.view()["seats"], json!([]), "{name}");
    }
}

#[test]
fn a_screen_reader_gets_sentences_and_nothing_else() {
    let mut terminal = Terminal::start(&["play", "--plain", "--seed", "1", "--table", "1"], &[]);
    terminal.wait_for("You have 1000.00. Type a bet, or deal to bet 10.00.");
    terminal.press("25\r");
    terminal.wait_for("The dealer gets the ");
    assert!(!terminal.screen().alternate_screen() && !terminal.has_colour());
    terminal.press(CTRL_C);
    assert!(terminal.ends_restored().success());
}
