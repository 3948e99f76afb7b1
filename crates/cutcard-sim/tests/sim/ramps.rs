//! The best ramp.

use std::sync::LazyLock;

use cutcard_core::Money;
use cutcard_sim::{BestRamp, Circumstances, Monitor, RampLimits, Run, RunOptions, Setup, SimError};
use cutcard_strategy::Betting;
use serde_json::json;

use crate::support::{COUNTER, assert_near, last_player, player, run, setup};

const ROUNDS: u64 = 3_000_000;

static RUN: LazyLock<Run> = LazyLock::new(|| run(&setup(json!({}), &[COUNTER]), ROUNDS));

fn best(run: &Run, bankroll: i64, limits: RampLimits) -> Result<BestRamp, SimError> {
    let mut given = Circumstances::default();
    given.bankroll = Some(Money::units(bankroll));
    run.best_ramp(&limits, &given)
}

#[test]
fn a_ramp_rises_in_real_chips_within_its_spread_at_the_accepted_risk() {
    let mut limits = RampLimits::new(12.0);
    limits.chip = Some(Money::units(25));
    let best = best(&RUN, 30_000, limits).unwrap();
    let bets = Vec::from_iter(best.lines.iter().map(|line| line.bet.cents() / 100));
    assert!(bets.is_sorted() && bets.iter().all(|bet| bet % 25 == 0), "{bets:?}");
    assert_eq!((bets[0], bets[bets.len() - 1]), (25, 300));
    assert!((0.035..=0.05).contains(&best.outlook.risk_of_ruin.unwrap()), "{best:?}");
}

#[test]
fn playing_the_ramp_gives_what_it_promised_and_beats_a_ramp_by_rule_of_thumb() {
    let best = best(&RUN, 20_000, RampLimits::new(12.0)).unwrap();
    let mut counter = player(COUNTER);
    (counter.betting, counter.unit) = (Betting::Ramp(best.ramp()), Some(best.unit));
    let played = last_player(&run(&Setup::new(RUN.rules().clone(), [counter]).unwrap(), ROUNDS));
    assert_near(played.ev, best.ev, 1e-9);
    assert_near(played.sd, best.sd, 1e-5);
    assert_near(played.average_bet, best.average_bet, 1e-9);
    assert!(best.score > last_player(&RUN).score);
}

#[test]
fn a_wider_spread_and_sitting_out_each_raise_the_score() {
    let mut sitting_out = RampLimits::new(12.0);
    sitting_out.sit_out = true;
    let ramps = [RampLimits::new(4.0), RampLimits::new(12.0), sitting_out]
        .map(|it| best(&RUN, 20_000, it).unwrap());
    assert!(ramps[0].score < ramps[1].score && ramps[1].score < ramps[2].score);
    assert_eq!(ramps[2].lines[0].bet, Money::ZERO);
}

#[test]
fn the_table_s_limits_bound_a_ramp_for_any_bankroll() {
    let rich = best(&RUN, 10_000_000, RampLimits::new(20.0)).unwrap();
    assert_eq!(rich.lines.last().unwrap().bet, Money::units(500));
    let poor = best(&RUN, 1000, RampLimits::new(20.0)).unwrap();
    assert_eq!(poor.lines[0].bet, Money::units(10));
    assert!(poor.ev > 0.0 && poor.outlook.risk_of_ruin > Some(0.5));
}

#[test]
fn there_is_no_ramp_without_a_count_or_without_an_edge() {
    let refusal =
        |keys, file| best(&run(&setup(keys, &[file]), 200_000), 1000, RampLimits::new(8.0));
    assert_eq!(refusal(json!({}), ""), Err(SimError::NoCount("basic".into())));
    assert_eq!(
        refusal(json!({ "shuffle": "continuous", "natural": "6:5" }), COUNTER),
        Err(SimError::NoEdge)
    );
}

#[test]
fn there_is_no_ramp_from_a_shard_that_got_no_rounds() {
    let mut options = RunOptions::new(1, 1);
    options.shard = "2/2".parse().unwrap();
    let empty = setup(json!({}), &[COUNTER]).run(&options, &Monitor::default()).unwrap();
    let refusal = best(&empty, 1000, RampLimits::new(8.0)).unwrap_err();
    assert_eq!(refusal.to_string(), "the run must be of some rounds, to size a ramp");
}
