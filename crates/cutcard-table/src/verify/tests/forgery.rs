//! A house that cheats, and signs what it has done. Only the replay can catch it.

use cutcard_core::{Money, Move, Seat, Wager};
use serde_json::{Value, json};

use crate::fairness::{Entropy, Promise};
use crate::record::{ENGINE_SINCE, Entry, FORMAT, Head, Occupant, PitEvent, TableEvent};
use crate::table::{Answer, HouseTable, Input, PitOrder, PlayerCommand, PlayerOrder};
use crate::verify::replay::{Effects, Replay, Seeds};
use crate::verify::{Evidence, Totals};
use crate::{Hex, Millis, PlayerId, TableId};

const TABLE: TableId = TableId::House(1);
const ENTROPY: Entropy = Entropy::Seeded(3);

/// An honest table's entries, as JSON to be tampered with.
struct History {
    table: HouseTable,
    entries: Vec<Value>,
    now: Millis,
}

impl History {
    fn opened() -> History {
        let settings =
            json!({"name": "Test", "pace": "instant", "turn_seconds": 9, "rules": {"decks": 1}});
        let settings = serde_json::from_value(settings).unwrap();
        let first = HouseTable::open(TABLE, None, &settings, Millis(0), ENTROPY).unwrap();
        let entries = vec![json!(first.entry)];
        History { table: *first.table, entries, now: Millis(0) }
    }

    fn honest() -> History {
        let mut history = History::opened();
        let seat = Seat::FIRST;
        history.order(PlayerOrder::Sit { seat, buy_in: Money::units(1000) });
        for round in 0..32 {
            let commitment = history.table.view().shoe.next_commitment;
            history.order(PlayerOrder::Seed {
                commitment,
                seed: format!("seed {round}"),
                seat: None,
            });
            history.order(PlayerOrder::betting(seat, Wager::ante(Money::units(10))));
            history.order(PlayerOrder::Deal { seat: None });
            history.finish_round(round);
        }
        history.take(Input::Pit(PitOrder::Close.into()));
        history
    }

    fn finish_round(&mut self, round: u32) {
        let reason = "a drill".to_owned();
        if round == 1 {
            self.take(Input::Pit(PitOrder::Shuffle { reason: reason.clone() }.into()));
        }
        while let Some(prompt) = self.table.view().prompts.first() {
            let answer = Answer { seat: prompt.seat, turn: prompt.turn, amount: None };
            let stands = prompt.legal.contains(&Move::Stand);
            match round {
                4..=5 => self.take(Input::Pit(PitOrder::Void { reason: reason.clone() }.into())),
                6..=7 => {
                    self.now = prompt.deadline.unwrap();
                    self.take(Input::Tick);
                }
                _ if stands => self.order(PlayerOrder::Stand(answer)),
                _ => self.order(PlayerOrder::Decline(answer)),
            }
        }
    }

    fn order(&mut self, order: PlayerOrder) {
        self.order_of(2, order);
    }

    fn order_of(&mut self, player: i64, order: PlayerOrder) {
        let who = Occupant { player: PlayerId(player), name: "Ada".to_owned(), bot: None };
        self.take(Input::Player(who, PlayerCommand { id: self.entries.len().to_string(), order }));
    }

    fn take(&mut self, input: Input) {
        let step = self.table.step(input, self.now, ENTROPY).unwrap();
        self.entries.push(json!(step.entry));
        self.table = *step.table;
    }

    /// The first fault after `forge` has had the first entry with an event like `like`, and that
    /// event's place in it.
    fn fault(&self, seeds: Seeds, like: Value, forge: impl FnOnce(&mut Value, usize)) -> String {
        let mut entries = self.entries.clone();
        let is_like =
            |event: &Value| like.as_object().unwrap().iter().all(|(key, is)| event[key] == *is);
        let found = entries.iter_mut().find_map(|entry| {
            let place = entry["events"].as_array()?.iter().position(is_like)?;
            Some((entry, place))
        });
        let (entry, place) = found.unwrap_or_else(|| panic!("no event is like {like}"));
        forge(entry, place);
        replay(entries, seeds).expect_err(&like.to_string())
    }
}

fn replay(entries: Vec<Value>, seeds: Seeds) -> Result<Totals, String> {
    replay_with_engine(entries, seeds, ENGINE_SINCE)
}

