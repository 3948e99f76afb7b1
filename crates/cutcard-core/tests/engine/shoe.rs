//! The shoe and its shuffle.

use cutcard_core::*;
use rand_chacha::ChaCha20Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use serde_json::json;

use crate::{cards, rules};

fn draw(shoe: &mut Shoe, count: usize) -> Vec<Card> {
    (0..count).map(|_| shoe.draw().unwrap()).collect()
}

/// These were worked out by a separate ChaCha20 and Fisher–Yates. They must never change.
#[test]
fn a_seed_gives_the_same_shoe_in_every_release() {
    for (seed, decks, first) in [
        (0, 1, "6D JC 5C QC 8S 2D KD 7D KC 8H QH 4S 5H"),
        (2121, 6, "6S 2S JC KC 4S TS AC 4C 5C 3D JC QD 2S"),
    ] {
        let mut shoe = Shoe::new(&rules(json!({"decks": decks})), ShuffleKey::from(seed));
        assert_eq!(draw(&mut shoe, 13), cards(first));
    }
}

/// How many standard deviations the table of each card's places lies from a fair one's.
fn bias(mut shuffled: impl FnMut() -> Vec<Card>) -> f64 {
    const SHUFFLES: usize = 20_000;
    let mut times = [[0.0_f64; 52]; 52];
    for _ in 0..SHUFFLES {
        for (place, card) in shuffled().into_iter().enumerate() {
            times[card.suit as usize * 13 + card.rank as usize - 1][place] += 1.0;
        }
    }
    let (fair, freedom) = (SHUFFLES as f64 / 52.0, 51.0 * 51.0_f64);
    // Rows and columns both have fixed sums, which is the 51/52.
    let chi_squared =
        times.as_flattened().iter().map(|seen| (seen - fair).powi(2) / fair).sum::<f64>() * 51.0
            / 52.0;
    (chi_squared - freedom) / (2.0 * freedom).sqrt()
}

#[test]
fn every_card_is_as_likely_in_every_place() {
    let (one_deck, mut seeds) = (rules(json!({"decks": 1, "burn": 0})), 0_u64..);
    let deviations = bias(|| draw(&mut Shoe::new(&one_deck, seeds.next().unwrap().into()), 52));
    assert!(deviations.abs() < 4.0, "{deviations}");
}

#[test]
fn the_same_test_catches_the_two_classic_biased_shuffles() {
    let swap_with_any = |_| 52;
    let never_stay = |last| last;
    for bound in [swap_with_any, never_stay] as [fn(usize) -> usize; 2] {
        let mut random = ChaCha20Rng::seed_from_u64(1);
        let deviations = bias(|| {
            let mut deck: Vec<Card> = Deck::STANDARD.cards().collect();
            (1..52)
                .rev()
                .for_each(|last| deck.swap(last, random.next_u32() as usize % bound(last)));
            deck
        });
        assert!(deviations > 40.0, "{deviations}");
    }
}

#[test]
fn the_cut_card_counts_the_burn_and_is_not_lost_to_rounding() {
    for (keys, rounds_may_start) in [
        (json!({"decks": 5, "penetration": 0.35, "burn": 3}), 88),
        (json!({"decks": 1, "penetration": 0.66, "burn": 0}), 34),
        (json!({"shuffle": "continuous", "burn": 5}), 1),
    ] {
        let mut shoe = Shoe::new(&rules(keys), ShuffleKey::from(1));
        draw(&mut shoe, rounds_may_start - 1);
        assert!(!shoe.needs_shuffle());
        draw(&mut shoe, 1);
        assert!(shoe.needs_shuffle());
    }
}

