//! Sessions, and the formulas for risk.

use cutcard_core::Money;
use cutcard_sim::{Monitor, Risk, SessionOptions, SessionReport, Setup};
use serde_json::json;

use crate::support::{COUNTER, assert_near, setup};

fn options(sessions: u64, bankroll: i64, rounds: u64) -> SessionOptions {
    let bankroll = Money::units(bankroll);
    SessionOptions { sessions, seed: 1, bankroll, rounds, goal: None, stop_loss: None }
}

fn play(setup: &Setup, options: &SessionOptions) -> SessionReport {
    setup.sessions(options, &Monitor::default()).unwrap()
}

#[test]
fn ruin_is_checked_every_round_and_comes_as_often_as_the_formula_says() {
    let report = play(&setup(json!({}), &[""]), &options(2000, 150, 200));
    // Counting only those who end broke would give about 0.19.
    let expected = Risk { ev: -0.0035, sd: 1.14 }.of_ruin_within(15.0, 200.0);
    assert_near(report.endings.ruin, expected, 0.04);
    assert_near(report.endings.ruin + report.endings.time, 1.0, 1e-12);
    assert_eq!(report.percentiles[0].net, Money::units(-150));
    assert_near(report.histogram.iter().map(|bar| bar.share).sum(), 1.0, 1e-12);
}

#[test]
fn a_goal_and_a_stop_loss_end_sessions_in_the_ratio_of_a_nearly_fair_game() {
    let mut options = options(1500, 10_000, 100_000);
    (options.goal, options.stop_loss) = (Some(Money::units(50)), Some(Money::units(150)));
    let report = play(&setup(json!({}), &[""]), &options);
    assert_near(report.endings.goal, 0.73, 0.04);
    assert_near(report.endings.goal + report.endings.stop_loss, 1.0, 1e-12);
    assert_eq!(report.ahead, report.endings.goal);
}

#[test]
fn a_martingale_usually_wins_a_little_and_still_loses_the_house_edge() {
    let mut options = options(3000, 630, 1000);
    options.goal = Some(Money::units(100));
    let report =
        play(&setup(json!({ "natural": "1:1" }), &["progression = 'martingale'"]), &options);
    let [mean, se, wagered] =
        [report.mean, report.se, report.average_wagered].map(|it| it.cents() as f64);
    assert!(report.endings.goal > 0.7 && mean < -3.0 * se, "{report:?}");
    assert_near(mean, -0.026 * wagered, 4.0 * se);
}

#[test]
fn several_seats_and_sitting_out_never_lose_more_than_the_bankroll() {
    let setup = setup(json!({}), &["", &format!("{COUNTER}seats = 3\nsit_out_below = 0")]);
    let options = options(130, 200, 150);
    let report = play(&setup, &options);
    assert!(report.endings.ruin > 0.2 && report.percentiles[0].net >= Money::units(-200));
    assert_eq!(setup.sessions(&options, &Monitor::with_threads(3)).unwrap(), report);
}

#[test]
fn a_bankroll_below_the_minimum_is_refused() {
    let refused =
        setup(json!({}), &["seats = 2"]).sessions(&options(1, 15, 1), &Monitor::default());
    assert!(refused.unwrap_err().to_string().starts_with("the bankroll must be"));
}

#[test]
fn risk_and_bankroll_are_each_other_s_inverse() {
    let game = Risk { ev: 0.02, sd: 4.0 };
    assert_near(game.of_ruin(game.bankroll_for(0.05).unwrap()), 0.05, 1e-12);
    assert_near(game.of_ruin_within(game.bankroll_within(0.01, 2000.0), 2000.0), 0.01, 1e-9);
    assert_near(game.of_ruin_within(500.0, 1e9), game.of_ruin(500.0), 1e-9);
    assert_eq!(game.score(), Some(25.0));
}

#[test]
fn a_losing_game_is_certain_ruin_in_the_end_and_never_an_overflow() {
    let game = Risk { ev: -0.05, sd: 1.1 };
    assert_eq!((game.of_ruin(1e9), game.bankroll_for(0.05), game.n0()), (1.0, None, None));
    assert_eq!(game.of_ruin_within(1e6, 1000.0), 0.0);
    assert_near(game.of_ruin_within(1e6, 2e7), 0.5, 0.01);
    // With no drift, ruin on the way is twice as likely as ending below: 2 × 0.158655.
    assert_near(Risk { ev: 0.0, sd: 1.0 }.of_ruin_within(10.0, 100.0), 0.317_311, 1e-6);
}

#[test]
fn paths_follow_the_very_sessions_that_are_reported() {
    let (setup, options) = (setup(json!({}), &[""]), options(24, 300, 1000));
    let paths = setup.session_paths(&options, &Monitor::default()).unwrap();
    assert_eq!((&paths.rounds[..3], paths.rounds.last()), (&[0, 3, 6][..], Some(&1000)));
    assert!(paths.nets.iter().all(|path| path[0] == Money::ZERO));
    assert!(paths.nets.iter().any(|path| path.len() < paths.rounds.len()), "some are ruined");

    let mut ends: Vec<Money> = paths.nets.iter().map(|path| *path.last().unwrap()).collect();
    ends.sort();
    for percentile in play(&setup, &options).percentiles {
        assert_eq!(percentile.net, ends[23 * usize::from(percentile.percent) / 100]);
    }
}
