//! Bots: those that the house seats, and the example that plays over the API.

use serde_json::{Value, json};

use super::practice::practice;
use crate::harness::{Client, Server, cents};
use crate::support::{python_example, stdout};

const COUNTER: &str = "count = 'hi-lo'\ninsure_at = 3\nbets = { 0 = 1, 1 = 2, 3 = 4 }";

fn play_rounds(player: &Client, table: &str, rounds: usize) -> Value {
    (0..rounds).fold(Value::Null, |_, _| player.play_out(table, player.bet_and_deal(table, 4)))
}

#[test]
fn bots_play_when_a_person_does_and_keep_their_count_over_a_crash() {
    let play = |crash: bool| {
        let mut server = Server::seeded();
        let (table, player) = (server.table(json!({"rules": {"decks": 2}})), server.guest("Guest"));
        server
            .pit()
            .post(
                &format!("{table}/bots"),
                json!({"seat": 1, "name": "Counter", "player": COUNTER}),
            )
            .ok();
        let seated = server.pit().post(&format!("{table}/bots"), json!({})).ok();
        assert_eq!(
            [&seated["round"], &seated["seats"][1]["seat"], &seated["seats"][1]["bot"]],
            [&json!(0), &json!(7), &json!(true)]
        );
        player.sit(&table, 4, 1000);
        play_rounds(&player, &table, 13);
        if crash {
            server.crash_and_restart();
        }
        let player = server.same(&player);
        let seats = play_rounds(&player, &table, 12)["seats"].clone();
        let events = player.events(&table);
        let antes =
            events.iter().filter(|event| event["type"] == "bet_placed" && event["seat"] == 1);
        (seats, antes.map(|bet| cents(&bet["wager"]["ante"])).collect::<Vec<_>>())
    };
    let (seats, antes) = play(false);
    assert!(
        antes.len() == 25 && antes.contains(&1000) && antes.iter().any(|&ante| ante > 1000),
        "{antes:?}"
    );
    assert_eq!(play(true), (seats, antes));
}

#[test]
fn a_bot_gives_its_seat_to_a_person_and_a_bad_one_is_refused() {
    let server = Server::seeded();
    let (table, player) = (server.table(json!({})), server.guest("Guest"));
    let seat_bot = |bot| server.pit().post(&format!("{table}/bots"), bot);
    assert!(
        seat_bot(json!({"player": "count = 'hi-low-ish'"}))
            .refused(400, "invalid_request")
            .contains("line 1")
    );
    (0..7).for_each(|_| drop(seat_bot(json!({})).ok()));
    seat_bot(json!({})).refused(409, "seat_taken");
    player
        .command(&table, json!({"type": "sit", "seat": 4, "buy_in": 5000}))
        .refused(409, "insufficient_balance");
    assert_eq!(player.get(&table).ok()["seats"][3]["bot"], true);
    assert_eq!(player.sit(&table, 4, 100)["seats"][3]["player"], "Guest");
    assert!(
        play_rounds(&player, &table, 1)["seats"]
            .as_array()
            .unwrap()
            .iter()
            .all(|seat| seat["results"][0].is_object())
    );
}

#[test]
fn the_example_bot_plays_its_rounds_and_cashes_out() {
    let Some(bot) = python_example("bot.py") else { return };
    let server = Server::seeded();
    let table = server.table(json!({}));
    let said = stdout(&mut bot(&[&server.url, "--table", &table[8..], "--rounds", "30"]));
    let (view, found) =
        (server.stranger().get(&table).ok(), server.pit().get("/players?search=Python").ok());
    assert_eq!((&view["round"], &view["seats"]), (&json!(30), &json!([])));
    assert!(
        said.ends_with(&format!(
            "Left after 30 rounds with {}.\n",
            found["players"][0]["balance"].as_str().unwrap()
        )),
        "{said}"
    );
}

#[test]
fn a_bot_with_no_chart_of_its_own_follows_the_rules_as_they_change() {
    let server = Server::seeded();
    let owner = server.guest("Owner");
    let table = practice(&owner, json!({}));
    let chart = std::fs::read_to_string(crate::support::reference("charts/shoe-s17.csv")).unwrap();
    owner.post(&format!("{table}/bots"), json!({"seat": 2})).ok();
    owner.post(&format!("{table}/bots"), json!({"seat": 3, "chart": chart})).ok();
    // Eleven doubles against a ten, unless the dealer has no hole card.
    let stakes = || {
        [2, 3].map(|seat| {
            owner
                .post(
                    &format!("{table}/hand"),
                    json!({"seat": seat, "cards": "6 5", "dealer": "T 7"}),
                )
                .ok();
            owner.play_out(&table, owner.bet_and_deal(&table, 1));
            let events = owner.events(&table);
            let round = events.iter().rev().take_while(|event| event["type"] != "round_started");
            round.filter(|event| event["seat"] == seat).any(|event| event["action"] == "double")
        })
    };
    assert_eq!(stakes(), [true, true]);
    owner.call("PATCH", &table, json!({"rules": {"hole_card": "none"}})).ok();
    assert_eq!(stakes(), [false, true]);
}
