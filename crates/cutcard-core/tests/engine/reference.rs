//! The reference rounds that end in a settlement, played on the engine alone.

use std::collections::VecDeque;

use cutcard_core::{
    Action, Command, Dealer, Money, Move, Question, Seat, Settlement, SideBet, SideStakes, Stacked,
    Table, Wager,
};
use serde_json::{Value, json};

use crate::{cards, money, rules};

fn amount(value: &Value) -> Option<Money> {
    serde_json::from_value(value.clone()).unwrap()
}

fn play(round: &Value) -> Table {
    let scripts = round["seats"].as_array().unwrap();
    let mut table = Table::new(rules(round["rules"].clone()));
    let mut dealer = Dealer::new(Stacked::from_iter(cards(round["cards"].as_str().unwrap())));
    let mut run =
        |table: &mut Table, command| table.execute(command, &mut dealer, &mut Vec::new()).unwrap();
    let mut actions: Vec<VecDeque<String>> = Vec::new();
    for (seat, script) in Seat::ALL.into_iter().zip(scripts) {
        let stake = |key: String| amount(&script[key]).unwrap_or_default();
        let wager = Wager {
            ante: stake("bet".into()),
            side: SideStakes::new(SideBet::built_in().map(|bet| (bet, stake(bet.to_string()))))
                .unwrap(),
        };
        run(
            &mut table,
            Command::Sit { seat, chips: amount(&script["bankroll"]).unwrap_or(money("1000000")) },
        );
        run(&mut table, Command::Bet { seat, wager });
        actions.push(serde_json::from_value(script["actions"].clone()).unwrap_or_default());
    }
    run(&mut table, Command::Deal);
    while let Some((seat, question)) = { table.questions().next() } {
        let script = &scripts[seat.index()];
        let action = match question {
            Question::EarlySurrender if script["early_surrender"] == true => Action::Surrender,
            Question::EvenMoney if script["even_money"] == true => Action::EvenMoney,
            Question::Insurance if !script["insurance"].is_null() => {
                Action::Insure(amount(&script["insurance"]))
            }
            Question::Play => {
                let words = actions[seat.index()].pop_front().unwrap();
                let (word, stake) = words
                    .split_once(' ')
                    .map_or((&*words, None), |(word, stake)| (word, Some(money(stake))));
                Action::new(serde_json::from_value::<Move>(json!(word)).unwrap(), stake)
            }
            _ => Action::Decline,
        };
        run(&mut table, Command::Act { seat, action });
    }
    table
}

#[test]
fn every_seat_ends_with_its_expected_hands_and_net() {
    let text = ["rounds-named", "rounds-random", "games/rounds"]
        .map(|set| std::fs::read_to_string(format!("../../tests/data/{set}.jsonl")).unwrap())
        .concat();
    let rounds = text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let settled: Vec<Value> = rounds.filter(|round| round["expect"]["error"].is_null()).collect();
    assert!(settled.len() > 2300);
    for round in settled {
        let table = play(&round);
        let seats = table.spots().map(|(_, spot)| {
            let hands: Vec<String> = spot.hands().iter().map(|hand| hand.cards.to_string()).collect();
            json!({"net": spot.settlements().iter().map(Settlement::net).sum::<Money>(), "hands": hands})
        });
        assert_eq!(Value::from_iter(seats), round["expect"]["seats"], "{round}");
        assert!(
            round["expect"]
                .get("dealer")
                .is_none_or(|dealer| *dealer == table.dealer_hand().to_string()),
            "{round}"
        );
    }
}
