//! The pit boss's way in, and running tables.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::harness::{Database, Server, cents};
use crate::support::{cutcard, stdout};

fn code_of(link: &str) -> Value {
    json!({"code": link.trim().split_once("/pit#code=").unwrap().1})
}

#[test]
fn the_first_start_prints_a_link_that_works_once_and_the_command_line_makes_another() {
    let database = Database::new();
    let mut first = Command::new(env!("CARGO_BIN_EXE_cutcard"));
    first
        .args(["--no-open", "--listen", "127.0.0.1:0", "--db", &database.address])
        .env_remove("CUTCARD_PIT_TOKEN");
    let mut first = first.stdout(Stdio::piped()).spawn().unwrap();
    let link = BufReader::new(first.stdout.take().unwrap())
        .lines()
        .map(Result::unwrap)
        .find(|line| line.contains("/pit#"));
    first.kill().unwrap();
    first.wait().unwrap();

    let server = Server::start(database.clone(), &[]);
    let sign_in = |link: &str| server.stranger().post("/pit/sign-in", code_of(link));
    let link = link.unwrap();
    let boss = server.client(sign_in(&link).ok()["token"].as_str());
    boss.get("/pit/records").ok();
    sign_in(&link).refused(401, "wrong_code");

    let recovered =
        server.client(
            sign_in(&stdout(&mut cutcard(&["pit-link", "--revoke", "--db", &database.address])))
                .ok()["token"]
                .as_str(),
        );
    recovered.get("/pit/records").ok();
    crate::harness::eventually(|| (boss.get("/pit/records").status == 401).then_some(()));
}

#[test]
fn a_removed_player_cannot_sit_there_again_but_can_elsewhere() {
    let server = Server::seeded();
    let (table, player) = (server.table(json!({})), server.guest("Guest"));
    player.sit(&table, 1, 100);
    let removal = json!({"player": player.get("/me").ok()["id"], "reason": "a nuisance"});
    server.pit().post(&format!("{table}/remove"), removal).ok();
    player
        .command(&table, json!({"type": "sit", "seat": 2, "buy_in": 100}))
        .refused(403, "forbidden");
    player.sit("/tables/1", 1, 100);
    server.guest("Another").sit(&table, 1, 100);
}

#[test]
fn a_removed_player_stays_away_past_a_checkpoint_and_a_restart() {
    let mut server = Server::seeded();
    let table = server.table(json!({"rules": {"decks": 1, "penetration": 0.3}}));
    let (nuisance, regular) = (server.guest("Nuisance"), server.guest("Regular"));
    nuisance.sit(&table, 2, 100);
    let removal = json!({"player": nuisance.get("/me").ok()["id"], "reason": "a nuisance"});
    server.pit().post(&format!("{table}/remove"), removal).ok();
    regular.sit(&table, 1, 1000);
    for _ in 0..30 {
        regular.play_out(&table, regular.bet_and_deal(&table, 1));
    }
    assert!(regular.events(&table).iter().any(|event| event["type"] == "checkpoint"));

    server.crash_and_restart();
    let sit = json!({"type": "sit", "seat": 2, "buy_in": 100});
    server.same(&nuisance).command(&table, sit).refused(403, "forbidden");
}

#[test]
fn a_wrong_amount_is_named_by_its_field_as_a_form_can_show_it() {
    let server = Server::seeded();
    let route = format!("/players/{}/adjust", server.guest("Guest").get("/me").ok()["id"]);
    let answer = server.pit().post(&route, json!({"amount": "5.005", "reason": "goodwill"}));
    let expected = r#"amount: \"5.005\" has more than two decimals, and money is whole cents""#;
    assert!(answer.text.contains(expected), "{}", answer.text);
}

#[test]
fn no_player_can_do_what_the_pit_boss_does() {
    let server = Server::seeded();
    let (table, player) = (server.table(json!({})), server.guest("Guest"));
    let at_table = ["close", "pause", "resume", "shuffle", "void", "remove", "bots"]
        .map(|order| ("POST", format!("{table}/{order}")));
    let elsewhere = [
        ("POST", "/tables"),
        ("PATCH", &table),
        ("GET", "/players"),
        ("GET", "/pit/records"),
        ("POST", "/players/2/adjust"),
    ];
    for (method, route) in
        at_table.iter().map(|(method, route)| (*method, route.as_str())).chain(elsewhere)
    {
        player.call(method, route, Value::Null).refused(403, "forbidden");
        server.stranger().call(method, route, Value::Null).refused(401, "unauthorised");
    }
}

