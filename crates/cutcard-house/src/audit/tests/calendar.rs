//! Rounds at awkward times.

use cutcard_table::Millis;
use serde_json::{Value, json};

use super::simulation::Simulation;

/// A house that has played at one moment, and its report for this question.
async fn report_of_play_at(moment: &str, questions: &[Value]) -> (u64, Vec<u64>) {
    let mut simulation = Simulation::new(3, 1).await;
    let moment = Millis(moment.parse::<jiff::Timestamp>().unwrap().as_millisecond());
    simulation.play_at(moment).await;
    let audit = simulation.premises.audit().await;
    assert_eq!(audit.findings, []);
    let mut reported = Vec::new();
    for question in questions {
        let request = serde_json::from_value(question.clone()).unwrap();
        let report =
            json!(simulation.house.books().report(&request, |_| async { None }).await.unwrap());
        reported.push(report["total"]["rounds"].as_u64().unwrap());
    }
    assert!(audit.totals.rounds > 0);
    (audit.totals.rounds, reported)
}

#[tokio::test]
async fn rounds_in_the_first_half_hour_of_1970_count_once() {
    let questions = [json!({}), json!({"to": "1970-01-01", "zone": "+00:00"})];
    let (played, reported) = report_of_play_at("1970-01-01T00:10Z", &questions).await;
    assert_eq!(reported, [played, played]);
}

#[tokio::test]
async fn a_day_in_nepal_starts_at_its_own_midnight() {
    let days =
        ["2026-03-01", "2026-03-02"].map(|day| json!({"from": day, "to": day, "zone": "+05:45"}));
    let (played, reported) = report_of_play_at("2026-03-02T00:01+05:45", &days).await;
    assert_eq!(reported, [0, played]);
    let (played, reported) = report_of_play_at("2026-03-01T23:59+05:45", &days).await;
    assert_eq!(reported, [played, 0]);
}
