//! A run, round by round.

use cutcard_core::Money;
use serde_json::json;

use crate::support::{COUNTER, assert_near, last_player, run, setup};

#[test]
fn a_log_has_the_very_rounds_of_the_run() {
    let counter = format!("seats = 2\nsit_out_below = -1\n{COUNTER}");
    let setup = setup(json!({ "decks": 2 }), &["", &counter]);
    // This many rounds are three pieces.
    let whole = run(&setup, 300_000);
    let (mut log, mut net, mut rows) = (setup.log(300_000, 1).unwrap(), 0.0, 0);
    let mut note = |round: cutcard_sim::LoggedRound| {
        let won: Money = round.spot.settlements().iter().map(|it| it.net()).sum();
        net += f64::from(round.played && round.player == 1) * won.cents() as f64 / 1000.0;
        rows += 1;
    };
    while log.play_shoe(&mut note).unwrap() {}
    assert_eq!((log.rounds(), rows), (whole.rounds(), 3 * whole.rounds()));
    assert_near(net / log.rounds() as f64, last_player(&whole).ev, 1e-12);
}
