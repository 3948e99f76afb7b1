//! Spanish 21, Free Bet, Charlie and their mixes, held to the real engine on small shoes.

use std::hash::{DefaultHasher, Hash, Hasher};

use cutcard_core::{Command, Move, Rules, Table};
use cutcard_exact::{HandState, Play, Splits};
use cutcard_strategy::{Cell, Chart, Entry, Reach, Row, Section};
use serde_json::{Value, json};

use crate::every_order::{Round, act};
use crate::players::{as_unsplit, by_chart};
use crate::proof::{ROUNDING, analyser, check_best_play, checked_edge, played};
use crate::support::{assert_near, card, cards, rules};

/// Hands that double on 9 to 11 and again, and a dealer who makes 22 and naturals.
const DOUBLES: &str = "A 3 3 5 6 6 T T T T T T T T T T T";
/// Pairs that resplit, and then double for free or for a stake.
const PAIRS: &str = "8 8 8 8 8 2 A T T T T T T T T T T";
/// Hands of up to ten cards, and 21s of five, six and seven.
const LONG: &str = "2 2 2 2 2 2 2 2 2 3 3 3 T T T T T T";
/// 6-7-8s and 7-7-7s of mixed suits, of hearts and of spades.
const SUITS: &str = "6S 6H 7S 7S 7H 8S 8H 8D T T T T T T T";
const SEVENS: &str = "7S 7S 7S 7H 7H 7H 7D 6S 8S T T T T T T T T";

/// Some rules, a change that must tell on a shoe, and the shoe.
fn cases() -> Vec<(Value, Value, &'static str)> {
    let wins = |hands: u8| json!({"player_21_wins": true, "max_hands": hands});
    let (bonus, free) = (json!({"bonus_21": true}), json!({"free_splits": true}));
    let european = json!({"hole_card": "none"});
    let mut cases = vec![
        (json!({}), json!({"player_21_wins": true}), DOUBLES),
        (european.clone(), json!({"player_21_wins": true}), DOUBLES),
        (wins(1), bonus.clone(), LONG),
        (wins(2), bonus.clone(), SUITS),
        (wins(4), bonus.clone(), SEVENS),
        (json!({"player_21_wins": true, "max_hands": 3, "free_splits": true}), bonus, SEVENS),
        (
            json!({"player_21_wins": true, "bonus_21": true, "max_hands": 1}),
            json!({"charlie": 6}),
            LONG,
        ),
        (
            json!({"max_hands": 2, "double_any_cards": true}),
            json!({"charlie": 5}),
            "A A 2 2 2 T T T T T T T T T",
        ),
        (json!({}), json!({"max_doubles": 2}), DOUBLES),
        (json!({"max_doubles": 2, "max_hands": 1}), json!({"max_doubles": 3}), LONG),
        (json!({"double": "9-11", "surrender": "none"}), json!({"double_rescue": true}), DOUBLES),
        (european.clone(), json!({"double_rescue": true, "max_doubles": 2}), PAIRS),
        (json!({"soft17": "hit"}), json!({"dealer_22": "push"}), DOUBLES),
        (
            json!({"hole_card": "none", "dealer_natural_takes": "original"}),
            json!({"dealer_22": "push"}),
            PAIRS,
        ),
        (json!({"double": "10-11"}), json!({"free_doubles": true}), DOUBLES),
        (json!({"das": false}), free.clone(), PAIRS),
        (
            json!({"free_doubles": true, "dealer_22": "push", "hole_card": "peek-ace"}),
            free.clone(),
            PAIRS,
        ),
        (json!({"resplit_aces": true, "split": "value"}), free, "A A A A A 9 T T T T T T T T T T"),
    ];
    let twos = "2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 T T";
    cases.extend((5..=10).map(|cards| (json!({"max_hands": 1}), json!({"charlie": cards}), twos)));
    cases
}

pub(crate) fn has_a_case(key: &str) -> bool {
    cases().iter().any(|(_, change, _)| change.get(key).is_some())
}

/// A chart of no merit that uses all that a chart can say. It splits most pairs, and draws to most
/// low totals.
fn odd_chart(seed: u64) -> Chart {
    use Cell::*;
    let entry = |section: Section, row: Row, upcard: u8| {
        let mut hasher = DefaultHasher::new();
        (seed, section, row, upcard).hash(&mut hasher);
        let dice = hasher.finish().to_le_bytes().map(usize::from);
        let cells: &[Cell] = match (section, row) {
            (Section::Doubled, _) => return Section::DOUBLED_CELLS[dice[0] % 4].into(),
            (_, Row::Pair(_)) => &[Split, Split, Split, SurrenderElseSplit, Stand, DoubleElseHit],
            (_, Row::Hard(..=11)) => &[Hit, DoubleElseHit],
            _ => &[Hit, Stand, Stand, DoubleElseStand, SurrenderElseStand],
        };
        let (hit_from, hit_for) =
            (Entry::CARDS.clone().nth(dice[1] % 9), Reach::ALL.get(dice[2] % 4).copied());
        let double_from = Entry::CARDS.clone().nth(dice[3] % 20);
        Entry { cell: cells[dice[0] % cells.len()], hit_from, hit_for, double_from }
    };
    Section::ALL.into_iter().fold(Chart::from_fn(|_, _| Hit), |chart, section| {
        chart.with_section(section, |row, upcard| entry(section, row, upcard))
    })
}

fn changed(base: &Value, change: &Value) -> Rules {
    rules(base.clone()).with(change.as_object().unwrap()).unwrap()
}

