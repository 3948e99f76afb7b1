use cutcard_core::Money;
use cutcard_solo::Rows;
use serde_json::{Value, json};

use crate::support::{Browser, money};

const TABLE: &str = "/tables/1";

#[test]
fn the_bankroll_changes_by_what_the_players_own_bets_paid_and_by_nothing_else() {
    let mut browser = Browser::with(Rows::new());
    browser.command(TABLE, json!({"type": "sit", "seat": 1, "buy_in": 900})).unwrap();
    browser.post("/tables/1/bots", json!({})).unwrap();
    let practice = browser.practice();
    browser.command(&practice, json!({"type": "sit", "seat": 1, "buy_in": 5000})).unwrap();
    // One step may end a round and deal the next, so no one round is sure to be seen complete.
    let is_done = |view: Value| view["round"].as_u64() >= Some(21) && view["prompts"] == json!([]);
    while !is_done(browser.get(TABLE)) {
        browser.play_on(TABLE);
        browser.play_on(&practice);
    }
    let events = browser.get("/tables/1/events?after=0")["events"].take();
    let settled = events.as_array().unwrap().iter().filter(|event| event["type"] == "settled");
    let (own, bots): (Vec<_>, Vec<_>) = settled.partition(|event| event["seat"] == 1);
    assert!(own.len() >= 21 && bots.len() >= 21);
    let net: Money = own.iter().map(|bet| money(&bet["paid"]) - money(&bet["stake"])).sum();
    assert_eq!(browser.bankroll(), Money::units(1000) + net);
    browser.command(TABLE, json!({"type": "leave", "seat": 1})).unwrap();
    assert_eq!(money(&browser.get("/me")["balance"]), Money::units(1000) + net);
}

#[test]
fn a_refusal_changes_nothing_and_a_repeat_acts_once_across_a_restart() {
    let mut browser = Browser::with(Rows::new());
    let sit = |buy_in| json!({"id": "a", "type": "sit", "seat": 1, "buy_in": buy_in});
    let before = browser.get(TABLE);
    assert_eq!(browser.call("POST /tables/1/commands", sit(1001)), Err("insufficient_balance"));
    assert_eq!(browser.post("/tables/1/undo", json!({})), Err("forbidden"));
    assert_eq!(browser.post("/me/top-up", json!({})), Err("not_short"));
    assert_eq!(browser.call("GET /tables/99", Value::Null), Err("not_found"));
    assert_eq!(browser.get(TABLE), before);
    for _ in 0..2 {
        browser.call("POST /tables/1/commands", sit(300)).unwrap();
        assert_eq!(browser.get("/me")["balance"], "700.00");
        browser.restart();
    }
}

#[test]
fn a_sixth_practice_table_replaces_the_one_played_longest_ago() {
    let mut browser = Browser::with(Rows::new());
    let tables = [0; 5].map(|_| {
        browser.now.0 += 1000;
        browser.practice()
    });
    browser.command(&tables[0], json!({"type": "sit", "seat": 1, "buy_in": 100})).unwrap();
    let sixth = [0; 2].map(|_| browser.call("POST /practice", json!({"id": "a"})).unwrap());
    assert_eq!(sixth[0], sixth[1]);
    browser.restart();
    let kept = tables.map(|table| browser.call(&format!("GET {table}"), Value::Null).is_ok());
    assert_eq!(kept, [true, false, true, true, true]);
}

#[test]
fn a_bot_plays_on_when_the_clock_goes_back() {
    let mut browser = Browser::with(Rows::new());
    browser.command(TABLE, json!({"type": "sit", "seat": 1, "buy_in": 900})).unwrap();
    browser.post("/tables/1/bots", json!({"seat": 2})).unwrap();
    while browser.get(TABLE)["prompts"][0]["seat"] != 2 {
        browser.play_on(TABLE);
    }
    let turn = browser.get(TABLE)["prompts"][0]["turn"].take();
    browser.now.0 -= 3_600_000;
    browser.get(TABLE);
    browser.now.0 += 10_000;
    assert_ne!(browser.get(TABLE)["prompts"][0]["turn"], turn);
}
