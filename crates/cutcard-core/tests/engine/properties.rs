//! What holds for any rules and any commands, legal or not.

use std::collections::HashMap;

use cutcard_core::*;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use serde_json::json;

use crate::rules;

const MOVES: [Move; 8] = {
    use Move::*;
    [Split, Double, Insure, Hit, Surrender, EvenMoney, Stand, Decline]
};

/// Any value of every declared rule. Half have one deck, and half are dealt deep, to run shoes dry.
fn any_rules() -> impl Strategy<Value = Rules> {
    let declared = Rules::declared().iter().filter(|rule| rule.bears_on_odds);
    let values = Vec::from_iter(declared.map(|rule| (Just(rule.key), select(rule.samples()))));
    (values, any::<[bool; 3]>()).prop_map(|(values, [one_deck, deep, small_chips])| {
        let mut keys = serde_json::Value::from_iter(values);
        keys["chips"] = if small_chips { json!([1, 5]) } else { json!([2, 5]) };
        if one_deck {
            keys["decks"] = json!(1);
        }
        if deep {
            keys["penetration"] = json!(0.95);
        }
        // Of two rules that clash, the one that is named gives way.
        loop {
            match Rules::default().with(keys.as_object().unwrap()) {
                Ok(rules) => return rules,
                Err(clash) => keys.as_object_mut().unwrap().remove(&clash.faults()[0].key).unwrap(),
            };
        }
    })
}

/// A command, or an answer whose seat is whichever is being asked.
#[derive(Debug, Clone)]
enum Try {
    Command(Command),
    Answer(Action),
}

fn any_try() -> impl Strategy<Value = Try> {
    let seat = || select(&Seat::ALL[..]);
    let amount = |most: i64| prop_oneof![8 => (0..most).prop_map(Money::units), 1 => (-200..most * 100).prop_map(Money::from_cents)];
    let action = || {
        (select(&MOVES[..]), prop::option::weighted(0.2, amount(12)))
            .prop_map(|(chosen, stake)| Action::new(chosen, stake))
    };
    let wager = (amount(40), amount(4), amount(4)).prop_map(|(ante, pairs, three)| Wager {
        ante,
        side: SideStakes::new(SideBet::built_in().zip([pairs, three])).unwrap(),
    });
    let command = prop_oneof![
        10 => (seat(), amount(150)).prop_map(|(seat, chips)| Command::Sit { seat, chips }),
        4 => (seat(), amount(150)).prop_map(|(seat, chips)| Command::AddChips { seat, chips }),
        2 => seat().prop_map(|seat| Command::Leave { seat }),
        60 => (seat(), wager).prop_map(|(seat, wager)| Command::Bet { seat, wager }),
        2 => seat().prop_map(|seat| Command::ClearBet { seat }),
        8 => Just(Command::Deal),
        6 => (seat(), action()).prop_map(|(seat, action)| Command::Act { seat, action }),
        1 => Just(Command::Void),
    ];
    prop_oneof![command.prop_map(Try::Command), action().prop_map(Try::Answer)]
}

/// A game beside an observer who keeps the books and counts the cards.
struct Watched {
    table: Table,
    dealer: Dealer<Shoe>,
    /// The same game, rebuilt from events alone.
    copy: (Table, Dealer<Shoe>),
    /// The same game, rebuilt from the commands that the events imply.
    replayed: (Table, Dealer<Shoe>),
    brought: Money,
    won_by_house: Money,
    in_round: Vec<Card>,
    since_shuffle: Vec<Card>,
    dry_shoes: u32,
}

impl Watched {
    fn new(rules: Rules, seed: u64) -> Watched {
        let (table, dealer) =
            (Table::new(rules.clone()), Dealer::new(Shoe::new(&rules, ShuffleKey::from(seed))));
        let (copy, replayed) = ((table.clone(), dealer.clone()), (table.clone(), dealer.clone()));
        let (brought, won_by_house, in_round, since_shuffle) = Default::default();
        Watched {
            table,
            dealer,
            copy,
            replayed,
            brought,
            won_by_house,
            in_round,
            since_shuffle,
            dry_shoes: 0,
        }
    }

    fn execute(&mut self, command: Command) -> Result<(), Refusal> {
        let (before, dealt, mut events) =
            (self.table.clone(), self.dealer.source().dealt(), Vec::new());
        let outcome = self.table.execute(command, &mut self.dealer, &mut events);
        if outcome.is_err() {
            assert_eq!(
                (&self.table, self.dealer.source().dealt(), events.len()),
                (&before, dealt, 0),
                "a refusal changes nothing"
            );
            return outcome;
        }
        events.iter().for_each(|event| self.watch(event));
        let mut again = Vec::new();
        self.replayed
            .0
            .execute(events[0].cause().unwrap(), &mut self.replayed.1, &mut again)
            .unwrap();
        assert_eq!(again, events, "an event's cause gives the same events");
        assert_eq!(self.copy.0, self.table, "replaying the events gives the same table");
        self.check_books();
        self.check_count();
        assert_eq!(
            self.table.phase().in_round(),
            self.table.questions().next().is_some(),
            "a round waits only for an answer"
        );
        if !self.table.phase().in_round() && self.dealer.source().needs_shuffle() {
            [&mut self.dealer, &mut self.copy.1, &mut self.replayed.1]
                .into_iter()
                .for_each(|dealer| dealer.source_mut().shuffle());
            self.since_shuffle.clear();
        }
        outcome
    }

