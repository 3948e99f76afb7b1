//! Sitting, betting and playing.

use serde_json::{Value, json};

use crate::harness::{Server, cents, eventually, lively_move};

#[test]
fn a_first_start_has_tables_with_different_rules_and_their_edges() {
    let server = Server::seeded();
    let tables = eventually(|| {
        let tables = server.stranger().get("/tables").ok()["tables"].as_array().unwrap().clone();
        tables.iter().all(|table| table["odds"].is_object()).then_some(tables)
    });
    let edge = |name: &str| {
        tables.iter().find(|table| table["name"] == name).unwrap()["odds"]["ante"]["ev"]
            .as_f64()
            .unwrap()
    };
    assert_eq!(tables.len(), 8);
    assert!((-0.0037..-0.0036).contains(&edge("Spanish 21")));
    assert!((-0.0102..-0.0101).contains(&edge("Free Bet")));
    assert!((-0.0030..-0.0024).contains(&edge("Vegas Strip")));
    assert!(edge("Single Deck 6:5") < -0.014);
    assert!(
        tables.iter().all(|table| table["predictable"] == true
            && table["free_seats"] == json!([1, 2, 3, 4, 5, 6, 7]))
    );
}

#[test]
fn a_player_leaves_with_exactly_what_the_settlements_add_up_to() {
    let server = Server::seeded();
    let (table, player) =
        (server.table(json!({"rules": {"decks": 1, "split": "value"}})), server.guest("Guest"));
    player.sit(&table, 3, 900);
    for _ in 0..40 {
        player.command(&table, json!({"type": "bet", "seat": 3, "amount": "11", "perfect_pairs": 1, "twenty_one_three": 2})).ok();
        let view = player.play_out(&table, player.command(&table, json!({"type": "deal"})).ok());
        assert_eq!(view["phase"], "waiting_for_bets");
        assert_eq!(player.get("/me").ok()["at_tables"], view["seats"][0]["chips"]);
    }
    player.command(&table, json!({"type": "leave", "seat": 3})).ok();
    let events = player.events(&table);
    let net: i64 = events
        .iter()
        .filter(|event| event["type"] == "settled")
        .map(|bet| cents(&bet["paid"]) - cents(&bet["stake"]))
        .sum();
    let me = player.get("/me").ok();
    assert_eq!((cents(&me["balance"]), cents(&me["at_tables"])), (100_000 + net, 0));
    assert!(events.iter().zip(1..).all(|(event, seq)| event["seq"] == seq));
}

#[test]
fn a_command_sent_again_changes_nothing_more_even_after_a_crash() {
    let mut server = Server::seeded();
    let (table, player) = (server.table(json!({})), server.guest("Guest"));
    let sit = json!({"id": "sit", "type": "sit", "seat": 1, "buy_in": 200});
    player.command(&table, sit.clone()).ok();
    let prompt = player.deal_until_turn(&table, 1)["prompts"][0].clone();
    let hit = json!({"id": "hit", "type": "hit", "seat": 1, "turn": prompt["turn"]});
    let after = player.command(&table, hit.clone()).ok();
    assert_eq!(player.command(&table, hit.clone()).ok(), after);
    player.answer(&table, &prompt, "hit").refused(409, "stale");

    server.crash_and_restart();
    let player = server.same(&player);
    assert_eq!(player.command(&table, hit).ok(), after);
    assert_eq!(player.command(&table, sit).ok(), after);
    assert_eq!(player.get("/me").ok()["balance"], "800.00");
}

/// The latest ids are remembered in one way and the older in another, so this goes through both.
#[test]
fn a_command_of_any_age_is_carried_out_once() {
    let mut server = Server::seeded();
    let (table, mut player) = (server.table(json!({})), server.guest("Guest"));
    let top_up =
        |id: u64| json!({"id": id.to_string(), "type": "add_chips", "seat": 1, "amount": 1});
    let mut view = player.sit(&table, 1, 100);
    for id in 0..300 {
        view = player.command(&table, top_up(id)).ok();
        if (254..=257).contains(&view["seq"].as_u64().unwrap()) {
            server.crash_and_restart();
            player = server.same(&player);
            for again in [0, id - 1, id] {
                assert_eq!(player.command(&table, top_up(again)).ok(), view);
            }
        }
    }
    for again in (0..300).step_by(7) {
        assert_eq!(player.command(&table, top_up(again)).ok(), view);
    }
    assert_eq!(view["seats"][0]["chips"], "400.00");
}

#[test]
fn a_restart_at_every_step_deals_the_same_game_as_none() {
    let play = |restarts: bool| {
        let mut server = Server::seeded();
        let table = server.table(json!({"rules": {"decks": 1, "penetration": 0.3}}));
        let mut player = server.guest("Guest");
        let mut views = vec![player.sit(&table, 1, 1000)];
        for round in 0..26 {
            let mut view = player.bet_and_deal(&table, 1);
            while let Some(prompt) = view["prompts"].get(0) {
                if restarts && round % 4 == 1 {
                    server.crash_and_restart();
                    player = server.same(&player);
                    assert_eq!(player.get(&table).ok(), view);
                }
                view = player.answer(&table, prompt, lively_move(&view, prompt)).ok();
            }
            views.push(view);
        }
        assert!(player.events(&table).iter().any(|event| event["type"] == "checkpoint"));
        views
    };
    assert_eq!(play(true), play(false));
}

