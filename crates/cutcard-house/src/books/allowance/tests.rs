use cutcard_table::Limits;

use super::*;

fn minute(minutes: i64) -> Millis {
    Millis(minutes * 60_000)
}

#[test]
fn a_player_whose_time_is_up_may_bet_again_half_an_hour_after_their_last_round() {
    let day = [Tally { first_at: minute(0), last_at: minute(19), rounds: 9, ..Tally::default() }];
    let limits = OwnLimits { in_force: Limits { loss: None, minutes: Some(20) }, pending: None };
    let bet = |now| {
        let allowance = Allowance::new(limits, &day, minute(now));
        allowance.require_time(minute(now)).map_err(|no| no.to_string())
    };
    assert_eq!(bet(19), Ok(()));
    assert_eq!(bet(20), Err("you have reached your time limit; bet again in 29 min".into()));
    assert!(bet(48).is_err());
    assert_eq!(bet(49), Ok(()));
}