#[test]
fn the_best_play_is_the_average_of_every_order() {
    for (base, change, shoe) in cases() {
        let (changed, shoe) = (changed(&base, &change), cards(shoe));
        let edge = check_best_play(&changed, &shoe, Splits::Own).unwrap();
        let before = analyser(&rules(base), &shoe).edge(Play::CompositionDependent).unwrap();
        assert!((edge - before).abs() > 1e-9, "{change} changes nothing in {shoe:?}");
    }
}

#[test]
fn the_published_convention_is_the_average_of_every_order() {
    for (base, change, shoe) in cases().into_iter().filter(|case| [PAIRS, SUITS].contains(&case.2))
    {
        check_best_play(&changed(&base, &change), &cards(shoe), Splits::Cdz).unwrap();
    }
}

#[test]
fn any_chart_is_the_average_of_every_order() {
    for ((base, change, shoe), seed) in cases().into_iter().zip(0..) {
        checked_edge(&changed(&base, &change), &cards(shoe), &odd_chart(seed)).unwrap();
    }
}

#[test]
fn a_chart_that_resplits_by_suit_or_by_stake_is_the_average_of_every_order() {
    let rules = rules(json!({"player_21_wins": true, "bonus_21": true, "free_splits": true}));
    let unless = |reach| Entry { hit_for: Some(reach), ..Cell::Split.into() };
    let sevens =
        [[unless(Reach::Suited), unless(Reach::Spades)], [Cell::Split.into(), Cell::Stand.into()]];
    for entries in sevens {
        let mut chart = Chart::from_fn(|_, _| Cell::Stand);
        for (section, entry) in [Section::Main, Section::Free].into_iter().zip(entries) {
            (1..=10).for_each(|upcard| chart.set_entry(section, Row::Pair(7), upcard, entry));
        }
        let shoe = cards("7S 7S 7S 7H 7H 7H 7D 7C T T T T T T T T");
        checked_edge(&rules, &shoe, &chart).unwrap();
    }
}

#[test]
fn the_variance_is_exact_without_splits() {
    for ((base, change, shoe), seed) in cases().into_iter().zip(0..) {
        let rules = changed(&base, &change).with([("max_hands", &json!(1))]).unwrap();
        let (shoe, chart) = (cards(shoe), odd_chart(seed));
        let sums = played(&rules, &shoe, &by_chart(&chart));
        let variance = analyser(&rules, &shoe).variance(Play::Chart(&chart)).unwrap();
        assert_near(variance, sums.square - sums.gain.powi(2), ROUNDING, &rules);
    }
}

#[test]
fn the_variance_is_close_with_free_splits() {
    let rules = rules(json!({"free_splits": true, "free_doubles": true, "dealer_22": "push"}));
    let shoe = cards(&"9 9 T T T T T T A ".repeat(40));
    let analyser = analyser(&rules, &shoe);
    let sums = played(&rules, &shoe, &by_chart(&analyser.basic_strategy().unwrap()));
    let variance = analyser.variance(Play::Basic).unwrap();
    assert_near(variance, sums.square - sums.gain.powi(2), 0.01, &rules);
}

#[test]
fn a_doubled_hand_has_the_engines_moves_and_their_values() {
    let (unseen, hand) = (cards("A A 2 4 8 9 T T T T T"), cards("5 3 4"));
    for (doubles, rescue) in [(1, true), (2, false), (3, true)] {
        let rules = json!({"hole_card": "none", "max_doubles": doubles, "double_rescue": rescue});
        let rules = crate::support::rules(rules);
        let round = Round::new(&rules).after(&Command::Deal, &cards("5 T 3")).unwrap();
        let round = round.after(&act(Move::Double), &[card("4")]).unwrap();
        let state = HandState { doubles: 1, ..HandState::default() };
        let values = analyser(&rules, &unseen).live_hand(&hand, card("T"), state).unwrap();
        let legal = [Move::Hit, Move::Double, Move::Surrender].map(|it| values.of(it).is_some());
        assert_eq!(legal, [false, doubles > 1, rescue]);

        let whole = analyser(&rules, &[&unseen[..], &hand, &[card("T")]].concat());
        for &(play, ev) in &values.ev {
            let sums = round.every_order(act(play), &[], &unseen, &as_unsplit(&whole));
            assert_near(ev, sums.gain, ROUNDING, format_args!("{play}, {rules}"));
        }
    }
}

#[test]
fn a_free_hand_has_the_values_that_it_averages_on_the_engine() {
    let unseen = cards("A 2 4 8 9 T T T T T T T");
    let rules =
        json!({"hole_card": "none", "free_splits": true, "free_doubles": true, "max_hands": 2});
    let rules = crate::support::rules(rules);
    for second in ["3", "7"].map(card) {
        // The first hand busts and loses the ante, which leaves the free one to be valued.
        let round = Round::new(&rules).after(&Command::Deal, &cards("8 T 8")).unwrap();
        let round = round.after(&act(Move::Split), &[card("5")]).unwrap();
        let round = round.after(&act(Move::Hit), &[card("T"), second]).unwrap();
        let state = HandState { hands: 2, doubles: 0, free: true };
        let values = |cards: &[_]| {
            let left = analyser(&rules, &unseen).shoe().without(&cards[2..]).unwrap();
            analyser(&rules, &[]).with_shoe(left).live_hand(cards, card("T"), state).unwrap()
        };
        let best = |table: &Table| Some(values(crate::players::asked(table)?.cards.cards()).best);
        for (play, ev) in values(&[card("8"), second]).ev {
            let sums = round.every_order(act(play), &[], &unseen, &best);
            assert_near(ev, sums.gain + 1.0, ROUNDING, format_args!("{play} on 8 {second}"));
        }
    }
}
