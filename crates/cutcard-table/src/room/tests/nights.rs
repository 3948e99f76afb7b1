//! Whole nights.

use cutcard_core::{Event, Money};

use super::*;
use crate::{Restart, Status, sha256};

#[test]
fn a_table_that_is_ahead_waits_for_the_others_before_the_last_hand() {
    let mut night = Night::started(json!({"hands": 3}), 8);
    (0..2).for_each(|_| night.play_hand(0, 10));
    for kind in [json!({"type": "bet", "amount": 10}), json!({"type": "deal"})] {
        assert_eq!(night.say(1, kind), Err("too_soon"));
    }
    assert_eq!(night.views()[0].deal_at, None);
    (0..2).for_each(|_| night.play_hand(1, 10));
    night.play_hand(0, 10);
    assert_eq!(night.view().state, RoomState::Playing);
    night.play_hand(1, 10);
    assert_eq!((night.view().state, night.audit()), (RoomState::Finished, Ok(())));
    assert_eq!(night.say(1, json!({"type": "bet", "amount": 10})), Err("table_closed"));
}

#[test]
fn with_nobody_there_everyone_bets_the_least_and_the_first_seat_goes_round() {
    let mut night = Night::started(json!({"hands": 7}), 3);
    while night.tick() {}
    let events = night.tables[0].entries.iter().flat_map(|entry| &entry.events);
    let (mut firsts, mut bets) = (Vec::new(), Vec::new());
    for pair in Vec::from_iter(events).windows(2) {
        match pair {
            [
                TableEvent::Game(Event::RoundStarted { .. }),
                TableEvent::Game(Event::CardDealt { seat, .. }),
            ] => firsts.push(u8::from(*seat)),
            [_, TableEvent::Game(Event::BetPlaced { wager, .. })] => bets.push(wager.total()),
            _ => {}
        }
    }
    assert_eq!((firsts, bets), (vec![3, 4, 5, 3, 4, 5, 3], vec![Money::units(10); 21]));
    // Only the first hand's timer was waited for.
    assert_eq!((night.now, night.view().state), (Millis(20_000), RoomState::Finished));
}

#[test]
fn those_who_went_out_rank_by_when_and_the_last_one_in_wins_at_once() {
    let mut night = Night::started(json!({"hands": 200, "stack": 20}), 10);
    while night.tick() {}
    let RoomView { standings, tables, .. } = night.view();
    assert!(tables.iter().all(|table| table.closed && table.played < 200), "{tables:?}");
    let merit = |it: &Standing| (it.out_after.unwrap_or(u64::MAX), it.chips);
    for own in &standings {
        let ahead = standings.iter().filter(|other| merit(other) > merit(own)).count();
        assert_eq!(own.place, ahead + 1);
        assert_eq!(own.out_after.is_some(), own.chips < Money::units(10));
    }
    assert!(standings.is_sorted_by_key(|it| it.place) && standings[1].out_after.is_some());
    assert!(standings.windows(2).any(|pair| pair[0].place == pair[1].place));
    assert_eq!(night.audit(), Ok(()));
}

/// Anyone does anything, and tables are read back from their records at any moment.
#[test]
fn nights_of_random_play_are_read_back_whole_and_pass_the_audit() {
    let mut seen = std::collections::BTreeSet::new();
    for seed in 0..12_u64 {
        let mut draws =
            (0_u64..).map(|it| sha256(&[&seed.to_le_bytes(), &it.to_le_bytes()]).short());
        let mut below = |bound: usize| draws.next().unwrap() as usize % bound;
        let (players, pace) = (2 + below(9), ["instant", "normal"][below(2)]);
        let rules = json!({"decks": 1, "surrender": "early"});
        let settings = json!({"hands": 1 + below(8), "stack": 60, "rules": rules, "pace": pace});
        let mut night = Night::waiting(settings, players as i64);
        night.entropy = Entropy::Seeded(seed);
        night.start();
        while night.view().state == RoomState::Playing {
            let place = below(night.tables.len());
            let view = night.tables[place].table.view();
            let Some(own) = view.seats.get(below(view.seats.len().max(1))) else { continue };
            let prompt = view.prompts.iter().find(|it| it.seat == own.seat);
            let command = match (below(60), prompt) {
                (0, _) => json!({"type": "leave"}),
                (1, _) => json!({"type": "clear_bet"}),
                (2, _) => json!({"type": "react", "reaction": "wow"}),
                (3, _) => {
                    let orders = [HostOrder::Pause, HostOrder::Remove(own.player_id)];
                    let _ = night.order(Actor::Pit, orders[usize::from(below(6) == 0)]);
                    continue;
                }
                (4..=7, _) => {
                    let _ = night.order(Actor::Pit, HostOrder::Resume);
                    night.tick();
                    continue;
                }
                (8, _) if view.status != Status::Closed => {
                    let Recorded { table, entries, seeds } = &mut night.tables[place];
                    let read = HouseTable::restored(view.id, 1, entries, seeds, Millis(0)).unwrap();
                    assert_eq!(read.view(), view);
                    assert_eq!(read.secrets_of(own.player_id), table.secrets_of(own.player_id));
                    *table = read;
                    let restart = [Restart::Plain, Restart::FromBackup][below(2)];
                    night.step(place, Input::Restart(restart)).unwrap();
                    continue;
                }
                (_, Some(asked)) if !own.sealed => {
                    json!({"type": asked.legal[below(asked.legal.len())], "turn": asked.turn})
                }
                _ if !own.early.is_empty() => {
                    let (cards, action) = (&own.hands[0].cards, own.early[below(own.early.len())]);
                    json!({"type": "decide", "round": view.round, "cards": cards, "action": action})
                }
                _ if own.sealed => json!({"type": "deal"}),
                _ => {
                    json!({"type": "bet", "amount": 10 + 10 * below(4), "perfect_pairs": below(2)})
                }
            };
            let _ = night.say(own.player_id.0, command);
        }
        assert_eq!(night.audit(), Ok(()), "seed {seed}");
        let events = night.tables.iter().flat_map(|it| &it.entries).flat_map(|it| &it.events);
        seen.extend(events.map(|event| json!(event)["type"].as_str().unwrap().to_owned()));
    }
    for kind in ["unsealed", "move_sealed", "bet_forced", "went_out", "left", "back", "paused"] {
        assert!(seen.contains(kind), "{kind}");
    }
}