fn replay_with_engine(entries: Vec<Value>, seeds: Seeds, since: u32) -> Result<Totals, String> {
    let mut replay = Replay::new(TABLE, seeds, Evidence::default().take(TABLE));
    replay.engine_since = since;
    let (mut totals, mut seq) = (Totals::default(), 0);
    for entry in entries {
        let mut entry: Entry<TableEvent> = serde_json::from_value(entry).unwrap();
        seq += entry.events.len() as u64;
        entry.seq = seq;
        for event in &entry.events {
            if let TableEvent::Pit(PitEvent::ShoeCommitted(Promise { shoe, .. })) = *event {
                replay.learn_seed(shoe, ENTROPY.promise(TABLE, shoe).unwrap().1);
            }
        }
        let head = Head { seq, hash: Hex([0; 32]), signature: Hex([0; 64]) };
        let outcome = replay.take(&head, &entry, &mut Effects::default(), &mut totals);
        outcome.map_err(|finding| finding.message)?;
    }
    Ok(totals)
}

#[test]
fn an_honest_history_passes() {
    let totals = replay(History::honest().entries, Seeds::Public).unwrap();
    assert_eq!((totals.rounds, totals.early_shuffles), (32, 1));
}

#[test]
fn a_checkpoint_keeps_who_is_away_who_queues_and_who_has_changed_a_bet() {
    let mut history = History::opened();
    for (player, seat) in (2..=4).zip(Seat::ALL) {
        history.order_of(player, PlayerOrder::Sit { seat, buy_in: Money::units(100) });
    }
    let bet = PlayerOrder::betting(Seat::FIRST, Wager::ante(Money::units(10)));
    history.order(bet.clone());
    history.now = history.table.next_deadline().unwrap();
    history.take(Input::Tick);
    history.finish_round(0);
    history.order_of(3, PlayerOrder::Back { seat: None });
    history.order_of(5, PlayerOrder::Queue {});
    history.order(PlayerOrder::Deal { seat: None });
    while history.table.checkpoint() == 1 {
        history.order(bet.clone());
    }
    let entries: Vec<Entry<TableEvent>> = serde_json::from_value(json!(history.entries)).unwrap();
    let seeds = (1..=2).map(|shoe| (shoe, ENTROPY.promise(TABLE, shoe).unwrap().1)).collect();
    let (start, latest) = (history.table.checkpoint(), &entries[entries.len() - 1..]);
    let view = HouseTable::restored(TABLE, start, latest, &seeds, history.now).unwrap().view();
    assert!(view.seats[2].away && !view.seats[0].ready && view.queue.len() == 1);
    assert_eq!((view.seats, view.queue), (history.table.view().seats, history.table.view().queue));
    replay(history.entries, Seeds::Public).unwrap();
}

#[test]
fn a_changed_event_is_caught_for_what_it_is() {
    let history = History::honest();
    let other_hash = json!("00".repeat(32));
    for (like, field, forged, words) in [
        (json!({"type": "card_dealt"}), "/hand", json!(1), "the shoe and the rules give"),
        (json!({"type": "settled", "outcome": "won"}), "/paid", json!("19.99"), "rules give"),
        (json!({"type": "left"}), "/chips", json!("1.00"), "rules give"),
        (json!({"type": "bet_placed"}), "/wager/ante", json!("1.00"), "the rules forbid"),
        (
            json!({"type": "shoe_committed"}),
            "/commitment",
            other_hash.clone(),
            "not the one promised",
        ),
        (json!({"type": "shoe_committed"}), "/shoe", json!(2), "out of turn"),
        (json!({"type": "shoe_committed"}), "/predictable", json!(false), "other seeds than"),
        (json!({"type": "seed_given"}), "/shoe", json!(2), "not on promise"),
        (json!({"type": "seed_given"}), "/player", json!(3), "speaks for player 3"),
        (
            json!({"type": "shoe_shuffled"}),
            "/seeds",
            json!([{"player": 2, "seed": "x"}]),
            "other seeds than",
        ),
        (json!({"type": "shoe_retired"}), "/seed", other_hash, "not the one promised"),
        (
            json!({"type": "shoe_retired", "why": "ordered"}),
            "/why",
            json!("spent"),
            "retired early",
        ),
        (
            json!({"type": "shoe_retired", "why": "spent"}),
            "/why",
            json!("ordered"),
            "retired early",
        ),
        (json!({"type": "shuffle_ordered"}), "/reason", json!(" "), "no reason"),
        (json!({"type": "leaving"}), "/why", json!("asked"), "does not hold"),
        (json!({"type": "checkpoint"}), "/seats/0/chips", json!("5.00"), "checkpoint"),
        (json!({"type": "checkpoint"}), "/rules/natural", json!("6:5"), "checkpoint"),
    ] {
        let fault = history.fault(Seeds::Public, like.clone(), |entry, place| {
            *entry["events"][place].pointer_mut(field).unwrap() = forged;
        });
        assert!(fault.contains(words), "{like} {field}: {fault}");
    }
}

#[test]
fn a_checkpoint_cannot_bar_a_player_who_was_never_removed() {
    let like = json!({"type": "checkpoint"});
    let fault = History::honest().fault(Seeds::Public, like, |entry, place| {
        entry["events"][place]["barred"] = json!([{"player": 3, "until": 3_600_000}]);
    });
    assert!(fault.contains("checkpoint"), "{fault}");
}

