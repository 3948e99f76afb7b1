//! In a large shoe the analyser rules out moves by bounds. That must never rule out the best one.

use cutcard_core::{Card, CardSource, Move, Rank, Rules, Shoe, ShuffleKey, Suit};
use cutcard_exact::{Analyser, HandState, Play};
use serde_json::json;

use crate::support::{assert_near, rules, shoe};

/// Shoes of some hundreds of cards, each with far too many of a few values.
fn lopsided(seed: u64) -> [u16; 10] {
    let (mut deck, mut counts) = (Shoe::new(&Rules::default(), ShuffleKey::from(seed)), [6; 10]);
    for card in std::iter::from_fn(|| deck.draw()).take(3 + seed as usize) {
        counts[usize::from(card.value()) - 1] += 60;
    }
    counts
}

fn card(value: usize) -> Card {
    Card::new(Rank::ALL[value - 1], Suit::Clubs)
}

/// Each value that may come next, with its chance and the cards that it leaves.
fn draws(counts: [u16; 10]) -> impl Iterator<Item = (Card, f64, [u16; 10])> {
    (1..=10).map(move |value| {
        let (mut left, all) = (counts, counts.iter().sum::<u16>());
        left[value - 1] -= 1;
        (card(value), f64::from(counts[value - 1]) / f64::from(all), left)
    })
}

fn games(max_hands: u8) -> impl Iterator<Item = (Rules, u64)> {
    let games = [
        json!({}),
        json!({"das": false, "double_any_cards": true, "hit_split_aces": true}),
        json!({"max_doubles": 2, "double_rescue": true, "player_21_wins": true}),
        json!({"dealer_22": "push", "free_doubles": true, "free_splits": true}),
    ];
    // Without a peek, a hand's values are not conditional on anything.
    let keys = [("hole_card", json!("none")), ("max_hands", json!(max_hands))];
    let games =
        games.map(|game| rules(game).with(keys.iter().map(|(key, it)| (*key, it))).unwrap());
    games.into_iter().cycle().zip(0..8)
}

/// A split hand that is asked about is solved in full, and so is a pair.
#[test]
fn a_split_is_worth_two_hands_that_are_each_solved_in_full() {
    for (rules, seed) in games(2) {
        let analyser = |counts| Analyser::new(&rules).with_shoe(shoe(counts));
        for (value, upcard) in [(2, 2), (3, 10), (4, 1), (8, 4), (1, 7)] {
            let (first, upcard, unseen) = (card(value), card(upcard), lopsided(seed));
            let hand = |free| -> f64 {
                let state = HandState { hands: 2, doubles: 0, free };
                let best = |(second, chance, left)| {
                    let values = analyser(left).live_hand(&[first, second], upcard, state).unwrap();
                    chance * values.of(values.best).unwrap()
                };
                draws(unseen).map(best).sum()
            };
            let split = analyser(unseen).live_hand(&[first; 2], upcard, 1).unwrap().of(Move::Split);
            let what = format_args!("{first} against {upcard}, {unseen:?}, {rules}");
            assert_near(split.unwrap(), hand(false) + hand(rules.free_splits), 1e-12, what);
        }
    }
}

#[test]
fn the_edge_is_the_average_of_the_best_of_all_the_moves() {
    for (rules, seed) in games(4) {
        let (analyser, mut sum) = (Analyser::new(&rules).with_shoe(shoe(lopsided(seed))), 0.0);
        for (upcard, upcard_chance, left) in draws(lopsided(seed)) {
            for (first, first_chance, left) in draws(left) {
                for (second, chance, _) in draws(left).filter(|(second, ..)| *second <= first) {
                    let values = analyser.hand(&[first, second], upcard).unwrap();
                    let orders = if first == second { 1.0 } else { 2.0 };
                    sum += orders
                        * upcard_chance
                        * first_chance
                        * chance
                        * values.of(values.best).unwrap();
                }
            }
        }
        assert_near(analyser.edge(Play::CompositionDependent).unwrap(), sum, 1e-12, &rules);
    }
}
