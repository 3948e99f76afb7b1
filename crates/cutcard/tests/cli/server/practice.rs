//! Practice tables.

use serde_json::{Value, json};

use crate::harness::{Client, Server, route};

/// A practice table where the owner sits in seat 1.
pub(super) fn practice(owner: &Client, rules: Value) -> String {
    let table = route(&owner.post("/practice", json!({"pace": "instant", "rules": rules})).ok());
    owner.sit(&table, 1, 5000);
    table
}

pub(super) fn deal_chosen(owner: &Client, table: &str, [cards, dealer, then]: [&str; 3]) -> Value {
    owner
        .post(
            &format!("{table}/hand"),
            json!({"seat": 1, "cards": cards, "dealer": dealer, "then": then}),
        )
        .ok();
    owner.bet_and_deal(table, 1)
}

#[test]
fn a_practice_table_is_unlisted_and_its_chips_never_reach_the_books() {
    let server = Server::seeded();
    let (owner, friend) = (server.guest("Owner"), server.guest("Friend"));
    let books = || {
        [owner.get("/me").ok(), owner.get("/me/stats").ok(), server.pit().get("/pit/records").ok()]
    };
    let before = books();
    let table = practice(&owner, json!({"natural": "2:1"}));
    assert_eq!(deal_chosen(&owner, &table, ["A K", "9", ""])["seats"][0]["chips"], "5020.00");
    friend.sit(&table, 2, 100);
    friend.post(&format!("{table}/close"), Value::Null).refused(403, "forbidden");
    owner.post(&format!("{table}/close"), Value::Null).ok();
    assert_eq!(books(), before);
    assert!(table.len() > 32 && !owner.get("/tables").text.contains(&table[8..]));
}

#[test]
fn decisions_are_undone_and_redone_with_the_same_cards() {
    let server = Server::seeded();
    let owner = server.guest("Owner");
    let table = practice(&owner, json!({}));
    let step = |way: &str| owner.post(&format!("{table}/{way}"), Value::Null);
    let history = || owner.get(&format!("{table}/decisions")).ok()["decisions"].clone();
    let dealt = deal_chosen(&owner, &table, ["TS 2H", "TD 7C", "4C 9D"]);
    step("undo").refused(409, "illegal_action");
    let hit = owner.answer(&table, &dealt["prompts"][0], "hit").ok();
    let bust = owner.answer(&table, &hit["prompts"][0], "hit").ok();
    assert_eq!(bust["seats"][0]["results"][0]["reason"], "bust");

    let undone = step("undo").ok();
    assert_eq!((&undone["seats"], &undone["dealer"]), (&hit["seats"], &hit["dealer"]));
    assert_eq!(
        history(),
        json!([
            {"seat": 1, "cards": ["TS", "2H"], "action": "hit", "undone": false},
            {"seat": 1, "cards": ["TS", "2H", "4C"], "action": "hit", "undone": true},
        ])
    );
    owner.answer(&table, &hit["prompts"][0], "stand").refused(409, "stale");
    assert_eq!(step("redo").ok()["seats"], bust["seats"]);

    step("undo").ok();
    let start = step("undo").ok();
    assert_eq!(
        owner.answer(&table, &start["prompts"][0], "double").ok()["seats"][0]["chips"],
        "4980.00"
    );
    step("redo").refused(409, "illegal_action");
    assert_eq!(history().as_array().unwrap().len(), 1);
    server.guest("Stranger").post(&format!("{table}/undo"), Value::Null).refused(403, "forbidden");
}

#[test]
fn a_table_of_the_house_allows_none_of_it() {
    let server = Server::seeded();
    let (table, player) = (server.table(json!({})), server.guest("Guest"));
    player.sit(&table, 1, 100);
    let view = player.play_out(&table, player.deal_until_turn(&table, 1));
    for caller in [&player, &server.pit()] {
        let hand = json!({"seat": 1, "cards": "A K", "dealer": "6"});
        for (order, body) in [("undo", json!({})), ("redo", json!({})), ("hand", hand)] {
            caller.post(&format!("{table}/{order}"), body).refused(403, "forbidden");
        }
    }
    assert_eq!(player.get(&table).ok(), view);
}

#[test]
fn a_hand_that_the_shoe_cannot_hold_is_refused() {
    let server = Server::seeded();
    let owner = server.guest("Owner");
    let route = practice(&owner, json!({"decks": 1})) + "/hand";
    for (cards, then, cause) in
        [("8 8", "8 8", "rank 8"), ("8", "", "two cards"), ("8 X", "", "not a card")]
    {
        let refusal =
            owner.post(&route, json!({"seat": 1, "cards": cards, "dealer": "8", "then": then}));
        assert!(refusal.refused(400, "invalid_request").contains(cause));
    }
}

#[test]
fn a_finished_round_replays_to_the_same_end_but_one_in_progress_does_not() {
    let server = Server::seeded();
    let (table, player) = (server.table(json!({})), server.guest("Guest"));
    let replay = |who: &Client, view: &Value| {
        who.post("/practice/replay", json!({"table": view["id"], "round": view["round"]}))
    };
    player.sit(&table, 5, 500);
    for _ in 0..4 {
        let dealt = player.deal_until_turn(&table, 5);
        replay(&player, &dealt).refused(404, "not_found");
        let played = player.play_out(&table, dealt);
        replay(&server.guest("Other"), &played).refused(403, "forbidden");
        let again = replay(&player, &played).ok();
        let again = player.play_out(&route(&again), again);
        assert_eq!(
            (&again["seats"][0]["hands"], &again["dealer"]),
            (&played["seats"][0]["hands"], &played["dealer"])
        );
        assert_eq!(player.get(&table).ok(), played);
    }
}

#[test]
fn choosing_the_next_hand_and_going_back_leave_each_other_alone() {
    let server = Server::seeded();
    let owner = server.guest("Owner");
    let table = practice(&owner, json!({}));
    owner.play_out(&table, deal_chosen(&owner, &table, ["TS 9H", "TD 7C", ""]));
    owner.post(&format!("{table}/hand"), json!({"seat": 1, "cards": "8S 8H", "dealer": "6C"})).ok();
    let undone = owner.post(&format!("{table}/undo"), Value::Null).ok();
    owner.play_out(&table, undone);
    assert_eq!(owner.bet_and_deal(&table, 1)["seats"][0]["hands"][0]["cards"], json!(["8S", "8H"]));
}
