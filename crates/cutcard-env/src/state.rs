//! What a learner sees, as small whole numbers.

use std::ops::{Index, IndexMut};

use cutcard_exact::Decision;
use cutcard_strategy::{Reach, Situation};
use serde::Serialize;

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
    Split,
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

/// A number for every [`Field`]. Those that a task lacks are 0.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct State([i8; Field::Bet as usize + 1]);

impl State {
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
            (Field::Split, split.unwrap_or(0)),
            (Field::Cards, hand.cards.min(most_cards)),
            (Field::Reach, hand.reach.map_or(0, |reach| 1 + reach as u8)),
            (Field::Doubles, hand.doubles),
            (Field::Free, hand.free.into()),
        ];
        let mut state = State::default();
        numbers.into_iter().for_each(|(field, number)| state[field] = number as i8);
        state
    }

    /// The hand, as a chart sees it.
    pub fn situation(&self) -> Situation {
        let (number, is) = (|field| self[field] as u8, |field| self[field] > 0);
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

impl Index<Field> for State {
    type Output = i8;

    #[inline]
    fn index(&self, field: Field) -> &i8 {
        &self.0[field as usize]
    }
}

impl IndexMut<Field> for State {
    #[inline]
    fn index_mut(&mut self, field: Field) -> &mut i8 {
        &mut self.0[field as usize]
    }
}
