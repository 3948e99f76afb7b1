//! Dealing a hand of a chart's row, and asking the engine what it may do.

use cutcard_core::{
    Action, Card, Command, Dealer, Hand, HoleCard, Money, Move, Question, Rank, Rules, Seat,
    Stacked, Suit, Table, Wager,
};
use cutcard_strategy::{Row, Situation};

use crate::dice::Dice;

const MOVES: [Move; 5] = [Move::Hit, Move::Stand, Move::Double, Move::Split, Move::Surrender];

/// Hands of three cards that fit a row are this rare at worst, with a wide margin.
const MOST_TRIES: usize = 50_000;

/// A hand that is waiting for its move.
pub(super) struct Deal {
    pub(super) cards: Vec<Card>,
    pub(super) upcard: Card,
    pub(super) situation: Situation,
}

impl Deal {
    /// Deals `length` cards that play by `row`, as often as a shoe would deal each such hand.
    pub(super) fn new(
        rules: &Rules,
        row: Row,
        upcard: u8,
        length: usize,
        dice: &mut Dice,
    ) -> Option<Deal> {
        if !can_deal(rules, row, length) {
            return None;
        }
        let mut shoe = dice.shoe(rules.deck(), 1);
        let upcard = shoe.swap_remove(shoe.iter().position(|card| card.value() == upcard)?);
        let cards = (0..MOST_TRIES).find_map(|_| {
            for place in 0..length {
                let other = place + dice.below(shoe.len() - place);
                shoe.swap(place, other);
            }
            let cards = &shoe[..length];
            (Row::of(cards, rules) == row && is_plausible(rules, cards)).then(|| cards.to_vec())
        })?;
        Some(Deal { situation: situation(rules, &cards, upcard)?, cards, upcard })
    }

    pub(super) fn legal(&self) -> Vec<Move> {
        MOVES.into_iter().filter(|&play| self.situation.allows(play)).collect()
    }
}

/// Whether some hand of two or three cards plays by this row.
pub(super) fn can_deal(rules: &Rules, row: Row, length: usize) -> bool {
    let splits = rules.max_hands > 1;
    let tens_differ = !rules.is_pair(spade(Rank::King), spade(Rank::Queen));
    match (row, length) {
        (Row::Pair(_), _) => splits && length == 2,
        (Row::Hard(4) | Row::Soft(12), 2) => !splits,
        (Row::Hard(20), 2) => !splits || tens_differ,
        (Row::Hard(..=7) | Row::Soft(..=14), 3) => false,
        _ => true,
    }
}

/// Whether anybody would have drawn to the first two cards, if there are more.
fn is_plausible(rules: &Rules, cards: &[Card]) -> bool {
    let &[first, second, _, ..] = cards else { return true };
    Hand::from_iter([first, second]).total() <= 16 && !rules.is_pair(first, second)
}

/// Plays the cards at a real table, so that what is legal is never stated twice.
fn situation(rules: &Rules, cards: &[Card], upcard: Card) -> Option<Situation> {
    let (&[first, second], drawn) = cards.split_first_chunk()?;
    let hole = (rules.hole_card != HoleCard::None).then_some(spade(Rank::Five));
    let order = [first, upcard, second].into_iter().chain(hole).chain(drawn.iter().copied());
    let mut dealer = Dealer::new(order.collect::<Stacked>());
    let (mut table, seat) = (Table::new(rules.clone()), Seat::FIRST);
    let mut execute =
        |table: &mut Table, command| table.execute(command, &mut dealer, &mut Vec::new()).ok();

    let ante = rules.chips.most_within(rules.max_bet)?;
    execute(&mut table, Command::Sit { seat, chips: Money::from_cents(4 * ante.cents()) })?;
    execute(&mut table, Command::Bet { seat, wager: Wager::ante(ante) })?;
    execute(&mut table, Command::Deal)?;
    while table.question(seat)? != Question::Play {
        execute(&mut table, Command::Act { seat, action: Action::Decline })?;
    }
    for _ in drawn {
        execute(&mut table, Command::Act { seat, action: Action::Hit })?;
    }
    Situation::at(&table, seat)
}

fn spade(rank: Rank) -> Card {
    Card::new(rank, Suit::Spades)
}
