//! A player at a real table, with stacked cards.

use cutcard_core::{Card, CardSource, Command, Dealer, Event, Money, Move, Rules, Seat, Table};
use cutcard_strategy::{Bot, Strategy};
use serde_json::json;

use crate::{player, rules};

/// Cards to come, and the cards that a dry shoe is refilled with.
struct Cards(Vec<Card>, Vec<Card>);

impl CardSource for Cards {
    fn draw(&mut self) -> Option<Card> {
        (!self.0.is_empty()).then(|| self.0.remove(0))
    }

    fn shuffle_discards(&mut self, _: usize) -> usize {
        self.0 = std::mem::take(&mut self.1);
        self.0.len()
    }
}

struct Sitting {
    table: Table,
    dealer: Dealer<Cards>,
    bot: Bot,
    /// The running count and the unseen cards at each question.
    asked_at: Vec<(f64, u32)>,
    answers: Vec<(Move, Money)>,
}

impl Sitting {
    fn new(file: &str, rules: Rules, chips: i64) -> Sitting {
        let (bot, dealer) = (Bot::new(player(file), &rules), Dealer::new(Cards(vec![], vec![])));
        let mut sitting =
            Sitting { table: Table::new(rules), dealer, bot, asked_at: vec![], answers: vec![] };
        sitting.execute(Command::Sit { seat: Seat::FIRST, chips: Money::units(chips) });
        sitting
    }

    fn execute(&mut self, command: Command) {
        let mut events = Vec::new();
        self.table.execute(command, &mut self.dealer, &mut events).unwrap();
        for event in &events {
            self.bot.observe(event);
            if let Event::Acted { action, stake, .. } = *event {
                self.answers.push((action, stake));
            }
        }
    }

    fn count(&self) -> (f64, u32) {
        self.bot.counter().map_or((0.0, 0), |counter| (counter.running_count(), counter.unseen()))
    }

    /// Plays a round of these cards, and gives its ante. Those after a `/` refill a dry shoe.
    fn play(&mut self, cards: &str) -> i64 {
        let (cards, discards) = cards.split_once('/').unwrap_or((cards, ""));
        let [cards, discards] = [cards, discards].map(|cards| Card::parse_many(cards).unwrap());
        *self.dealer.source_mut() = Cards(cards, discards);
        let seat = Seat::FIRST;
        let wager = self.bot.bet(&self.table, seat).unwrap();
        self.execute(Command::Bet { seat, wager });
        self.execute(Command::Deal);
        while let Some(question) = self.table.question(seat) {
            self.asked_at.push(self.count());
            let action = self.bot.act(&self.table, seat, question);
            self.execute(Command::Act { seat, action });
        }
        assert!(self.dealer.source().0.is_empty(), "the round left cards over");
        wager.ante.cents() / 100
    }
}

const WIN: &str = "T 9 T 9";
const LOSS: &str = "9 T 9 T";
const PUSH: &str = "T T T T";
/// Six low cards, after which one deck has a true count of +6.
const LOW_CARDS: &str = "6 6 6 5 4 2";
const COUNTER: &str = "count = 'hi-lo'\ninsure_at = 3\nbets = { 0 = 1, 3 = 7 }";

fn one_deck() -> Rules {
    rules(json!({ "decks": 1, "max_hands": 1 }))
}

#[test]
fn a_bet_is_sized_by_the_count_before_the_deal() {
    let mut sitting = Sitting::new(COUNTER, one_deck(), 1000);
    assert_eq!([LOW_CARDS, PUSH, PUSH].map(|cards| sitting.play(cards)), [10, 70, 10]);
}

#[test]
fn the_hole_card_is_counted_when_it_is_shown_and_no_sooner() {
    let mut sitting = Sitting::new(COUNTER, one_deck(), 1000);
    // The player busts, so the dealer has no need to look at the five.
    sitting.play("8 7 7 5 9");
    assert_eq!((sitting.asked_at[0], sitting.count()), ((0.0, 49), (1.0, 47)));
}

#[test]
fn a_second_card_that_is_never_dealt_is_never_counted() {
    let mut sitting =
        Sitting::new(COUNTER, rules(json!({ "decks": 1, "hole_card": "none" })), 1000);
    sitting.play("8 7 7 9");
    assert_eq!(sitting.count(), (0.0, 48));
}

#[test]
fn insurance_is_half_of_the_ante_that_was_bet() {
    let mut sitting = Sitting::new(COUNTER, one_deck(), 1000);
    sitting.play(LOW_CARDS);
    sitting.play("9 A 9 T");
    assert_eq!(sitting.answers.last(), Some(&(Move::Insure, Money::units(35))));
    sitting.play("T A T T");
    assert_eq!(sitting.answers.last(), Some(&(Move::Decline, Money::ZERO)));
}

#[test]
fn after_a_dry_shoe_the_count_starts_again_from_the_cards_on_the_table() {
    let mut sitting = Sitting::new(COUNTER, one_deck(), 1000);
    sitting.play(LOW_CARDS);
    sitting.play("T 7 2 T / 6");
    assert_eq!((sitting.asked_at.last(), sitting.count()), (Some(&(1.0, 48)), (0.0, 47)));
}

#[test]
fn early_surrender_follows_the_chart_and_keeps_a_pair_that_it_splits() {
    let mut sitting = Sitting::new("", rules(json!({ "surrender": "early" })), 1000);
    sitting.play("T T 6 A");
    sitting.play("8 T 8 A");
    assert_eq!(sitting.answers, [(Move::Surrender, Money::ZERO), (Move::Decline, Money::ZERO)]);
}

#[test]
fn progressions_follow_results_within_the_table_maximum() {
    let antes = |name: &str, rounds: &[&str]| {
        let limited = rules(json!({ "max_bet": 70 }));
        let mut sitting = Sitting::new(&format!("progression = '{name}'"), limited, 1000);
        Vec::from_iter(rounds.iter().map(|cards| sitting.play(cards)))
    };
    assert_eq!(
        antes("martingale", &[LOSS, PUSH, LOSS, LOSS, LOSS, WIN, WIN]),
        [10, 20, 20, 40, 70, 70, 10]
    );
    assert_eq!(antes("Paroli", &[WIN, WIN, WIN, WIN, LOSS, WIN]), [10, 20, 40, 10, 20, 10]);
    assert_eq!(
        antes("1-3-2-6", &[WIN, WIN, WIN, WIN, WIN, LOSS, WIN]),
        [10, 30, 20, 60, 10, 30, 10]
    );
}

#[test]
fn a_short_stack_bets_what_it_has_and_hits_where_it_cannot_double() {
    let mut sitting = Sitting::new("unit = 50", Rules::default(), 35);
    assert_eq!(sitting.play("6 T 5 T 8"), 35);
    assert_eq!(sitting.answers[0].0, Move::Hit);
    assert_eq!(sitting.bot.bet(&sitting.table, Seat::FIRST), None);
}
