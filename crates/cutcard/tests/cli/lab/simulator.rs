//! The simulator's routes give what the commands give, seed for seed.

use std::fs;

use serde_json::{Value, json};

use super::Job;
use crate::harness::{Server, cents};
use crate::support::{cutcard, json, reference};

fn counter() -> Value {
    let text = |name| fs::read_to_string(reference(name)).unwrap();
    json!({"player": text("players/hi-lo.toml"), "chart": text("charts/shoe-s17.csv")})
}

/// The JSON of a command, for the same player.
fn by_command(words: &str) -> Value {
    let words: Vec<&str> = words.split(' ').collect();
    json(cutcard(&words).args(["--player", &reference("players/hi-lo.toml"), "--json"]))
}

#[test]
fn a_simulation_is_the_run_of_the_command_with_a_curve_of_risk() {
    let server = Server::seeded();
    let mut table = counter();
    table["others"] = json!(1);
    let asked =
        json!({"table": table, "rounds": 500_000, "seed": 3, "circumstances": {"bankroll": 5000}});
    let answer = Job::start(&server.stranger(), "/lab/simulation", &asked).answer();
    let expected = by_command("sim --rounds 5e5 --seed 3 --bankroll 5000 --player basic");
    let player = &answer["report"]["players"][1];
    for figure in ["ev", "se", "by_count", "risk_of_ruin"] {
        assert_eq!(player[figure], expected["players"][1][figure], "{figure}");
    }

    let risks = answer["risks"].as_array().unwrap();
    let above = risks.partition_point(|point| cents(&point["bankroll"]) < 500_000);
    for (curve, figure) in [("life", "risk_of_ruin"), ("trip", "trip_risk_of_ruin")] {
        let between = risks[above][curve].as_f64()..=risks[above - 1][curve].as_f64();
        assert!(between.contains(&player[figure].as_f64()), "{figure}");
    }
}

#[test]
fn the_best_ramp_comes_with_a_player_who_bets_it() {
    let server = Server::seeded();
    let mut asked =
        json!({"table": counter(), "rounds": 500_000, "circumstances": {"bankroll": 20_000}});
    asked["limits"] = json!({"spread": 12});
    let found = Job::start(&server.stranger(), "/lab/ramp", &asked).answer();
    let expected = by_command("ramp --rounds 5e5 --seed 0 --bankroll 20000 --spread 12");
    assert_eq!(found["ramp"]["lines"], expected["lines"]);

    let asked = json!({"table": {"player": found["player_file"]}, "rounds": 500_000});
    let run = Job::start(&server.stranger(), "/lab/simulation", &asked).answer();
    assert_eq!(run["report"]["players"][0]["win_per_hour"], found["ramp"]["win_per_hour"]);
}

#[test]
fn indices_are_found_and_written_into_the_player() {
    let server = Server::seeded();
    let asked =
        json!({"table": {"rules": {"max_hands": 2}, "player": {"count": "hi-lo"}}, "top": 5});
    let found = Job::start(&server.stranger(), "/lab/indices", &asked).answer();
    assert_eq!(found["indices"]["insure_at"], 3);
    let plays = found["indices"]["plays"].as_array().unwrap();
    assert_eq!(plays.len(), 5);
    let file = found["player_file"].as_str().unwrap();
    assert!(
        file.contains("insure_at = 3") && file.contains(plays[4]["deviation"].as_str().unwrap())
    );
}

#[test]
fn sessions_end_as_the_command_says_and_show_their_paths() {
    let server = Server::seeded();
    let options = json!({"sessions": 100, "rounds": 50, "bankroll": 300, "seed": 2});
    let asked = json!({"table": counter(), "options": options});
    let played = Job::start(&server.stranger(), "/lab/sessions", &asked).answer();
    let expected = by_command("sessions --sessions 100 --rounds 50 --bankroll 300 --seed 2");
    assert_eq!(played["report"]["percentiles"], expected["percentiles"]);
    assert_eq!(played["paths"]["nets"].as_array().unwrap().len(), 24);
}

#[test]
fn a_comparison_prices_a_short_payout() {
    let server = Server::seeded();
    let asked = json!({"baseline": {}, "table": {"rules": {"natural": "6:5"}}, "rounds": 100_000});
    let compared = Job::start(&server.stranger(), "/lab/comparison", &asked).answer();
    let [ev, se] = ["ev", "se"].map(|figure| compared["difference"][figure].as_f64().unwrap());
    assert!((ev + 0.0136).abs() < 4.0 * se && se < 3e-4, "{ev} ± {se}");
}

#[test]
fn a_player_cannot_name_one_of_the_servers_files() {
    let server = Server::seeded();
    let path = reference("charts/shoe-h17.csv");
    for player in [json!({"chart": path}), json!(format!("chart = '{path}'"))] {
        let asked = json!({"table": {"player": player}, "rounds": 1});
        let refusal = server.stranger().post("/lab/simulation", asked);
        assert!(refusal.refused(400, "invalid_player").contains("opens no files"));
    }
}

#[test]
fn a_job_that_cannot_be_done_is_refused_before_it_waits() {
    let server = Server::seeded();
    let run = |table| ("/lab/simulation", json!({"table": table, "rounds": 1}));
    let long = json!({"sessions": 1, "rounds": 100_001, "bankroll": 100, "seed": 0});
    let cases = [
        (run(json!({"others": 7})), "cannot_simulate", "7 seats"),
        (run(json!({"player": "count = 'hi-lo'\nunit ="})), "invalid_player", "line 2"),
        (run(json!({"player": {"count": "lucky"}})), "invalid_player", "not a count"),
        (run(json!({"player": {"unit": 3}})), "cannot_simulate", "cannot be made"),
        (
            ("/lab/simulation", json!({"rounds": 100_000_000_001_u64})),
            "invalid_request",
            "100,000,000,000",
        ),
        (("/lab/sessions", json!({"options": long})), "invalid_request", "100,000 rounds"),
        (("/lab/indices", json!({"table": {}})), "cannot_simulate", "no count"),
    ];
    for ((route, asked), code, cause) in cases {
        let message = server.stranger().post(route, asked).refused(400, code);
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_job_that_fails_on_the_way_ends_with_the_reason() {
    let server = Server::seeded();
    let table = json!({"rules": {"shuffle": "continuous"}, "player": {"count": "zen"}});
    let job = Job::start(&server.stranger(), "/lab/indices", &json!({"table": table}));
    let problem = &job.last().unwrap()["problem"];
    assert_eq!(problem["message"], "a continuous shuffler leaves nothing to count");
}
