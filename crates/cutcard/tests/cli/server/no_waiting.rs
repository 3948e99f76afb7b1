//! Full tables, and early moves that meet a player's own limits.

use serde_json::{Value, json};

use crate::audit::audited;
use crate::harness::{Server, at_once, route};

#[test]
fn a_full_table_has_a_queue_that_outlasts_a_restart_and_one_table_like_it_is_opened() {
    let mut server = Server::seeded();
    let table = server.table(json!({"rules": {"decks": 3}, "turn_seconds": 9}));
    let guests = Vec::from_iter((0..9).map(|_| server.guest("Guest")));
    let like = format!("{table}/like");
    assert_eq!(route(&guests[8].post(&like, Value::Null).ok()), table);
    (1..=7).for_each(|seat| drop(guests[usize::from(seat) - 1].sit(&table, seat, 100)));
    guests[7].command(&table, json!({"type": "queue"})).ok();

    let opened = at_once(4, |_| guests[8].post(&like, Value::Null).ok());
    assert!(opened.iter().all(|it| it["id"] == opened[0]["id"] && it["name"] == "Test 2"));
    assert_eq!((&opened[0]["rules"]["decks"], &opened[0]["turn_seconds"]), (&json!(3), &json!(9)));

    server.crash_and_restart();
    let guests = Vec::from_iter(guests.iter().map(|guest| server.same(guest)));
    guests[0].command(&table, json!({"type": "leave", "seat": 1})).ok();
    let sit = json!({"type": "sit", "seat": 1, "buy_in": 100});
    guests[8].command(&table, sit.clone()).refused(409, "table_full");
    assert_eq!(guests[7].command(&table, sit).ok()["queue"], json!([]));
    audited(&server.database);
}

#[test]
fn an_early_double_is_held_to_the_players_loss_limit() {
    let server = Server::seeded();
    let (table, ada, ben) = (server.table(json!({})), server.guest("Ada"), server.guest("Ben"));
    ada.sit(&table, 1, 500);
    ben.sit(&table, 2, 500);
    ben.call("PUT", "/me/limits", json!({"loss": 15})).ok();
    ben.bet_and_deal(&table, 2);
    let view = ada.bet_and_deal(&table, 1);
    let cards = &view["seats"][1]["hands"][0]["cards"];
    let decide =
        json!({"type": "decide", "seat": 2, "round": 1, "cards": cards, "action": "double"});
    ben.command(&table, decide).ok();
    let view = ada.answer(&table, &view["prompts"][0], "stand").ok();
    assert_eq!(view["prompts"][0]["unavailable"]["double"]["error"], "loss_limit");
    assert_eq!(view["seats"][1]["hands"][0]["bet"], "10.00");
    audited(&server.database);
}
