//! The pit boss's reports, from the server and from `cutcard report`.

use serde_json::{Value, json};

use super::{all, list, net, play, total};
use crate::harness::{Server, cents};
use crate::support::{complaint, cutcard, json, stdout};

fn report(server: &Server, query: &str) -> Value {
    server.pit().get(&format!("/pit/report?{query}")).ok()
}

fn command(server: &Server, flags: &[&str]) -> assert_cmd::Command {
    cutcard(&[&["report", "--db", &server.database.address], flags].concat())
}

#[test]
fn every_way_of_cutting_a_report_adds_up_to_what_was_played() {
    let server = Server::seeded();
    let tables = [json!({}), json!({"rules": {"decks": 2}})].map(|rules| server.table(rules));
    let (ada, bob) = (server.guest("Ada"), server.guest("Bob"));
    ada.sit(&tables[0], 1, 900);
    bob.sit(&tables[1], 1, 900);
    let mut views = play(&ada, &tables[0], &[1], 12);
    views.extend(play(&bob, &tables[1], &[1], 20));

    let whole = &report(&server, "")["total"];
    assert_eq!((&whole["rounds"], cents(&whole["hold"])), (&json!(32), -net(&views)));
    assert_eq!(cents(&whole["wagered"]), total(all(&views, "results"), "stake"));
    for by in ["table", "player", "bet", "hour", "day", "week", "month"] {
        let cut = report(&server, &format!("by={by}"));
        assert_eq!(&cut["total"], whole, "{by}");
        for figure in ["wagered", "paid", "hold"] {
            assert_eq!(total(list(&cut["rows"]), figure), cents(&whole[figure]), "{by} {figure}");
        }
    }
    for row in list(&report(&server, "by=bet")["rows"]) {
        let bets = all(&views, "results").filter(|bet| bet["bet"] == row["key"]);
        assert_eq!(cents(&row["paid"]), total(bets, "paid"), "{row}");
    }
    let by_player = report(&server, "by=player");
    let first = &by_player["rows"][0];
    assert_eq!((&first["name"], cents(&first["hold"])), (&json!("Bob"), -net(&views[12..])));
    let top = report(&server, "by=player&top=1");
    assert_eq!(
        (&top["rows"], &top["left_out"], &top["total"]),
        (&json!([first]), &json!(1), whole)
    );
    for only in [
        format!("player={}", first["key"].as_str().unwrap()),
        tables[1].replace("/tables/", "table="),
    ] {
        assert_eq!(report(&server, &only)["total"]["hold"], first["hold"], "{only}");
    }
    assert_eq!(report(&server, "to=2020-01-01")["rows"], json!([]));
    assert_eq!(&report(&server, "from=2020-01-01&zone=%2B05:30")["total"], whole);

    assert_eq!(json(&mut command(&server, &["--by", "player", "--json"])), by_player);
    let printed = stdout(&mut command(&server, &[]));
    let last_row = printed.lines().find(|line| line.contains("Total")).unwrap();
    assert!(last_row.contains(whole["wagered"].as_str().unwrap()), "{printed}");
}

#[test]
fn the_expected_hold_follows_each_rounds_rules_and_its_band_widens_for_a_shared_dealer() {
    let server = Server::seeded();
    let (table, ada) = (server.table(json!({})), server.guest("Ada"));
    ada.sit(&table, 1, 450);
    ada.sit(&table, 2, 450);
    let odds = |rules| server.stranger().post("/rules/check", rules).ok()["odds"].clone();
    let (mut mean, mut variance) = (0.0, 0.0);
    for rules in [json!({}), json!({"natural": "6:5"})] {
        server.pit().call("PATCH", &table, json!({"rules": rules})).ok();
        play(&ada, &table, &[1, 2], 5);
        let ante = &odds(rules)["ante"];
        // Five rounds of two antes of 1,000 cents, which correlate by 0.37.
        mean -= ante["ev"].as_f64().unwrap() * 5.0 * 2000.0;
        variance += ante["variance"].as_f64().unwrap() * 5.0 * 2e6 * 1.37;
    }
    let by_bet = report(&server, "by=bet");
    let band = &by_bet["main_game"]["expected"];
    assert_eq!(cents(&band["hold"]), mean.round() as i64);
    assert_eq!(cents(&band["high"]), (mean + 1.96 * variance.sqrt()).round() as i64);

    // Six decks keep 6.11% of a Perfect Pairs stake, here 20.00 in all.
    let pairs = list(&by_bet["rows"]).iter().find(|row| row["key"] == "perfect_pairs").unwrap();
    assert_eq!(pairs["expected"]["hold"], "1.22");
}

