use cutcard_solo::{Rows, SoloHouse};
use cutcard_table::Millis;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use crate::support::{Browser, random, roll};

fn format_1() -> Rows {
    serde_json::from_str(include_str!("house-v1.json")).unwrap()
}

/// All that a page can see of a table and the player.
fn sight(browser: &mut Browser, table: &str) -> [Result<Value, &'static str>; 4] {
    [
        Ok(browser.get(table)),
        Ok(browser.get("/me")),
        browser.call(&format!("GET {table}/decisions"), Value::Null),
        browser.call(&format!("POST {table}/coach"), json!({})),
    ]
}

#[test]
fn a_restart_at_any_moment_changes_nothing_and_old_rounds_are_let_go() {
    let mut browser = Browser::with(Rows::new());
    for table in ["/tables/1".to_owned(), browser.practice()] {
        browser.command(&table, json!({"type": "sit", "seat": 1, "buy_in": 500})).unwrap();
        browser.post(&format!("{table}/bots"), json!({})).unwrap();
        while browser.get(&table)["round"].as_u64() < Some(170) {
            let (route, body) = match roll(12) {
                0 | 1 => ("undo", json!({})),
                2 => ("redo", json!({})),
                3 => ("hand", json!({"seat": 1, "cards": "8 8", "dealer": "6", "then": "3"})),
                _ => {
                    browser.play_on(&table);
                    continue;
                }
            };
            let _ = browser.post(&format!("{table}/{route}"), body);
            if roll(10) == 0 {
                let before = sight(&mut browser, &table);
                browser.restart();
                assert_eq!(sight(&mut browser, &table), before);
            }
        }
        let review = |browser: &mut Browser| {
            browser.call(&format!("POST {table}/review"), json!({})).unwrap()
        };
        let before = review(&mut browser);
        browser.restart();
        assert_eq!(review(&mut browser), before);
        assert!(before["rounds"].as_u64() >= Some(99), "{}", before["rounds"]);
        let dealt = browser.rows.iter().filter(|(key, row)| {
            key.starts_with(&format!("table/{}/", &table[8..]))
                && row.get().contains("round_started")
        });
        assert!((100..150).contains(&dealt.count()));
    }
}

#[test]
fn format_1_opens_with_its_bankroll_its_hand_and_its_undone_decision() {
    let rows = format_1();
    let practice = rows.keys().find_map(|key| key.strip_prefix("table/p")).unwrap().to_owned();
    let mut browser = Browser::with(rows);
    browser.now.0 += 86_400_000;
    browser.restart();
    let me = browser.get("/me");
    assert_eq!(
        json!([me["name"], me["balance"], me["at_tables"]]),
        json!(["Kept", "800.00", "200.00"])
    );
    let view = browser.get("/tables/1");
    assert_eq!(view["seats"][0]["hands"][0]["cards"], json!(["TD", "4H"]));
    assert_eq!(view["prompts"][0]["seat"], 1);
    let view = browser.post(&format!("/tables/p{practice}/redo"), json!({})).unwrap();
    assert_eq!(view["seats"][0]["hands"].as_array().unwrap().len(), 2);
}

#[test]
fn rows_that_cannot_be_read_are_refused_by_name() {
    let refusal = |key: &str, row: Option<&str>| {
        let mut rows = format_1();
        match row {
            Some(row) => rows.insert(key.into(), RawValue::from_string(row.into()).unwrap()),
            None => rows.remove(key),
        };
        SoloHouse::open(&rows, Millis(0), random).err().unwrap().to_string()
    };
    assert!(refusal("account", Some(r#"{"format":2}"#)).contains("a newer cutcard"));
    assert!(refusal("account", Some(r#"{"format":1}"#)).contains("account cannot be read"));
    assert!(refusal("account", None).contains("the account is missing"));
    assert!(refusal("table/1", None).contains("belongs to no table"));
    assert!(refusal("table/1/000000000002", None).contains("table 1 cannot be resumed"));
    assert!(refusal("table/2/000000000002", None).contains("records of table 2 are missing"));
}