#[test]
fn a_refusal_says_why_and_changes_nothing() {
    let server = Server::seeded();
    let (table, player, other) =
        (server.table(json!({})), server.guest("One"), server.guest("Other"));
    let before = player.sit(&table, 1, 50);
    let refusals = [
        (
            &player,
            json!({"type": "bet", "seat": 1, "amount": 0}),
            400,
            "invalid_bet",
            "from 10.00 to 500.00",
        ),
        (
            &player,
            json!({"type": "bet", "seat": 1, "amount": "10.50"}),
            400,
            "invalid_bet",
            "cannot make 10.50",
        ),
        (
            &player,
            json!({"type": "bet", "seat": 1, "amount": 10.5}),
            400,
            "invalid_request",
            "in quotes",
        ),
        (
            &player,
            json!({"type": "bet", "seat": 1, "amount": 50, "perfect_pairs": 1}),
            409,
            "insufficient_chips",
            "51.00",
        ),
        (&player, json!({"type": "deal"}), 409, "illegal_action", "nobody has bet"),
        (&player, json!({"type": "stand", "seat": 1, "turn": 1}), 409, "stale", "not open"),
        (
            &player,
            json!({"type": "sit", "seat": 8, "buy_in": 10}),
            400,
            "invalid_request",
            "1 to 7",
        ),
        (
            &player,
            json!({"type": "sit", "seat": 2, "buy_in": 951}),
            409,
            "insufficient_balance",
            "950.00",
        ),
        (
            &player,
            json!({"type": "add_chips", "seat": 1, "amount": -5}),
            400,
            "invalid_bet",
            "-5.00",
        ),
        (
            &player,
            json!({"id": "a\u{0}", "type": "leave", "seat": 1}),
            400,
            "invalid_request",
            "control",
        ),
        (&other, json!({"type": "sit", "seat": 1, "buy_in": 10}), 409, "seat_taken", "seat 1"),
        (&other, json!({"type": "bet", "seat": 1, "amount": 10}), 403, "forbidden", "not yours"),
        (&other, json!({"type": "leave", "seat": 1}), 403, "forbidden", "not yours"),
        (&other, json!({"type": "deal"}), 403, "forbidden", "no seat"),
        (&server.stranger(), json!({"type": "deal"}), 401, "unauthorised", "Bearer"),
    ];
    for (caller, command, status, code, cause) in refusals {
        let message = caller.command(&table, command).refused(status, code);
        assert!(message.contains(cause), "{message}");
    }
    assert_eq!(player.get(&table).ok(), before);
    assert_eq!(player.get("/me").ok()["balance"], "950.00");
}

#[test]
fn cards_come_when_everyone_is_ready_and_each_answers_for_their_own_seat() {
    let server = Server::seeded();
    let (table, one, other) = (server.table(json!({})), server.guest("One"), server.guest("Other"));
    one.sit(&table, 2, 100);
    other.sit(&table, 5, 100);
    let waiting = one.bet_and_deal(&table, 2);
    assert_eq!((&waiting["round"], waiting["deal_at"].is_i64()), (&json!(0), true));
    let dealt = other.bet_and_deal(&table, 5);
    let prompt = &dealt["prompts"][0];
    assert_eq!(
        (&dealt["round"], &prompt["seat"], &dealt["dealer"]["cards"][1]),
        (&json!(1), &json!(2), &Value::Null)
    );
    other.answer(&table, prompt, lively_move(&dealt, prompt)).refused(403, "forbidden");
}

#[test]
fn timers_deal_and_stand_for_those_who_do_not() {
    let server = Server::seeded();
    let (table, player) =
        (server.table(json!({"bet_seconds": 1, "turn_seconds": 1})), server.guest("Guest"));
    player.sit(&table, 1, 100);
    // A natural on either side ends a round with no turn to miss.
    let was_stood = (1..=3).any(|round| {
        player.command(&table, json!({"type": "bet", "seat": 1, "amount": 10})).ok();
        let is_over = |view: &Value| view["round"] == round && view["phase"] == "waiting_for_bets";
        let view = eventually(|| Some(player.get(&table).ok()).filter(is_over));
        view["seats"][0]["hands"][0]["ended_by"] == "stand"
    });
    assert!(was_stood);
    assert!(
        player
            .events(&table)
            .iter()
            .any(|event| event["type"] == "timed_out" && event["by"] == "house")
    );
}

#[test]
fn a_socket_gives_every_event_once_from_any_point_and_takes_commands() {
    let server = Server::seeded();
    let (table, player) = (server.table(json!({})), server.guest("Guest"));
    player.sit(&table, 1, 500);
    let mut socket = server.socket(&format!("{table}/live?after=3"));
    for _ in 0..10 {
        player.play_out(&table, player.bet_and_deal(&table, 1));
    }
    socket.send(&json!({"token": player.token, "id": "last", "type": "leave", "seat": 1}));
    let mut heard = Vec::new();
    let receipt = loop {
        let message = socket.next().unwrap();
        let Some(events) = message["events"].as_array() else { break message };
        heard.extend(events.iter().cloned());
    };
    assert_eq!(
        (&receipt["id"], &receipt["seq"]),
        (&json!("last"), &player.get(&table).ok()["seq"])
    );
    server.pit().post(&format!("{table}/close"), Value::Null).ok();
    while let Some(update) = socket.next() {
        heard.extend(update["events"].as_array().unwrap().iter().cloned());
    }
    assert_eq!(heard, player.events(&table)[3..]);
}