    fn watch(&mut self, event: &Event) {
        let stored: Event = serde_json::from_str(&serde_json::to_string(event).unwrap()).unwrap();
        self.copy.0.apply(&stored);
        self.copy.1.follow(&stored).unwrap();
        match *event {
            Event::Seated { chips, .. } | Event::ChipsAdded { chips, .. } => self.brought += chips,
            Event::Left { chips, .. } => self.brought -= chips,
            Event::Settled(bet) => self.won_by_house -= bet.net(),
            Event::RoundStarted { .. } => self.in_round.clear(),
            Event::DiscardsShuffled { .. } => {
                (self.since_shuffle, self.dry_shoes) = (self.in_round.clone(), self.dry_shoes + 1)
            }
            _ => {}
        }
        if let Some(card) = event.card_shown() {
            self.in_round.push(card);
            self.since_shuffle.push(card);
            let copies = self.since_shuffle.iter().filter(|&&seen| seen == card).count();
            assert!(copies <= self.table.rules().decks.into(), "{card} was dealt twice");
        }
    }

    fn check_books(&self) {
        let on_table: Money =
            self.table.spots().map(|(_, spot)| spot.chips() + spot.staked()).sum();
        assert_eq!(on_table + self.won_by_house, self.brought, "money is conserved");
        assert!(
            self.table.spots().all(|(_, spot)| spot.chips() >= Money::ZERO),
            "no stake is uncovered"
        );
        if self.table.phase() == Phase::RoundComplete {
            assert!(
                self.table.spots().all(|(_, spot)| spot.staked().is_zero()),
                "every bet is settled"
            );
        }
    }

    /// A card that the observer missed could be dealt twice unnoticed.
    fn check_count(&self) {
        if self.table.phase() != Phase::WaitingForBets {
            let hands = self.table.spots().flat_map(|(_, spot)| spot.hands()).map(|it| &it.cards);
            let mut on_felt = hands.chain([self.table.dealer_hand()]).flat_map(Hand::cards);
            assert!(on_felt.all(|card| self.in_round.contains(card)), "every card was counted");
        }
    }

    fn check_legal_lists(&self) {
        for seat in Seat::ALL {
            let is_accepted = |chosen: &Move| {
                let command = Command::Act { seat, action: (*chosen).into() };
                self.table
                    .clone()
                    .execute(command, &mut self.dealer.clone(), &mut Vec::new())
                    .is_ok()
            };
            let (mut listed, mut accepted): (Vec<_>, Vec<_>) =
                (self.table.legal(seat).collect(), MOVES.into_iter().filter(is_accepted).collect());
            listed.sort();
            accepted.sort();
            assert_eq!(listed, accepted);
        }
    }

    /// Takes the first of these moves that is legal, until the round is over.
    fn finish_round(&mut self, liking: &[Move]) {
        // Seven seats of four hands cannot draw more than this.
        for _ in 0..7 * 4 * 22 {
            let Some((seat, _)) = ({ self.table.questions().next() }) else { return };
            let chosen = liking
                .iter()
                .find(|&&liked| self.table.legal(seat).any(|legal| legal == liked))
                .unwrap();
            self.execute(Command::Act { seat, action: (*chosen).into() }).unwrap();
        }
        panic!("the round never ended");
    }

    fn fill_seats(&mut self) {
        Seat::ALL.into_iter().for_each(|seat| {
            self.execute(Command::Sit { seat, chips: Money::units(100_000) }).unwrap()
        });
    }

    fn deal_to_all(&mut self) {
        let wager = crate::ten_and("perfect_pairs", "2");
        Seat::ALL.into_iter().for_each(|seat| self.execute(Command::Bet { seat, wager }).unwrap());
        self.execute(Command::Deal).unwrap();
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(21), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_commands_keep_the_books_the_shoe_and_the_legal_lists_true(
        rules in any_rules(), seed: u64, tries in prop::collection::vec(any_try(), 400),
    ) {
        let mut game = Watched::new(rules, seed);
        for attempt in tries {
            let asked = game.table.questions().next().map_or(Seat::FIRST, |(seat, _)| seat);
            let command = match attempt {
                Try::Command(command) => command,
                Try::Answer(action) => Command::Act { seat: asked, action },
            };
            if game.execute(command).is_ok() {
                game.check_legal_lists();
            }
        }
        game.finish_round(&MOVES);
    }

    #[test]
    fn a_full_table_ends_every_round_whatever_its_habits(rules in any_rules(), seed: u64, liking in Just(MOVES).prop_shuffle()) {
        let mut game = Watched::new(rules, seed);
        game.fill_seats();
        for _ in 0..8 {
            game.deal_to_all();
            game.finish_round(&liking);
        }
    }
}

#[test]
fn seven_seats_splitting_at_one_deck_run_it_dry_and_still_finish() {
    let keys = json!({"decks": 1, "penetration": 0.95, "burn": 10, "split": "value", "resplit_aces": true, "hit_split_aces": true});
    let mut game = Watched::new(rules(keys), 7);
    let mut reasons = HashMap::<Reason, u32>::new();
    game.fill_seats();
    for _ in 0..300 {
        game.deal_to_all();
        game.finish_round(&[Move::Split, Move::Hit, Move::Stand, Move::Decline]);
        game.table
            .spots()
            .flat_map(|(_, spot)| spot.settlements())
            .for_each(|bet| *reasons.entry(bet.reason).or_default() += 1);
    }
    assert!(
        game.dry_shoes > 50 && reasons.contains_key(&Reason::Void),
        "{} dry shoes, {reasons:?}",
        game.dry_shoes
    );
}
