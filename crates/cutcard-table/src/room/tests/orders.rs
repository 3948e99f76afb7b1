//! Getting in, being seated, and the host's part.

use super::*;
use crate::Status;

const GUEST: Actor = Actor::Player(PlayerId(2));

#[test]
fn a_code_is_read_however_it_is_typed() {
    let code: RoomCode = "WDJBMJHT".parse().unwrap();
    for typed in ["wdjb-mjht", " Wdjb Mjht ", "WDJB–MJHT"] {
        assert_eq!(typed.parse(), Ok(code));
    }
    for typed in ["", "WDJBMJH", "WDJBMJHTT", "WDJBMJHA", "WDJBMJÉ"] {
        assert!(typed.parse::<RoomCode>().is_err(), "{typed}");
    }
}

#[test]
fn names_that_look_alike_are_told_apart_within_the_limit_on_a_name() {
    let (mut night, long) = (Night::waiting(json!({}), 2), "é".repeat(40));
    for (name, player) in ["SÁM", "S am\u{200b}", &long, &long, "♠", "♥"].into_iter().zip(3..)
    {
        night.join(player, name).unwrap();
    }
    night.join(3, "Again").unwrap();
    let names = Vec::from_iter(night.view().standings.into_iter().map(|it| it.name));
    let cut = "é".repeat(38) + " 2";
    assert_eq!(names, ["Sam", "Sam 2", "SÁM 3", "S am\u{200b} 4", &long, &cut, "♠", "♥"]);
}

#[test]
fn any_number_are_spread_evenly_over_the_fewest_tables() {
    let mut night = Night::waiting(json!({}), 1);
    assert_eq!(night.room.tables_to_start(HOST, night.now).unwrap_err().code(), "too_few_players");
    for players in 2..=70 {
        night.join(players as i64, "Sam").unwrap();
        let tables = night.room.tables_to_start(HOST, night.now).unwrap();
        let sizes = Vec::from_iter((0..tables).map(|place| night.room.seats_at(place).len()));
        assert_eq!((tables, sizes.iter().sum()), (usize::div_ceil(players, 7), players));
        assert!(sizes[0] - sizes[tables - 1] <= 1, "{sizes:?}");
    }
    assert_eq!(night.join(71, "Late"), Err("room_full"));
}

#[test]
fn only_the_host_gives_orders_and_one_who_is_removed_stays_out() {
    let mut night = Night::waiting(json!({}), 3);
    for order in [HostOrder::SeatBot, HostOrder::Remove(PlayerId(3)), HostOrder::End] {
        assert_eq!(night.order(GUEST, order), Err("forbidden"));
    }
    night.order(HOST, HostOrder::Remove(PlayerId(3))).unwrap();
    assert_eq!(night.join(3, "Sam"), Err("forbidden"));
    night.start();
    assert_eq!((night.join(4, "Late"), night.join(2, "Sam")), (Err("room_started"), Ok(())));
    night.order(Actor::Pit, HostOrder::End).unwrap();
    assert_eq!(night.view().state, RoomState::Finished);
}

#[test]
fn a_host_who_leaves_or_falls_silent_stalls_nothing() {
    let mut night = Night::waiting(json!({}), 3);
    assert!(night.room.tables_to_start(GUEST, night.now).is_err());
    assert_eq!(night.room.tables_to_start(GUEST, night.view().anyone_from.unwrap()), Ok(1));
    night.start();
    night.order(HOST, HostOrder::Pause).unwrap();
    assert_eq!(night.say(2, json!({"type": "bet", "amount": 10})), Err("table_paused"));
    assert_eq!((night.tick(), night.order(GUEST, HostOrder::Resume)), (false, Err("forbidden")));
    night.now = night.view().anyone_from.unwrap();
    night.order(GUEST, HostOrder::Resume).unwrap();
    assert_eq!(night.views()[0].status, Status::Open);

    night.record(HOST, night.room.leave(PlayerId(1), night.now));
    assert_eq!((night.view().host, night.view().standings.len()), (Some(PlayerId(2)), 3));
    night.order(GUEST, HostOrder::Pause).unwrap();
    night.now = Millis(0) + LIFE;
    night.follow();
    assert_eq!((night.view().state, night.audit()), (RoomState::Finished, Ok(())));
}