#[test]
fn a_dropped_event_is_caught_for_what_it_is() {
    let history = History::honest();
    for (like, words) in [
        (json!({"type": "shoe_committed", "shoe": 2}), "not promised ahead"),
        (json!({"type": "shoe_shuffled"}), "promised twice"),
        (json!({"type": "shoe_retired", "why": "spent"}), "due to be retired"),
        (json!({"type": "shoe_retired", "why": "void"}), "due to be retired"),
        (json!({"type": "void_ordered"}), "without the pit boss's order"),
        (json!({"type": "timed_out"}), "speaks for player 2"),
        (json!({"type": "ready"}), "before its players are ready"),
        (json!({"type": "settled"}), "rules give"),
        (json!({"type": "seat_taken"}), "nobody took it"),
        (json!({"type": "leaving"}), "no reason given"),
        (json!({"type": "left"}), "a seat held"),
    ] {
        let fault = history.fault(Seeds::Public, like.clone(), |entry, place| {
            entry["events"].as_array_mut().unwrap().remove(place);
        });
        assert!(fault.contains(words), "{like}: {fault}");
    }
}

#[test]
fn nobody_acts_for_another_or_before_their_time() {
    let history = History::honest();
    for (kind, field, forged, words) in [
        ("bet_placed", "by", json!({"player": 3}), "someone other than player 2"),
        ("acted", "by", json!("pit"), "someone other than player 2"),
        ("seat_taken", "by", json!("house"), "someone other than player 2"),
        ("shuffle_ordered", "by", json!({"player": 2}), "only the pit boss or a room may"),
        ("timed_out", "at", json!(8_999), "before its time is up"),
    ] {
        let like = json!({"type": kind});
        let fault = history.fault(Seeds::Public, like, |entry, _| entry[field] = forged);
        assert!(fault.contains(words), "{kind}: {fault}");
    }
}

#[test]
fn a_changed_card_is_put_right_only_once_its_seed_is_public() {
    let history = History::honest();
    for (seeds, tells) in [(Seeds::Public, true), (Seeds::Secret, false)] {
        let mut dealt = String::new();
        let fault = history.fault(seeds, json!({"type": "card_dealt"}), |entry, place| {
            let card = &mut entry["events"][place]["card"];
            dealt = card.as_str().unwrap().to_owned();
            *card = json!(if dealt == "AS" { "KS" } else { "AS" });
        });
        assert_eq!(fault.contains(&dealt), tells, "{fault}");
    }
}

/// The record of an engine that paid 3:2 for a natural where the rules said 6:5.
fn overpaid_history() -> Vec<Value> {
    serde_json::from_str(&json!(History::honest().entries).to_string().replace("3:2", "6:5"))
        .unwrap()
}

#[test]
fn rounds_from_before_a_fix_to_the_engine_pass_and_are_counted() {
    let after_the_fix = |entries| replay_with_engine(entries, Seeds::Public, FORMAT + 1).unwrap();
    let naturals = json!(overpaid_history()).to_string().matches(r#""reason":"natural""#).count();
    let totals = after_the_fix(overpaid_history());
    assert!(naturals > 0);
    assert_eq!((totals.rounds, totals.older_engine_commands), (32, naturals as u64));
    assert_eq!(after_the_fix(History::honest().entries).older_engine_commands, 0);

    let since_the_fix = replay_with_engine(overpaid_history(), Seeds::Public, FORMAT);
    assert!(since_the_fix.unwrap_err().contains("the shoe and the rules give"));
}

#[test]
fn rounds_from_before_a_fix_are_still_held_to_the_shoe_and_the_chips() {
    for (kind, field, forged, words) in [
        ("card_dealt", "card", json!("AS"), "the shoe does not give"),
        ("settled", "stake", json!("5.00"), "do not add up"),
        ("settled", "type", json!("peeked"), "do not add up"),
        ("left", "chips", json!("9999.00"), "do not add up"),
    ] {
        let mut entries = overpaid_history();
        let mut events = entries.iter_mut().flat_map(|it| it["events"].as_array_mut().unwrap());
        let event = events.find(|event| event["type"] == kind).unwrap();
        // Only a `peeked` reads `natural`. It stands in for a settlement that never came.
        (event[field], event["natural"]) = (forged, json!(false));
        let fault = replay_with_engine(entries, Seeds::Public, FORMAT + 1).unwrap_err();
        assert!(fault.contains(words), "{kind} {field}: {fault}");
    }
}

#[test]
fn a_house_cannot_go_back_to_an_older_format() {
    let like = json!({"type": "settled"});
    let fault = History::honest().fault(Seeds::Public, like, |entry, _| entry["format"] = json!(1));
    assert!(fault.contains("format is older"), "{fault}");
}
