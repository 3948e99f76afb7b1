//! What a learner sees, as small whole numbers.

use cutcard_exact::Decision;
use cutcard_strategy::{Reach, Situation};
use serde::{Deserialize, Serialize};

/// One number of an observation. A [task](crate::Task::fields) has those that it needs, in this order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Field {
    /// The hand's best total, or 0 before a bet.
    Total,
    /// The value of the dealer's upcard, 1 for an ace, or 0 before a bet.
    Upcard,
    /// 1 if an ace counts 11.
    Soft,
    /// 1 if the hand may hit.
    CanHit,
    /// 1 if it may double.
    CanDouble,
    /// 1 if it may split.
    CanSplit,
    /// 1 if it may surrender, or be rescued.
    CanSurrender,
    /// The value of the pair that the hand came from, or 0 if the seat has not split.
    FromPair,
    /// How many cards the hand has, up to the most that the rules tell apart.
    Cards,
    /// 1, 2 or 3 if a 6-7-8 or 7-7-7 is in reach: of mixed suits, of one suit, or of spades.
    Reach,
    /// How often the hand has doubled.
    Doubles,
    /// 1 if the house put up the hand's stake.
    Free,
    /// 1 while insurance is offered, and 2 once it has been taken.
    Insurance,
    /// The true count, rounded down, or the running count of an unbalanced system.
    Count,
    /// The unseen cards, in decks and rounded up.
    DecksLeft,
    /// Which of the task's bets was made, from 0.
    Bet,
}

/// A number for every [`Field`], a byte each from the highest. Those that a task lacks are 0.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct State(u128);

impl State {
    /// One of its numbers.
    #[inline]
    pub fn get(self, field: Field) -> i8 {
        self.numbers()[field as usize]
    }

    /// All its numbers, in the order of the fields.
    #[inline]
    pub fn numbers(self) -> [i8; 16] {
        self.0.to_be_bytes().map(u8::cast_signed)
    }

    /// Gives a field that was 0 a number.
    #[inline]
    pub(crate) fn with(self, field: Field, number: i8) -> State {
        State(self.0 | u128::from(number as u8) << (8 * (Field::Bet as u8 - field as u8)))
    }

    /// The hand's part of a state, with at most `most_cards` told apart.
    #[inline]
    pub(crate) fn of(Decision { situation: hand, split }: Decision, most_cards: u8) -> State {
        let numbers = [
            (Field::Total, hand.total),
            (Field::Upcard, hand.upcard),
            (Field::Soft, hand.soft.into()),
            (Field::CanHit, hand.can_hit.into()),
            (Field::CanDouble, hand.can_double.into()),
            (Field::CanSplit, hand.pair.is_some().into()),
            (Field::CanSurrender, hand.can_surrender.into()),
            (Field::FromPair, split.unwrap_or(0)),
            (Field::Cards, hand.cards.min(most_cards)),
            (Field::Reach, hand.reach.map_or(0, |reach| 1 + reach as u8)),
            (Field::Doubles, hand.doubles),
            (Field::Free, hand.free.into()),
        ];
        numbers.into_iter().fold(State::default(), |state, (field, it)| state.with(field, it as i8))
    }

    /// The hand, as a chart sees it.
    pub fn situation(&self) -> Situation {
        let (number, is) = (|field| self.get(field) as u8, |field| self.get(field) > 0);
        let (total, soft) = (number(Field::Total), is(Field::Soft));
        Situation {
            total,
            soft,
            pair: is(Field::CanSplit).then_some(if soft { 1 } else { total / 2 }),
            upcard: number(Field::Upcard),
            cards: number(Field::Cards).max(2),
            reach: number(Field::Reach).checked_sub(1).map(|it| Reach::ALL[usize::from(it)]),
            doubles: number(Field::Doubles),
            free: is(Field::Free),
            can_hit: is(Field::CanHit),
            can_double: is(Field::CanDouble),
            can_surrender: is(Field::CanSurrender),
        }
    }
}
