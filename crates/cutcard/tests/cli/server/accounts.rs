//! Guests, logins and top-ups.

use serde_json::{Value, json};

use crate::harness::{Database, Server};

#[test]
fn a_guest_keeps_their_bankroll_with_a_login_and_can_sign_out() {
    let server = Server::start(Database::sqlite(), &[]);
    let (guest, other) = (server.guest("Guest"), server.guest("Guest"));
    let credentials = json!({"login": "Counter", "password": "ace of spades"});
    guest.sit("/tables/1", 1, 300);
    guest
        .post("/me/login", json!({"login": "Counter", "password": "short"}))
        .refused(400, "invalid_request");
    guest.post("/me/login", credentials.clone()).ok();
    other.post("/me/login", credentials).refused(409, "login_taken");

    let sign_in = |login, password| {
        server.stranger().post("/sign-in", json!({"login": login, "password": password}))
    };
    let wrong = [sign_in("counter", "ace of hearts"), sign_in("nobody", "ace of spades")]
        .map(|answer| answer.refused(401, "wrong_password"));
    assert_eq!(wrong[0], wrong[1]);
    let elsewhere = server.client(sign_in(" COUNTER", "ace of spades").ok()["token"].as_str());
    assert_eq!(elsewhere.get("/me").ok(), guest.get("/me").ok());
    assert_eq!(elsewhere.get("/me").ok()["at_tables"], "300.00");

    guest.post("/sign-out", Value::Null).ok();
    guest.get("/me").refused(401, "unauthorised");
    guest.command("/tables/1", json!({"type": "leave", "seat": 1})).refused(401, "unauthorised");
    elsewhere.get("/me").ok();

    let records = server.pit().get("/pit/records").ok();
    assert_eq!(
        records["records"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|record| record["type"] == "sign_in_failed")
            .count(),
        2
    );
    let files = std::fs::read_dir(server.database.folder.path()).unwrap();
    let stored: String = files
        .map(|file| {
            String::from_utf8_lossy(&std::fs::read(file.unwrap().path()).unwrap()).into_owned()
        })
        .collect();
    assert!(
        stored.contains("$argon2id$")
            && !stored.contains("ace of")
            && !stored.contains(elsewhere.token.as_deref().unwrap())
    );
}

#[test]
fn a_room_of_friends_gets_in_but_a_flood_of_guesses_does_not() {
    let server = Server::seeded();
    let guess = || server.stranger().post("/pit/sign-in", json!({"code": "guess"}));
    let allowed =
        std::iter::repeat_with(guess).take(200).take_while(|answer| answer.status == 401).count();
    assert!((60..200).contains(&allowed), "{allowed}");

    let strict = Server::start(Database::new(), &["--guests-per-minute", "1"]);
    (0..5).for_each(|_| drop(strict.guest("Guest")));
    strict.stranger().post("/players", json!({"name": "Guest"})).refused(429, "rate_limited");
}

#[test]
fn a_top_up_is_only_for_those_who_are_short_counting_their_chips() {
    let server = Server::seeded();
    let (table, player) = (server.table(json!({})), server.guest("Guest"));
    let adjust = |amount: i32| {
        let route = format!("/players/{}/adjust", player.get("/me").ok()["id"]);
        server.pit().post(&route, json!({"amount": amount, "reason": "a test"}))
    };
    player.sit(&table, 1, 1000);
    player.post("/me/top-up", Value::Null).refused(409, "not_short");
    adjust(-1).refused(409, "insufficient_balance");
    player.command(&table, json!({"type": "leave", "seat": 1})).ok();
    adjust(-993).ok();
    assert_eq!(player.post("/me/top-up", Value::Null).ok()["balance"], "1000.00");
    let latest = &server.pit().get("/pit/records").ok()["records"][0];
    assert_eq!((&latest["type"], &latest["amount"]), (&json!("topped_up"), &json!("993.00")));
}

#[test]
fn a_name_is_kept_as_text_within_its_limit_and_can_be_changed() {
    let server = Server::seeded();
    for name in [
        String::new(),
        " ".to_owned(),
        "x".repeat(41),
        "a\u{1b}[2J".to_owned(),
        "a\u{202e}b".to_owned(),
    ] {
        server.stranger().post("/players", json!({"name": name})).refused(400, "invalid_request");
    }
    let (table, name) = (server.table(json!({})), "'); <b>100% ♠_");
    let player = server.guest(name);
    assert_eq!(player.sit(&table, 1, 10)["seats"][0]["player"], name);
    server.guest("1000 more");
    assert_eq!(
        server.pit().get("/players?search=100%25").ok()["players"].as_array().unwrap().len(),
        1
    );
    player.call("PATCH", "/me", json!({"name": "Other"})).ok();
    assert_eq!(
        player.command(&table, json!({"type": "clear_bet", "seat": 1})).ok()["seats"][0]["player"],
        "Other"
    );
}

#[test]
fn one_balance_is_spent_once_at_many_tables_at_the_same_moment() {
    let server = Server::seeded();
    let player = server.guest("Guest");
    let sit = |table| {
        player
            .command(&format!("/tables/{table}"), json!({"type": "sit", "seat": 1, "buy_in": 400}))
            .status
    };
    let mut statuses = std::thread::scope(|scope| {
        [1, 2, 3, 4, 5, 6]
            .map(|table| scope.spawn(move || sit(table)))
            .map(|sent| sent.join().unwrap())
    });
    statuses.sort_unstable();
    assert_eq!(statuses, [200, 200, 409, 409, 409, 409]);
    assert_eq!(player.get("/me").ok()["balance"], "200.00");
}
