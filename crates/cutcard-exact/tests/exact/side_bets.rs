//! Side bets off part-dealt shoes, against every order of their cards on the real engine.

use cutcard_core::*;
use cutcard_exact::{Composition, SideBetOdds, SideBetStudy, SuitedShoe};
use serde_json::json;

use crate::support::rules;

fn offering(bet: SideBet, decks: u8) -> Rules {
    rules(json!({"decks": decks, bet.key(): bet.usual().unwrap().odds(), "insurance": false}))
}

/// A shoe of just these cards.
fn only(cards: &[Card], rules: &Rules) -> SuitedShoe {
    let mut others = Vec::from_iter(rules.deck().cards().cycle().take(rules.cards()));
    for card in cards {
        others.swap_remove(others.iter().position(|other| other == card).unwrap());
    }
    SuitedShoe::full(rules).without(&others).unwrap()
}

/// The mean gain of a unit on the bet and its mean square, over every way to go on from `dealt`.
fn played(bet: SideBet, rules: &Rules, dealt: &[Card], left: &[Card]) -> [f64; 2] {
    let (mut table, seat) = (Table::new(rules.clone()), Seat::FIRST);
    let mut dealer = Dealer::new(Stacked::from_iter(dealt.iter().copied()));
    let side = SideStakes::new([(bet, Money::units(2))]).unwrap();
    for command in [
        Command::Sit { seat, chips: Money::units(100) },
        Command::Bet { seat, wager: Wager { ante: Money::units(10), side } },
        Command::Deal,
        Command::Act { seat, action: Action::Stand },
    ] {
        // A natural has no turn to stand in.
        let _ = table.execute(command, &mut dealer, &mut Vec::new());
    }
    let mut settled = table.spot(seat).unwrap().settlements().iter();
    let settled = settled.find(|it| it.bet == BetKind::Side(bet)).unwrap();
    if settled.reason != Reason::Void {
        let gain = settled.net().cents() as f64 / 200.0;
        return [gain, gain * gain];
    }
    assert!(!left.is_empty(), "the cards ran out");
    let next = |at| {
        played(
            bet,
            rules,
            &[dealt, &left[at..=at]].concat(),
            &[&left[..at], &left[at + 1..]].concat(),
        )
    };
    let all = Vec::from_iter((0..left.len()).map(next));
    [0, 1].map(|power| all.iter().map(|it| it[power]).sum::<f64>() / left.len() as f64)
}

#[test]
fn every_bet_is_worth_what_the_table_pays_over_every_order_of_a_small_shoe() {
    let cards = Card::parse_many("QH QH KH AS 7S 7S 6S 8S").unwrap();
    for bet in SideBet::built_in() {
        let rules = offering(bet, 2);
        let odds = SideBetOdds::of(&rules.side_bets[&bet], &rules, &only(&cards, &rules)).unwrap();
        let [mean, square] = played(bet, &rules, &[], &cards);
        assert!(odds.hit_rate > 0.0 && (odds.ev - mean).abs() < 1e-9, "{bet}: {odds:?}, {mean}");
        assert!((odds.variance - (square - mean * mean)).abs() < 1e-7, "{bet}");
    }
}

#[test]
fn counts_by_value_are_worth_the_average_of_the_shoes_that_have_them() {
    for bet in SideBet::built_in() {
        let rules = offering(bet, 2);
        let ev = |shoe| SideBetOdds::of(&rules.side_bets[&bet], &rules, &shoe).unwrap().ev;
        let tens = rules.deck().cards().filter(|card| card.value() == 10);
        let each = tens.map(|card| ev(SuitedShoe::full(&rules).without(&[card]).unwrap()));
        let counts = Composition::from_values([8, 8, 8, 8, 8, 8, 8, 8, 8, 31]).unwrap();
        let by_value = ev(SuitedShoe::with_values(&rules, counts));
        assert!((by_value - each.sum::<f64>() / 16.0).abs() < 1e-12, "{bet}");
    }
}

#[test]
fn the_best_tags_of_level_one_beat_every_other_balanced_count() {
    let bet: SideBet = "lucky_lucky".parse().unwrap();
    let rules = offering(bet, 6);
    let study =
        SideBetStudy::of(&rules.side_bets[&bet], &rules, &SuitedShoe::full(&rules)).unwrap();
    let correlation = |code: i32| {
        let tag = |card: &Card| f64::from(code / 3_i32.pow(u32::from(card.value()) - 1) % 3 - 1);
        let sum = |of: fn(f64, f64) -> f64| {
            study.removal.iter().map(|(card, &effect)| of(tag(card), effect)).sum::<f64>()
        };
        (sum(|tag, _| tag) == 0.0).then(|| {
            sum(|tag, effect| tag * effect)
                / (sum(|tag, _| tag * tag) * sum(|_, effect| effect * effect)).sqrt()
        })
    };
    let best = (0..3_i32.pow(10)).filter_map(correlation).fold(0.0, f64::max);
    assert!((study.counts[0].correlation - best).abs() < 1e-9, "{:?}, {best}", study.counts);

    let pairs = &rules.side_bets[&"perfect_pairs".parse().unwrap()];
    assert_eq!(SideBetStudy::of(pairs, &rules, &SuitedShoe::full(&rules)).unwrap().counts, []);
}