#[test]
fn closing_plays_the_round_out_and_then_cashes_everyone_out_for_good() {
    let mut server = Server::seeded();
    let (table, player, watcher) =
        (server.table(json!({})), server.guest("Player"), server.guest("Watcher"));
    player.sit(&table, 1, 200);
    let view = player.deal_until_turn(&table, 1);
    watcher.sit(&table, 2, 50);
    assert_eq!(server.pit().post(&format!("{table}/close"), Value::Null).ok()["status"], "closing");
    watcher
        .command(&table, json!({"type": "sit", "seat": 3, "buy_in": 50}))
        .refused(409, "table_closed");
    let closed = player.play_out(&table, view);
    assert_eq!((&closed["status"], &closed["seats"]), (&json!("closed"), &json!([])));
    assert_eq!(
        (cents(&player.get("/me").ok()["at_tables"]), cents(&watcher.get("/me").ok()["balance"])),
        (0, 100_000)
    );

    server.crash_and_restart();
    assert_eq!(server.stranger().get(&table).ok(), closed);
    let ids = |route| {
        server.stranger().get(route).ok()["tables"]
            .as_array()
            .unwrap()
            .iter()
            .map(|table| table["id"].clone())
            .collect::<Vec<_>>()
    };
    assert!(
        !ids("/tables").contains(&closed["id"])
            && ids("/tables?closed=true") == [closed["id"].clone()]
    );
}

#[test]
fn bad_settings_are_refused_with_every_fault() {
    let server = Server::seeded();
    let open = |settings| server.pit().post("/tables", settings);
    let refused: Value = serde_json::from_str(
        &open(json!({"name": "Test", "rules": {"decks": 0, "surender": "late"}})).text,
    )
    .unwrap();
    assert_eq!(
        (&refused["error"], refused["faults"].as_array().unwrap().len()),
        (&json!("invalid_rules"), 2)
    );
    assert!(open(json!({})).refused(400, "invalid_request").contains("name"));
    assert!(
        open(json!({"name": "Test", "turn_seconds": 0}))
            .refused(400, "invalid_request")
            .contains("turn_seconds")
    );
    assert!(
        open(json!({"name": "Test", "pace": "slow"}))
            .refused(400, "invalid_request")
            .contains("pace")
    );
    assert_eq!(open(json!({"name": "Test", "rules": "european"})).ok()["id"], "9");
}

#[test]
fn rules_and_pay_tables_that_favour_the_player_get_a_warning() {
    let server = Server::seeded();
    let check = |rules| server.stranger().post("/rules/check", rules).ok();
    let usual = check(json!({"split": "value"}));
    assert!((usual["odds"]["ante"]["ev"].as_f64().unwrap() + 0.003_332_155_595).abs() < 2e-6);
    assert_eq!(usual["warnings"], json!([]));
    assert_eq!(
        check(json!({"natural": "2:1", "perfect_pairs": [30, 12, 6]}))["warnings"],
        json!([
            "These rules favour the player by 1.93%.",
            "The Perfect Pairs pay table favours the player by 1.93%.",
        ])
    );
}

#[test]
fn rules_on_the_command_line_open_one_table_that_a_restart_keeps() {
    let mut server = Server::start(Database::new(), &["--rules", "downtown", "--rule", "decks=4"]);
    server.crash_and_restart();
    let lobby = server.stranger().get("/tables").ok();
    let [table] = &lobby["tables"].as_array().unwrap()[..] else { panic!("{lobby}") };
    assert_eq!((&table["rules"]["decks"], &table["rules"]["soft17"]), (&json!(4), &json!("hit")));
}

#[test]
fn a_search_that_is_too_long_is_refused_as_a_search() {
    let server = Server::seeded();
    let refusal = server.pit().get(&format!("/players?search={}", "a".repeat(65)));
    assert_eq!(refusal.refused(400, "invalid_request"), "a search has 1 to 64 characters");
}
