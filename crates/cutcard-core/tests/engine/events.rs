//! What an event says of itself.

use cutcard_core::*;
use serde_json::json;

use crate::{cards, rules};

const SEAT: Seat = Seat::ALL[2];

#[test]
fn an_event_names_its_seat_unless_it_is_the_dealer_s() {
    let card = cards("7H")[0];
    let events = [
        Event::CardDealt { seat: SEAT, hand: 0, card },
        Event::BetCleared { seat: SEAT },
        Event::DealerDrew { card },
    ];
    assert_eq!(events.map(|event| event.seat()), [Some(SEAT), Some(SEAT), None]);
}

#[test]
fn a_change_of_rules_can_be_played_again_from_its_event() {
    let rules = rules(json!({"decks": 2}));
    let event = Event::RulesChanged { rules: rules.clone() };
    assert_eq!(event.cause(), Some(Command::ChangeRules(rules)));
}

#[test]
fn even_money_is_taken_and_a_later_hand_is_numbered_from_one() {
    let told =
        |hand, action| Event::Acted { seat: SEAT, hand, action, stake: Money::ZERO }.to_string();
    assert_eq!(told(0, Move::EvenMoney), "Seat 3 takes even money.");
    assert_eq!(told(1, Move::Hit), "Seat 3's hand 2 hits.");
}