#[test]
fn a_round_that_two_play_is_one_round_of_the_house() {
    let server = Server::seeded();
    let (table, ada) = (server.table(json!({})), server.guest("Ada"));
    server.pit().post(&format!("{table}/bots"), json!({})).ok();
    ada.sit(&table, 1, 100);
    ada.deal_until_turn(&table, 1);
    server.pit().post(&format!("{table}/void"), json!({"reason": "a test"})).ok();

    let (by_player, rounds) = (report(&server, "by=player"), &ada.get(&table).ok()["round"]);
    let each: Vec<_> = list(&by_player["rows"]).iter().map(|row| &row["rounds"]).collect();
    assert_eq!((each, &by_player["total"]["rounds"]), (vec![rounds, rounds], rounds));
}

#[test]
fn no_name_in_a_csv_can_be_taken_for_a_formula() {
    let server = Server::seeded();
    let names = [
        ("=1+1", "'=1+1"),
        ("@SUM(A1)", "'@SUM(A1)"),
        ("-2, \"Zoë\"", "'-2, \"Zoë\""),
        ("a; +1", "a; '+1"),
        ("Mary-Ann", "Mary-Ann"),
    ];
    for (name, _) in names {
        let (table, guest) = (server.table(json!({})), server.guest(name));
        guest.sit(&table, 1, 100);
        play(&guest, &table, &[1], 1);
    }
    let text = server.pit().get("/pit/report.csv?by=player").text;
    assert!(text.starts_with("\u{feff}player,name,rounds,"), "{text}");
    assert_eq!(stdout(&mut command(&server, &["--by", "player", "--csv"])), text);
    let rows = csv::Reader::from_reader(text.as_bytes()).into_records();
    let read: Vec<_> = rows.map(|row| row.unwrap()[1].to_owned()).collect();
    assert!(names.iter().all(|(_, safe)| read.iter().any(|name| name == safe)), "{read:?}");
}

#[test]
fn stakes_too_large_to_square_lose_the_band_and_nothing_else() {
    let server = Server::seeded();
    let table = server.table(json!({"rules": {"max_bet": 10_000_000}}));
    let ada = server.guest("Ada");
    let adjust = format!("/players/{}/adjust", ada.get("/me").ok()["id"]);
    server.pit().post(&adjust, json!({"amount": 1_000_000_000, "reason": "a whale"})).ok();
    (1..=3).for_each(|seat| drop(ada.sit(&table, seat, 300_000_000)));
    let round = |_| {
        for seat in 1..=3 {
            ada.command(&table, json!({"type": "bet", "seat": seat, "amount": 10_000_000})).ok();
        }
        ada.play_out(&table, ada.command(&table, json!({"type": "deal"})).ok())
    };
    let views: Vec<_> = (0..3).map(round).collect();
    let whole = &report(&server, "")["total"];
    assert_eq!((cents(&whole["hold"]), &whole["expected"]), (-net(&views), &Value::Null));
}

#[test]
fn a_report_that_cannot_be_drawn_up_says_why() {
    let server = Server::seeded();
    server.guest("Ada").get("/pit/report").refused(403, "forbidden");
    server.stranger().get("/pit/report.csv").refused(401, "unauthorised");
    server.pit().get("/pit/report?form=2026-01-01").refused(400, "invalid_request");
    for (flags, cause) in [
        (&["--from", "01/02/2026"][..], "from: \"01/02/2026\" is not a date such as 2026-03-01"),
        (&["--to", "2026-03-01T18:10"], "is not on a quarter of an hour"),
        (&["--from", "2026-03-02", "--to", "2026-03-01"], "the period is empty"),
        (&["--zone", "Narnia"], "\"Narnia\" is not known"),
        (&["--by", "year"], "expected one of `table`"),
        (&["--table", "99"], "no such table"),
        (&["--player", "999"], "no player 999"),
    ] {
        let message = complaint(&mut command(&server, flags), 2);
        assert!(message.contains(cause), "{message}");
    }
    assert_eq!(stdout(&mut command(&server, &[])), "No rounds were played.\n");
}
