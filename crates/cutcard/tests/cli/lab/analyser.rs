//! The analyser's routes give the reference values, and what the commands give.

use std::fs;

use serde_json::{Value, json};

use crate::harness::{Answer, Client, Server};
use crate::support::{cutcard, json, json_lines, reference, stdout};

fn upload(client: &Client, file: &[u8]) -> Answer {
    let url = format!("{}/api/v1/lab/chart/read", client.url);
    let mut response = client.agent.post(url).send(file).unwrap();
    let text = response.body_mut().read_to_string().unwrap();
    Answer { status: response.status().as_u16(), text }
}

fn text(name: &str) -> String {
    fs::read_to_string(reference(name)).unwrap()
}

#[track_caller]
fn assert_near(value: &Value, expected: f64, tolerance: f64) {
    assert!((value.as_f64().unwrap() - expected).abs() <= tolerance, "{value} is not {expected}");
}

#[test]
fn a_game_has_its_published_edge_and_chart() {
    let server = Server::seeded();
    let game = server.stranger().post("/lab/game", json!({"splits": "cdz"})).ok();
    assert_near(&game["ev"], -0.003_302_680_373, 1e-9);
    let by_default = server.stranger().post("/lab/game", json!({})).ok();
    assert_eq!(by_default["ev"], json(&mut cutcard(&["edge", "--json"]))["ev"]);
    assert_near(&game["side_bets"]["perfect_pairs"]["ev"], -0.0611, 1e-4);

    let game = server.stranger().post("/lab/game", json!({"rules": {"soft17": "hit"}})).ok();
    let published = json(&mut cutcard(&["chart", &reference("charts/shoe-h17.csv"), "--json"]));
    assert_eq!(game["chart"], published);
}

#[test]
fn the_other_answers_about_rules_are_those_of_the_commands() {
    let server = Server::seeded();
    let ask = |route| server.stranger().post(route, json!({"rules": {"decks": 1}}));
    let command = |words: &[&str]| stdout(cutcard(words).args(["--rule", "decks=1"]));
    assert_eq!(ask("/lab/chart/draw").text.trim(), command(&["chart", "--format", "svg"]).trim());

    let decks = &ask("/lab/rule-effects").ok()["effects"][0];
    assert_eq!((&decks["key"], &decks["value"]), (&json!("decks"), &json!("1")));
    assert_near(&decks["adds"], 0.005, 5e-4);

    let hi_lo = &ask("/lab/removal").ok()["counts"][0];
    assert_eq!(hi_lo["name"], "Hi-Lo");
    assert_near(&hi_lo["correlations"]["betting"], 0.97, 0.01);
}

#[test]
fn hands_have_their_reference_values_from_full_and_part_dealt_shoes() {
    let server = Server::seeded();
    let (part_dealt, full): (Vec<_>, _) =
        json_lines(&text("hands.jsonl")).into_iter().partition(|case| case["shoe"].is_array());
    for case in part_dealt[..5].iter().chain(&full[..5]) {
        let asked = json!({"rules": case["rules"], "cards": case["hand"], "upcard": case["up"], "shoe": case["shoe"], "splits": "cdz"});
        let values = server.stranger().post("/lab/hand", asked).ok();
        for (play, expected) in case["ev"].as_object().unwrap() {
            assert_near(&values["ev"][play], expected.as_f64().unwrap(), 1e-6);
        }
    }
    let split = json!({"cards": "8 3", "upcard": "6", "hands": 3});
    let by_command = json(&mut cutcard(&["ev", "8 3", "--up", "6", "--hands", "3", "--json"]));
    assert_eq!(server.stranger().post("/lab/hand", split).ok(), by_command);
}

#[test]
fn an_uploaded_chart_is_read_in_any_layout_and_graded() {
    let server = Server::seeded();
    let client = server.stranger();
    let clean = upload(&client, text("charts/shoe-h17.csv").as_bytes()).ok();
    for file in fs::read_dir(reference("charts/same-as-shoe-h17")).unwrap() {
        let read = upload(&client, &fs::read(file.unwrap().path()).unwrap()).ok();
        let asked = json!({"rules": {"soft17": "hit"}, "chart": read["csv"]});
        assert_eq!(client.post("/lab/chart/grade", asked).ok()["mistakes"], json!([]));
    }
    let graded = client.post("/lab/chart/grade", json!({"chart": clean["csv"]})).ok();
    let by_command = json(&mut cutcard(&["grade", &reference("charts/shoe-h17.csv"), "--json"]));
    assert_eq!(graded["mistakes"], by_command["mistakes"]);
    assert_eq!(graded["mistakes"].as_array().unwrap().len(), 6);
}

#[test]
fn what_cannot_be_analysed_is_refused_with_its_cause() {
    let server = Server::seeded();
    let client = server.stranger();
    let hand = |asked| client.post("/lab/hand", asked);
    let bust = hand(json!({"cards": "T T 5", "upcard": "2"}));
    assert!(bust.refused(400, "cannot_analyse").contains("bust"));
    let unknown = hand(json!({"cards": "T X", "upcard": "2"}));
    assert!(unknown.refused(400, "invalid_request").contains("\"X\" is not a card"));
    let no_hands = hand(json!({"cards": "T 2", "upcard": "2", "hands": 0}));
    assert!(no_hands.refused(400, "cannot_analyse").contains("1 to 4 hands"));
    client.post("/lab/game", json!({"rules": {"decks": 9}})).refused(400, "invalid_rules");

    let misspelt = text("charts/shoe-h17.csv").replacen("Dh", "Q", 1);
    assert!(upload(&client, misspelt.as_bytes()).refused(400, "invalid_chart").contains("line 7"));
    assert!(
        upload(&client, &vec![b' '; (1 << 20) + 1]).refused(413, "too_large").contains("1024 KiB")
    );
}
