//! A night from its opening to its rematch.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::Party;
use crate::audit::audited;
use crate::harness::{Server, at_once, cents, eventually};
use crate::support::cutcard;

#[test]
fn ten_friends_play_a_night_that_is_proved_and_that_the_books_never_see() {
    let server = Server::seeded();
    let listed = || {
        let lobby = server.pit().get("/tables").ok();
        Vec::from_iter(lobby["tables"].as_array().unwrap().iter().map(|it| it["id"].clone()))
    };
    let (lobby, report) = (listed(), server.pit().get("/pit/report").ok());
    let party = Party::waiting(&server, json!({"hands": 4, "stack": 500}), 10);
    assert_eq!(party.view()["state"], "waiting");
    at_once(4, |_| party.order("start", Value::Null));
    let tables = party.tables();
    assert_eq!(Vec::from_iter(tables.iter().map(|it| party.seated(it).len())), [5, 5]);
    assert_eq!(listed(), lobby);

    (0..3).for_each(|_| party.play_hand(&tables[0]));
    let (ahead, seat) = &party.seated(&tables[0])[0];
    let bet = json!({"type": "bet", "seat": seat, "amount": 10});
    ahead.command(&tables[0], bet).refused(409, "too_soon");
    server.stranger().get(&format!("{}/facts", party.room)).refused(409, "too_soon");
    let finished = party.play_to_the_end();

    let (mut nets, mut best) = (HashMap::<i64, i64>::new(), 0);
    for table in &tables {
        let rounds = server.stranger().get(&format!("{table}/rounds")).ok();
        assert_eq!(rounds["rounds"].as_array().unwrap().len(), 4);
        let seats = rounds["rounds"].as_array().unwrap().iter().map(|it| it["seats"].as_array());
        for seat in seats.flatten().flatten() {
            *nets.entry(seat["player_id"].as_i64().unwrap()).or_default() += cents(&seat["net"]);
            best = best.max(cents(&seat["net"]));
        }
        let export = server.stranger().get(&format!("{table}/export")).text;
        assert!(export.contains(r#""type":"closed""#));
        cutcard(&["verify", "-"]).write_stdin(export).assert().success();
    }
    for own in finished["standings"].as_array().unwrap() {
        let net = nets[&own["player"].as_i64().unwrap()];
        assert_eq!(cents(&own["chips"]), 50_000 + net);
        assert_eq!(own["place"], 1 + nets.values().filter(|&&other| other > net).count());
    }
    let facts = server.stranger().get(&format!("{}/facts", party.room)).ok();
    assert_eq!(cents(&facts["biggest_win"][0]["amount"]), best);

    let me = party.host().get("/me").ok();
    assert_eq!((&me["balance"], &me["at_tables"]), (&json!("1000.00"), &json!("0.00")));
    assert_eq!(party.host().get("/me/stats").ok()["rounds"], 0);
    assert_eq!(server.pit().get("/pit/report").ok(), report);
    assert_eq!(listed(), lobby);
    assert_eq!(server.pit().get("/tables?closed=true").ok()["tables"], json!([]));
    assert_eq!(audited(&server.database)["rooms"], 1);
}

#[test]
fn the_best_play_is_that_of_whoever_gave_least_away() {
    let server = Server::seeded();
    let party = Party::started(&server, json!({"hands": 12}), 2);
    let table = &party.tables()[0];
    let [(_, sensible), (reckless, _)] = &party.seated(table)[..] else { panic!() };
    for _ in 0..12 {
        party.deal(table, 10);
        while let view = party.host().get(table).ok()
            && let Some(prompt) = view["prompts"].get(0)
        {
            match (prompt["seat"] == *sensible, prompt["question"] == "play") {
                (true, _) => {
                    party.host().answer(table, prompt, crate::harness::lively_move(&view, prompt))
                }
                (false, true) => reckless.answer(table, prompt, "hit"),
                (false, false) => reckless.answer(table, prompt, "decline"),
            }
            .ok();
        }
    }
    let best = &party.host().get(&format!("{}/facts", party.room)).ok()["best_play"];
    assert_eq!((&best[0]["player"], &best[1]), (&party.players[0].0, &Value::Null));
    assert!(best[0]["errors"].as_u64() < best[0]["decisions"].as_u64(), "{best}");
}

#[test]
fn bots_and_the_absent_play_on_by_themselves_and_a_rematch_is_one_room() {
    let server = Server::seeded();
    let party = Party::waiting(&server, json!({"hands": 5, "bet_seconds": 1}), 2);
    for id in ["1", "2", "2", "3", "4", "5", "6"] {
        party.order("bots", json!({"id": id}));
    }
    party.order("start", Value::Null);
    party.order("leave", Value::Null);
    let finished = eventually(|| Some(party.view()).filter(|view| view["state"] == "finished"));
    assert_eq!(finished["standings"].as_array().unwrap().len(), 8);
    assert_eq!(
        (&finished["tables"][1]["played"], &finished["host"]),
        (&json!(5), &party.players[1].0)
    );

    let route = format!("{}/rematch", party.room);
    server.guest("Stranger").post(&route, Value::Null).refused(403, "forbidden");
    let asked = at_once(4, |number| party.players[number % 2].1.post(&route, Value::Null).ok());
    assert!(asked.iter().all(|room| room["code"] == party.view()["rematch"]));
    let again = party.host().get(&format!("/rooms/{}", asked[0]["code"].as_str().unwrap())).ok();
    assert_eq!((&again["state"], &again["hands"]), (&json!("waiting"), &json!(5)));
    assert_eq!(again["standings"].as_array().unwrap().len(), 8);
    assert_eq!(audited(&server.database)["rooms"], 2);
}

#[test]
fn the_host_pauses_removes_and_ends_and_a_late_repeat_does_nothing() {
    let server = Server::seeded();
    let party = Party::started(&server, json!({}), 3);
    let table = &party.tables()[0];
    let (id, guest) = &party.players[2];
    guest.post(&format!("{}/pause", party.room), Value::Null).refused(403, "forbidden");
    party.order("pause", json!({"id": "first"}));
    guest.command(table, json!({"type": "deal"})).refused(409, "table_paused");
    party.order("resume", Value::Null);
    assert_eq!(party.order("pause", json!({"id": "first"}))["paused"], false);

    party.deal_until_two_are_to_play(table);
    let room = party.order("remove", json!({"player": id}));
    assert_eq!(room["standings"].as_array().unwrap().len(), 2);
    guest.post(&format!("{}/join", party.room), Value::Null).refused(403, "forbidden");
    assert_eq!(party.order("end", Value::Null)["state"], "playing");
    party.play_out(table);
    assert_eq!((&party.view()["state"], party.seated(table).len()), (&json!("finished"), 2));
    audited(&server.database);
}
