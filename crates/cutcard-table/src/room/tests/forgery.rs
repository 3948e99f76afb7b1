//! A house that cheats in a room, and signs what it has done.

use super::*;

/// What the replay says once `forge` has had the first entry with an event of this type.
fn fault(kind: &str, forge: impl FnOnce(&mut Vec<Value>, usize)) -> String {
    let mut night = Night::started(json!({"hands": 3}), 2);
    night.play_hand(0, 25);
    while night.tick() {}
    assert_eq!(night.audit(), Ok(()));
    let mut entries = json!(night.tables[0].entries);
    let (events, place) = (entries.as_array_mut().unwrap().iter_mut())
        .map(|entry| entry["events"].as_array_mut().unwrap())
        .find_map(|it| it.iter().position(|event| event["type"] == kind).map(|place| (it, place)))
        .unwrap();
    forge(events, place);
    let mut entries: Vec<Entry<TableEvent>> = serde_json::from_value(entries).unwrap();
    let mut seq = 0;
    for entry in &mut entries {
        seq += entry.events.len() as u64;
        entry.seq = seq;
    }
    night.tables[0].replay(&entries).err().unwrap()
}

#[test]
fn a_changed_bet_stack_or_button_is_caught() {
    for (kind, step, field, forged, words) in [
        ("unsealed", 1, "/wager/ante", json!("30.00"), "else than its player sealed"),
        ("unsealed", 0, "/key", json!("00".repeat(32)), "else than its player sealed"),
        ("bet_forced", 1, "/wager/ante", json!("25.00"), "neither sealed nor the least"),
        ("seated", 0, "/chips", json!("1001.00"), "other chips than the stack"),
        ("button_moved", 0, "/seat", json!(4), "button moves out of turn"),
        ("terms_set", 0, "/terms/hands", json!(2), "before the other tables are ready"),
    ] {
        let said =
            fault(kind, |events, at| *events[at + step].pointer_mut(field).unwrap() = forged);
        assert!(said.contains(words), "{kind}: {said}");
    }
}

#[test]
fn a_step_that_is_left_out_is_caught() {
    for (kind, count, words) in [
        ("unsealed", 2, "without everyone's bet"),
        ("button_moved", 1, "the button has not moved"),
        ("last_hand_called", 1, "before the other tables are ready"),
        ("away", 1, "whose player is there"),
    ] {
        let said = fault(kind, |events, at| drop(events.drain(at..at + count)));
        assert!(said.contains(words), "{kind}: {said}");
    }
    let dropped = fault("unsealed", |events, at| events[at]["type"] = json!("bet_forced"));
    assert!(dropped.contains("do not call for that"), "{dropped}");
}

#[test]
fn a_table_that_goes_its_own_way_is_caught_by_its_room() {
    use crate::RoomOrder::{CallLastHand, Close, Remove};
    for (order, words) in [
        (CallLastHand, "before the others had caught up"),
        (Close, "closed before its last hand"),
        (Remove(PlayerId(1)), "seats others than the room did"),
    ] {
        let mut night = Night::started(json!({"hands": 2}), 8);
        night.play_hand(0, 10);
        night.step(0, Input::Room(order)).unwrap();
        assert!(night.audit().unwrap_err().contains(words), "{order:?}");
    }
}

#[test]
fn an_early_close_is_judged_by_when_it_happened() {
    let day = std::time::Duration::from_secs(24 * 3600);
    for is_late in [false, true] {
        let mut night = Night::started(json!({"hands": 2}), 2);
        let expiry = night.now + day;
        night.now = if is_late { expiry } else { night.now };
        night.step(0, Input::Room(crate::RoomOrder::Close)).unwrap();
        night.now = expiry;
        assert_eq!(night.audit().is_ok(), is_late);
    }
}
