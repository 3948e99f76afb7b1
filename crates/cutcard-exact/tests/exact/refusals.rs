//! Shoes and hands that have no answer, and those at the limits that do.

use cutcard_core::{Move, Rank};
use cutcard_exact::{AnalysisError, Composition, Play};
use serde_json::json;

use crate::support::{analyser, card, cards, shoe};

fn tens(count: u16) -> Composition {
    shoe([0, 0, 0, 0, 0, 0, 0, 0, 0, count])
}

#[test]
fn a_shoe_is_refused_exactly_when_a_round_could_empty_it() {
    let edge = |shoe| analyser(json!({})).with_shoe(shoe).edge(Play::CompositionDependent);
    // Four hands and the dealer's take ten tens.
    for count in 0..10 {
        assert_eq!(edge(tens(count)), Err(AnalysisError::ShoeTooSmall), "{count} tens");
    }
    assert!(edge(tens(10)).unwrap().abs() < 1e-15);
    assert_eq!(edge(shoe([4, 4, 4, 0, 0, 0, 0, 0, 0, 0])), Err(AnalysisError::ShoeTooSmall));
}

#[test]
fn lopsided_shoes_have_finite_answers() {
    let analyser = analyser(json!({"resplit_aces": true, "hit_split_aces": true, "soft17": "hit"}));
    let alone =
        (0..10).map(|value| std::array::from_fn(|slot| if slot == value { 200 } else { 0 }));
    for counts in alone.chain([[1, 0, 0, 0, 0, 0, 0, 0, 0, 30], [60, 60, 1, 0, 0, 0, 0, 0, 0, 1]]) {
        let analyser = analyser.clone().with_shoe(shoe(counts));
        let [best, basic] =
            [Play::CompositionDependent, Play::Basic].map(|play| analyser.edge(play));
        assert!(best.unwrap().is_finite() && basic.unwrap().is_finite(), "{counts:?}");
        assert!(analyser.variance(Play::Basic).unwrap().sqrt().is_finite(), "{counts:?}");
    }
}

#[test]
fn a_shoe_past_the_limit_is_refused() {
    assert!(Composition::from_values([2_000; 10]).is_ok());
    assert_eq!(Composition::from_values([2_001; 10]), Err(AnalysisError::ShoeTooLarge));
    let endless = std::iter::repeat(card("A"));
    assert_eq!(Composition::from_cards(endless), Err(AnalysisError::ShoeTooLarge));
}

#[test]
fn a_hand_that_cannot_be_played_is_refused_with_the_reason() {
    let deck = analyser(json!({"decks": 1}));
    let refusal = |hand: &str, up: &str| deck.hand(&cards(hand), card(up)).unwrap_err();
    assert_eq!(refusal("T", "5"), AnalysisError::TooFewCards);
    assert_eq!(refusal("T 6 7", "5"), AnalysisError::Bust);
    assert_eq!(refusal("2 2 2 2", "2"), AnalysisError::NotInShoe(Rank::Two));
    assert_eq!(deck.live_hand(&cards("8 3"), card("5"), 5), Err(AnalysisError::HandsOutOfRange(4)));
    let certain = deck.with_shoe(tens(20)).live_hand(&cards("9 7"), card("A"), 1);
    assert_eq!(certain, Err(AnalysisError::CertainNatural));
}

#[test]
fn hands_without_a_choice_can_only_stand() {
    let analyser = analyser(json!({}));
    let natural = analyser.hand(&cards("A K"), card("T")).unwrap();
    assert!(matches!(natural.ev[..], [(Move::Stand, ev)] if (ev - 1.5).abs() < 1e-12));
    for split in ["A K", "A 5", "A A"] {
        let values = analyser.live_hand(&cards(split), card("6"), 2).unwrap();
        assert!(matches!(values.ev[..], [(Move::Stand, ev)] if ev < 1.0), "{split}");
    }
}

#[test]
fn unlike_tens_split_only_by_value() {
    let splits = |analyser: cutcard_exact::Analyser| {
        analyser.hand(&cards("K Q"), card("6")).unwrap().of(Move::Split).is_some()
    };
    assert!(!splits(analyser(json!({}))));
    assert!(splits(analyser(json!({"split": "value"}))));
    assert!(splits(analyser(json!({})).with_shoe(shoe([4, 4, 4, 4, 4, 4, 4, 4, 4, 16]))));
}
