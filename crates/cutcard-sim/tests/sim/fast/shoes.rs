//! The shoes are complete, uniform, uncorrelated and repeatable.

use cutcard_core::{Card, Rules};
use cutcard_sim::fast::{Engine, Shoes};
use serde_json::json;

use crate::support::{player, rules};

#[test]
fn every_shoe_has_each_card_once_for_each_deck() {
    let rules = Rules::default();
    let mut new_decks: Vec<Card> =
        cutcard_core::Deck::STANDARD.cards().cycle().take(rules.cards()).collect();
    new_decks.sort();
    let shoes = Shoes::new(&rules, 1, 0);
    for shoe in [0, 1, 255, 256, Shoes::in_block(&rules) - 1] {
        let mut cards = shoes.cards(shoe);
        cards.sort();
        assert_eq!(cards, new_decks);
    }
}

#[test]
fn a_seed_and_a_block_give_the_same_shoes_in_every_release() {
    let top = |seed, block, shoe| {
        format!("{:?}", &Shoes::new(&Rules::default(), seed, block).cards(shoe)[..6])
    };
    assert_eq!(
        [top(1, 0, 0), top(1, 0, 300), top(1, 1, 0), top(2, 0, 0)],
        [
            "[9D, JS, 6S, JD, 2S, 5H]",
            "[3S, 9H, TH, 2C, AH, AC]",
            "[JC, 2S, TS, QS, 9H, 4H]",
            "[QC, 6D, 5H, 8H, 9S, 8S]"
        ]
    );
}

#[test]
fn each_card_is_as_likely_at_each_place() {
    let (rules, deck): (_, Vec<Card>) =
        (rules(json!({ "decks": 1 })), cutcard_core::Deck::STANDARD.cards().collect());
    let (shoes, dealt) = (Shoes::new(&rules, 1, 0), 20_800);
    let mut seen = [[0_u32; 52]; 52];
    for shoe in 0..dealt {
        for (place, card) in shoes.cards(shoe).into_iter().enumerate() {
            seen[place][deck.iter().position(|&other| other == card).unwrap()] += 1;
        }
    }
    let expected = f64::from(dealt) / 52.0;
    let chi_squared: f64 =
        seen.as_flattened().iter().map(|&n| (f64::from(n) - expected).powi(2) / expected).sum();
    // Its mean is 52 × 51, and four standard deviations are about 420.
    assert!((chi_squared - 2652.0).abs() < 420.0, "{chi_squared}");
}

/// If shoes that share a stack or an order were alike, the total of many would vary more than the
/// sum of their variances: 16 times as much for the stacks here, were they the same.
#[test]
fn shoes_that_share_a_stack_or_an_order_are_uncorrelated() {
    let rules = rules(json!({ "decks": 1, "shuffle": "continuous" }));
    let engine = Engine::new(&rules, &[player("")]).unwrap();
    let blocks = 1_000;
    let tallies: Vec<_> = (0..blocks)
        .map(|block| engine.play(&Shoes::new(&rules, 1, block), 0..4096).players[0][0])
        .collect();
    let mean = tallies.iter().map(|tally| tally.sum as f64).sum::<f64>() / blocks as f64;
    let between: f64 = tallies.iter().map(|tally| (tally.sum as f64 - mean).powi(2)).sum();
    let within: f64 = tallies.iter().map(|tally| tally.squares as f64).sum();
    // The ratio's standard deviation is √(2 / 1000), about 0.045.
    assert!((between / within - 1.0).abs() < 0.18, "{}", between / within);
}