#[test]
fn a_dry_shoe_is_refilled_from_earlier_rounds_alone() {
    let mut shoe =
        Shoe::new(&rules(json!({"decks": 1, "burn": 2, "penetration": 0.95})), ShuffleKey::from(1));
    let (mut discards, _in_play) = (draw(&mut shoe, 30), draw(&mut shoe, 20));
    assert_eq!((shoe.draw(), shoe.shuffle_discards(20), shoe.needs_shuffle()), (None, 30, true));
    let mut refill = draw(&mut shoe, 30);
    assert_ne!(refill, discards);
    refill.sort();
    discards.sort();
    assert_eq!((refill, shoe.shuffle_discards(50)), (discards, 0));
    shoe.shuffle();
    assert_eq!((shoe.needs_shuffle(), shoe.dealt(), shoe.remaining()), (false, 2, 50));
}

#[test]
fn a_source_that_keeps_no_discards_voids_the_round_that_outlasts_it() {
    struct Empty;
    impl CardSource for Empty {
        fn draw(&mut self) -> Option<Card> {
            None
        }
    }
    let (mut table, mut events) = (Table::new(Rules::default()), Vec::new());
    let (seat, chips) = (Seat::FIRST, Money::units(10));
    for command in [
        Command::Sit { seat, chips },
        Command::Bet { seat, wager: Wager::ante(chips) },
        Command::Deal,
    ] {
        table.execute(command, &mut Dealer::new(Empty), &mut events).unwrap();
    }
    assert!(events.contains(&Event::RoundVoided));
    assert!(!events.iter().any(|event| matches!(event, Event::DiscardsShuffled { .. })));
    assert_eq!(table.spot(seat).map(Spot::chips), Some(chips));
}

#[test]
fn a_stacked_shoe_deals_what_was_asked_and_is_still_a_deck() {
    let mut shoe = Shoe::new(&rules(json!({"decks": 1, "burn": 10})), ShuffleKey::from(1));
    let eight = cards("8S")[0];
    assert_eq!(shoe.stack(&[Some(eight); 5]), Err(eight));
    shoe.stack(&[Some(eight), None, Some(eight), Some(eight), Some(eight)]).unwrap();
    let mut dealt = draw(&mut shoe, 42);
    assert_eq!((dealt[0], [2, 3, 4].map(|place| dealt[place].rank)), (eight, [Rank::Eight; 3]));
    dealt.sort();
    dealt.dedup();
    assert_eq!(dealt.len(), 42);
}

#[test]
fn a_game_shuffles_after_the_cut_card_a_void_and_a_change_of_rules() {
    let mut game = Game::new(rules(json!({"decks": 1, "penetration": 0.5})), ShuffleKey::from(3));
    let (seat, wager) = (Seat::FIRST, Wager::ante(Money::units(10)));
    game.execute(Command::Sit { seat, chips: Money::units(1000) }).unwrap();
    let deal = |game: &mut Game| {
        game.execute(Command::Bet { seat, wager }).unwrap();
        game.execute(Command::Deal).unwrap();
    };
    let mut depths = Vec::new();
    for _ in 0..20 {
        deal(&mut game);
        while let Some(question) = game.table().question(seat) {
            assert!(game.shoe().dealt() >= 5, "no shuffle comes in mid-round");
            game.execute(Command::Act { seat, action: question.default_action() }).unwrap();
        }
        depths.push(game.shoe().dealt());
    }
    assert!(
        depths.iter().all(|&depth| depth < 26)
            && depths.contains(&1)
            && depths.iter().any(|&depth| depth > 18)
    );
    while !game.table().phase().in_round() {
        deal(&mut game);
    }
    game.execute(Command::Void).unwrap();
    assert_eq!(game.shoe().dealt(), 1);
    game.execute(Command::ChangeRules(rules(json!({"decks": 2})))).unwrap();
    assert_eq!(game.shoe().remaining(), 103);
}

#[test]
fn debug_output_gives_no_card_away() {
    let key = ShuffleKey::from(1);
    let shoe = Shoe::new(&Rules::default(), key);
    assert_eq!(
        format!("{key:?} {shoe:?} {:?}", Dealer::new(shoe.clone())),
        "ShuffleKey(..) Shoe { dealt: 1, .. } Dealer { .. }"
    );
}
