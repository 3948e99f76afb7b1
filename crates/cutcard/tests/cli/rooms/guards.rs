//! What a room keeps from whom, and its limits.

use serde_json::{Value, json};

use super::{Party, waiting_seat};
use crate::harness::{Database, Server};

/// All that a stranger with the code, or the pit boss, can read of a room and its first table.
fn public_text(server: &Server, party: &Party) -> String {
    let table = &party.tables()[0];
    let routes = ["", "/events", "/export", "/rounds"].map(|route| format!("{table}{route}"));
    let routes =
        routes.iter().map(String::as_str).chain([&*party.room, "/pit/records", "/players"]);
    let live = server.socket(&format!("{table}/live?after=0&view=true")).next().unwrap();
    routes.map(|route| server.pit().get(route).text).chain([live.to_string()]).collect()
}

#[test]
fn a_bet_is_hidden_by_every_route_until_the_deal_though_a_restart_reveals_the_shoes() {
    let mut server = Server::start(Database::new(), &[]);
    let party = Party::started(&server, json!({}), 2);
    let table = party.tables().remove(0);
    let seat = party.seated(&table)[0].1.clone();
    let bet = json!({"type": "bet", "seat": seat, "amount": 137, "perfect_pairs": 41});
    party.host().command(&table, bet).ok();
    server.crash_and_restart();
    let party = party.at(&server);

    let secrets = |player: usize| party.players[player].1.get(&format!("{table}/secrets")).ok();
    assert_eq!(secrets(0)["bets"][0]["wager"], json!({"ante": "137.00", "perfect_pairs": "41.00"}));
    assert_eq!(secrets(1)["bets"], json!([]));
    let text = public_text(&server, &party);
    assert!(text.contains("shoe_retired") && text.contains("bet_sealed"));
    for telling in ["137.00", "41.00", "178.00", "822.00", "863.00", "0000000000003584"] {
        assert!(!text.contains(telling), "{telling}");
    }
    party.players.iter().for_each(|(_, it)| drop(it.command(&table, json!({"type": "deal"})).ok()));
    let seats = &party.host().get(&table).ok()["seats"];
    assert_eq!([&seats[0]["wager"]["ante"], &seats[1]["wager"]["ante"]], ["137.00", "10.00"]);
}

#[test]
fn an_early_move_is_known_to_its_player_alone() {
    let server = Server::seeded();
    let party = Party::started(&server, json!({"rules": {"surrender": "late"}}), 2);
    let table = &party.tables()[0];
    let view = party.deal_until_two_are_to_play(table);
    let (seated, own) = (party.seated(table), waiting_seat(&view).unwrap());
    let (player, seat) = seated.iter().find(|(_, seat)| *seat == own["seat"]).unwrap();
    let (round, cards) = (&view["round"], &own["hands"][0]["cards"]);
    let decide = json!({"type": "decide", "seat": seat, "round": round, "cards": cards, "action": "surrender"});
    let before = public_text(&server, &party).matches("surrender").count();
    player.command(table, decide).ok();
    assert_eq!(public_text(&server, &party).matches("surrender").count(), before);
    assert_eq!(player.get(&format!("{table}/secrets")).ok()["moves"][0]["action"], "surrender");

    let (first, _) = seated.iter().find(|(_, seat)| *seat != own["seat"]).unwrap();
    let after = first.answer(table, &view["prompts"][0], "stand").ok();
    let mut seats = after["seats"].as_array().unwrap().iter();
    assert_eq!(seats.find(|it| it["seat"] == *seat).unwrap()["hands"][0]["ended_by"], "surrender");
}

#[test]
fn a_room_has_no_top_up_no_coach_no_undo_and_no_way_in_by_number() {
    let server = Server::seeded();
    let party = Party::started(&server, json!({}), 2);
    let (table, host) = (&party.tables()[0], party.host());
    let seat = &party.seated(table)[0].1;
    let more = json!({"type": "add_chips", "seat": seat, "amount": 10});
    host.command(table, more).refused(409, "illegal_action");
    let sit = json!({"type": "sit", "seat": 1, "buy_in": 100});
    server.guest("Stranger").command(table, sit).refused(409, "illegal_action");
    host.command(table, json!({"type": "bet", "seat": seat, "amount": 5}))
        .refused(400, "invalid_bet");
    for route in ["coach", "review", "undo", "pause", "bots"] {
        host.post(&format!("{table}/{route}"), Value::Null).refused(403, "forbidden");
    }
    server.pit().post(&format!("{table}/void"), json!({"reason": "no"})).refused(403, "forbidden");

    party.play_hand(table);
    assert!(!host.get(table).text.contains(&party.room["/rooms/".len()..]));
    let (start, _) = table.split_once('-').unwrap();
    for guess in [start.replace("/r", "/"), format!("{start}-{}", "0".repeat(16))] {
        for route in ["", "/events", "/export", "/rounds", "/rounds/1"] {
            host.get(&format!("{guess}{route}")).refused(404, "not_found");
        }
    }
}

#[test]
fn tries_at_a_code_run_out_and_then_a_right_one_looks_like_a_wrong_one() {
    let mut server = Server::start(Database::new(), &[]);
    let [known, unknown @ ..] = [(); 4].map(|()| Party::waiting(&server, json!({}), 1).room);
    server.crash_and_restart();
    let stranger = server.stranger();
    stranger.get(&known.to_lowercase()).ok();
    let tries = (0..200).take_while(|_| stranger.get("/rooms/BBBBBBBB").status == 404).count();
    assert!((59..100).contains(&tries), "{tries}");
    // A try comes back every three seconds, and may fall between two calls.
    assert!(unknown.iter().any(|room| stranger.get(room).status == 429));
    stranger.get(&known).ok();
}

#[test]
fn settings_and_open_rooms_are_limited() {
    let server = Server::seeded();
    let host = server.guest("Host");
    for (settings, words) in [
        (json!({"hands": 0}), "hands must be from 1 to 200"),
        (json!({"hands": 201}), "hands must be from 1 to 200"),
        (json!({"stack": "9.99"}), "from the least bet"),
        (json!({"bet_seconds": 0}), "bet_seconds"),
        (json!({"name": "x".repeat(41)}), "1 to 40"),
        (json!({"stacks": 5}), "stacks"),
    ] {
        let message = host.post("/rooms", settings).refused(400, "invalid_request");
        assert!(message.contains(words), "{message}");
    }
    let open = |id: u32| host.post("/rooms", json!({"id": id.to_string()}));
    let codes = Vec::from_iter([1, 1, 2, 3, 4, 5].map(|id| open(id).ok()["code"].take()));
    assert_eq!(codes[0], codes[1]);
    open(6).refused(429, "too_many_rooms");
    host.post(&format!("/rooms/{}/end", codes[0].as_str().unwrap()), Value::Null).ok();
    open(6).ok();
    let others = (0..19).map(|_| server.guest("Another"));
    others.for_each(|it| (0..5).for_each(|_| drop(it.post("/rooms", Value::Null).ok())));
    let message = server.guest("Late").post("/rooms", Value::Null).refused(429, "too_many_rooms");
    assert!(message.starts_with("an address may have 100"), "{message}");
}
