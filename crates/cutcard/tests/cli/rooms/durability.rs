//! Rooms through a kill, and under the audit.

use serde_json::json;

use super::{Party, waiting_seat};
use crate::audit::audited;
use crate::harness::{Database, Server};
use crate::support::{complaint, cutcard};

#[test]
fn a_room_goes_on_from_a_kill_in_mid_hand_with_its_early_move() {
    let mut server = Server::start(Database::new(), &[]);
    let party = Party::started(&server, json!({"hands": 12}), 8);
    let table = party.tables().remove(0);
    let view = party.deal_until_two_are_to_play(&table);
    let own = waiting_seat(&view).unwrap();
    let (seat, cards) = (&own["seat"], &own["hands"][0]["cards"]);
    let decide = json!({"id": "once", "type": "decide", "seat": seat, "round": view["round"], "cards": cards, "action": "stand"});
    let player = party.players.iter().position(|(id, _)| *id == own["player_id"]).unwrap();
    let before = party.players[player].1.command(&table, decide.clone()).ok();
    let standings = party.view()["standings"].take();

    server.crash_and_restart();
    let party = party.at(&server);
    let after = party.players[player].1.command(&table, decide).ok();
    assert_eq!((&after["seats"], &after["dealer"]), (&before["seats"], &before["dealer"]));
    assert_eq!(party.view()["standings"], standings);
    let finished = party.play_to_the_end();
    assert!(finished["tables"].as_array().unwrap().iter().all(|it| it["played"] == 12));
    let events = party.host().events(&table);
    let mut unsealed = events.windows(2).filter(|it| it[0]["type"] == "unsealed");
    assert!(unsealed.any(|it| it[1]["action"] == "stand" && it[1]["seat"] == *seat));
    assert_eq!(audited(&server.database)["rounds"], 24);
}

#[test]
fn a_kill_in_the_last_hand_leaves_a_table_that_closes_and_stays_closed() {
    let mut server = Server::start(Database::new(), &[]);
    let party = loop {
        let party = Party::started(&server, json!({"hands": 1}), 3);
        party.deal(&party.tables()[0], 10);
        if party.view()["state"] == "playing" {
            break party;
        }
    };
    server.crash_and_restart();
    let party = party.at(&server);
    party.play_to_the_end();
    party.order("end", json!({}));
    audited(&server.database);
}

#[test]
fn the_audit_finds_any_change_to_what_the_standings_are_read_from() {
    let mut server = Server::start(Database::sqlite(), &["--seed", "1"]);
    Party::started(&server, json!({"hands": 2}), 2).play_to_the_end();
    server.kill();
    for (change, words) in [
        (
            "UPDATE listings SET listing = replace(listing, '\"chips\":\"', '\"chips\":\"1')",
            "how the records leave",
        ),
        ("UPDATE rooms SET room = replace(room, 'Sam 2', 'Sue')", "rooms: the row for code"),
        ("UPDATE tables SET room = NULL", "how the records leave"),
        ("UPDATE seeds SET seed = zeroblob(32) WHERE shoe = 0", "seals its bets"),
        ("DELETE FROM rooms", "rooms: the row for code"),
    ] {
        let copy = Database::sqlite();
        cutcard(&["backup", "--db", &server.database.address, &copy.address]).assert().success();
        rusqlite::Connection::open(&copy.address).unwrap().execute(change, []).unwrap();
        let message = complaint(&mut cutcard(&["audit", "--db", &copy.address]), 1);
        assert!(message.contains(words), "{change}: {message}");
    }
}
