//! Joining a room, and waiting for a seat.

use std::thread;

use serde_json::{Value, json};

use super::{Venue, assert_says, play};
use crate::harness::{Database, Server, eventually};
use crate::pty::{CTRL_C, Terminal};
use crate::rooms::Party;
use crate::support::{complaint, stdout};

/// Starts the room once another player has joined, with its host away from the first hand on.
fn start_with_one_more(party: &Party) {
    eventually(|| party.view()["standings"].get(1).map(drop));
    party.order("start", Value::Null);
    let table = &party.tables()[0];
    party.host().command(table, json!({"type": "leave", "seat": party.seated(table)[0].1})).ok();
}

#[test]
fn a_script_joins_by_the_link_plays_the_night_and_hears_the_standings() {
    let server = Server::start(Database::sqlite(), &["--seed", "1"]);
    let party = Party::waiting(&server, json!({"name": "Friday", "hands": 2, "stack": 300}), 1);
    let link = format!("{}{}", server.url, party.room.replace("rooms", "room"));
    let mut command = play(server.database.folder.path(), &[&link, "--name", "Sam"]);
    let script = format!("bet 301\ncoach\nwow\n{}", "deal 25\nno\nstand\n".repeat(2));
    let text = thread::scope(|scope| {
        scope.spawn(|| start_with_one_more(&party));
        stdout(command.write_stdin(script))
    });
    assert_says(
        &text,
        &[
            "Waiting for the host to start Friday, of 2 hands. Here: Sam and Sam 2.",
            "You have 300.00.",
            "A room has no coach.",
            "You say \"wow\".",
            "Hand 1 of 2.",
            "You are in place",
            "Hand 2 of 2.",
            "The room is won by",
            "Sam 2 (you)",
        ],
    );
    assert_eq!(party.view()["state"], "finished");
}

#[test]
fn the_screen_joins_by_the_code_and_quitting_keeps_the_seat_and_holds_nobody_up() {
    let server = Server::start(Database::sqlite(), &["--seed", "1"]);
    let party = Party::waiting(&server, json!({"hands": 9}), 1);
    let (home, code) =
        (server.database.folder.path(), party.room["/rooms/".len()..].to_lowercase());
    let said = complaint(&mut play(home, &[&server.url, "--room", "BBBB-BBBB"]), 2);
    assert!(said.contains("there is no room with that code"), "{said}");

    let tokens = home.join("tokens.jsonl").display().to_string();
    let arguments = ["play", &server.url, "--room", &code, "--tokens", &tokens];
    let mut terminal = Terminal::start(&arguments, &[]);
    start_with_one_more(&party);
    terminal.wait_for("hand 1 of 9");
    terminal.press("t");
    terminal.wait_for("Place 1: Guest (you), 1000.00.");
    terminal.press(CTRL_C);
    eventually(|| (party.view()["state"] == "finished").then_some(()));
    assert_eq!(party.view()["standings"].as_array().unwrap().len(), 2);
}

#[test]
fn at_a_full_table_the_player_queues_and_then_sits_down() {
    let venue = Venue::house(json!({}));
    let guests = Vec::from_iter((1..=7).map(|seat| (venue.server.guest("Other"), seat)));
    guests.iter().for_each(|(guest, seat)| drop(guest.sit(&venue.table, *seat, 100)));
    let mut terminal = venue.terminal(&[]);
    terminal.wait_for("You are number 1 in its queue");
    guests[2].0.command(&venue.table, json!({"type": "leave", "seat": 3})).ok();
    terminal.wait_for("Place your bet");
    assert_eq!(venue.view()["seats"][2]["player"], "Guest");
}
