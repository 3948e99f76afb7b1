use super::*;

fn minute(minutes: i64) -> Millis {
    Millis(minutes * 60_000)
}

fn limits(loss: Option<i64>, minutes: Option<u32>) -> Limits {
    Limits { loss: loss.map(Money::units), minutes }
}

fn holding(in_force: Limits) -> OwnLimits {
    OwnLimits { in_force, pending: None }
}

#[test]
fn the_tighter_part_of_a_change_holds_at_once_and_the_looser_part_after_a_day() {
    let asked = limits(Some(50), None);
    let changed = holding(limits(Some(100), Some(60))).after_asking(asked, minute(0));
    assert_eq!(changed.at(minute(1439)).in_force, limits(Some(50), Some(60)));
    assert_eq!(changed.at(minute(1440)), holding(asked));
}

#[test]
fn asking_for_still_more_starts_the_wait_again_and_asking_for_less_does_not() {
    let waiting = holding(limits(Some(100), None)).after_asking(limits(Some(200), None), minute(0));
    let from = |loss| waiting.after_asking(limits(loss, None), minute(600)).pending.map(|p| p.from);
    assert_eq!(from(Some(150)), Some(minute(1440)));
    assert_eq!(from(Some(201)), Some(minute(2040)));
    assert_eq!(from(None), Some(minute(2040)));
    assert_eq!(from(Some(100)), None);
}
