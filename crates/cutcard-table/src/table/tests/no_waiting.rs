//! Early moves, players who are away, the queue and reactions.

use super::*;
use crate::record::Reaction;
use crate::table::{PlayerCommand, PlayerOrder};

impl Bench {
    fn try_order(&mut self, player: i64, order: PlayerOrder) -> Result<(), &'static str> {
        let who = Occupant { player: PlayerId(player), name: "Guest".to_owned(), bot: None };
        let command = PlayerCommand { id: "any".to_owned(), order };
        self.take(Input::Player(who, command)).map_err(|refusal| refusal.code())
    }

    fn deal_two(&mut self, hands: [&str; 2], upcard: &str) {
        self.deal_to_two(50, hands, upcard, "2C 2D");
    }

    fn decide(&mut self, cards: &str, action: Value) -> Result<(), &'static str> {
        let cards = Vec::from_iter(cards.split(' '));
        let command = json!({"type": "decide", "round": 1, "cards": cards, "action": action});
        self.try_say(2, command).map_err(|refusal| refusal.code())
    }

    fn asked(&self) -> Vec<u8> {
        self.view().prompts.iter().map(|prompt| prompt.seat.into()).collect()
    }

    fn second_hand(&self) -> usize {
        self.view().seats[1].hands[0].cards.len()
    }
}

#[test]
fn an_early_move_is_played_once_at_its_turn() {
    let mut bench = Bench::new(json!({}), 2);
    bench.deal_two(["TS TD", "5S 4D"], "TH");
    bench.decide("5S 4D", json!("stand")).unwrap();
    bench.decide("5S 4D", json!("hit")).unwrap();
    bench.wait(1);
    assert_eq!((bench.asked(), bench.second_hand()), (vec![1], 2));
    bench.stand();
    bench.wait(0);
    assert_eq!((bench.asked(), bench.second_hand()), (vec![2], 3));
}

#[test]
fn an_early_move_is_for_the_hand_that_was_seen_and_can_be_taken_back() {
    let mut bench = Bench::new(json!({}), 2);
    bench.deal_two(["TS TD", "5S 4D"], "TH");
    assert_eq!(bench.decide("5S 5D", json!("hit")), Err("stale"));
    assert_eq!(bench.decide("5S 4D", json!("split")), Err("illegal_action"));
    bench.decide("5S 4D", json!("hit")).unwrap();
    bench.decide("5S 4D", Value::Null).unwrap();
    bench.stand();
    bench.wait(0);
    assert_eq!((bench.asked(), bench.second_hand()), (vec![2], 2));
    // One that comes just after its turn has is played, and a second is late.
    bench.decide("5S 4D", json!("hit")).unwrap();
    bench.wait(0);
    assert_eq!((bench.second_hand(), bench.decide("5S 4D", json!("hit"))), (3, Err("stale")));
}

#[test]
fn an_early_move_dies_with_its_round() {
    let mut bench = Bench::new(json!({}), 2);
    bench.deal_two(["TS TD", "5S 4D"], "TH");
    bench.decide("5S 4D", json!("hit")).unwrap();
    bench.order(PitOrder::Void { reason: because() });
    bench.deal_two(["TS TD", "5S 4D"], "TH");
    bench.stand();
    bench.wait(0);
    assert_eq!((bench.asked(), bench.second_hand()), (vec![2], 2));
}

#[test]
fn an_early_double_that_insurance_has_left_short_is_asked_again() {
    let mut bench = Bench::new(json!({}), 2);
    bench.deal_two(["TS TD", "6S 5D"], "AH");
    bench.decide("6S 5D", json!("double")).unwrap();
    for (player, kind) in [(1, "decline"), (2, "insure")] {
        bench.say(player, json!({"type": kind, "turn": bench.view().prompts[0].turn}));
    }
    bench.stand();
    bench.wait(0);
    assert_eq!((bench.asked(), bench.view().seats[1].sealed), (vec![2], false));
}

#[test]
fn one_who_lets_a_timer_run_out_holds_nobody_up_until_they_act() {
    let mut bench = Bench::new(json!({}), 2);
    bench.deal();
    bench.wait(20);
    assert!(bench.view().seats[1].away);
    bench.stand();
    bench.deal();
    assert_eq!(bench.view().round, 2);
    bench.stand();
    bench.say(2, json!({"type": "back"}));
    bench.deal();
    assert_eq!((bench.view().round, bench.view().seats[1].away), (2, false));
}

#[test]
fn one_who_times_out_of_insurance_is_not_waited_for_again() {
    let mut bench = Bench::new(json!({}), 2);
    bench.deal_two(["TS TD", "6S 5D"], "AH");
    bench.say(1, json!({"type": "decline", "turn": bench.view().prompts[0].turn}));
    bench.wait(30);
    bench.stand();
    assert!(!bench.view().phase.in_round());
}

#[test]
fn one_who_bets_and_forgets_to_say_so_still_plays_the_hand() {
    let mut bench = Bench::new(json!({}), 2);
    bench.bet();
    bench.say(2, json!({"type": "deal"}));
    bench.wait(20);
    assert_eq!((bench.asked(), bench.saw("away")), (vec![1], false));
}

#[test]
fn a_freed_seat_is_held_for_the_queue_in_its_order() {
    let mut bench = Bench::new(json!({}), 7);
    let sit = PlayerOrder::Sit { seat: Seat::FIRST, buy_in: Money::units(100) };
    for player in [8, 9, 8] {
        bench.try_order(player, PlayerOrder::Queue {}).unwrap();
    }
    assert_eq!(bench.try_order(1, PlayerOrder::Queue {}), Err("illegal_action"));
    bench.say(1, json!({"type": "leave"}));
    for player in [1, 9] {
        assert_eq!(bench.try_order(player, sit.clone()), Err("table_full"));
    }
    bench.wait(30);
    assert_eq!(bench.try_order(8, sit.clone()), Err("table_full"));
    bench.try_order(9, sit).unwrap();
    assert_eq!(bench.view().queue, []);
}

#[test]
fn reactions_are_limited_for_each_player() {
    let mut bench = Bench::new(json!({}), 2);
    let mut react =
        |player| bench.try_order(player, PlayerOrder::React { reaction: Reaction::Ha, seat: None });
    let expected = [Ok(()), Ok(()), Ok(()), Err("rate_limited"), Ok(()), Err("forbidden")];
    assert_eq!([1, 1, 1, 1, 2, 3].map(&mut react), expected);
    bench.wait(4);
    bench.say(1, json!({"type": "react", "reaction": "ha"}));
}
