//! Drawing cards that add up to a total.

use cutcard_core::{Card, Deck, Rules, Suit};
use cutcard_strategy::{Reach, Row};

use super::Shape;
use crate::dice::Dice;

/// The most that a hand in play adds up to, with its aces as 1.
const HIGHEST: usize = 20;

/// The cards from which hands of one shape are drawn.
pub(super) struct Pack {
    deck: Deck,
    decks: u8,
    shape: Shape,
    sum: usize,
    /// In how many ways each number of cards makes each sum. Waiting for a shuffle to deal six
    /// cards of one total would take thousands of tries.
    ways: Vec<[usize; HIGHEST + 1]>,
}

impl Pack {
    /// The pack for a shape, unless no cards have it.
    pub(super) fn new(rules: &Rules, shape: Shape) -> Option<Pack> {
        let sum = match shape.row {
            Row::Hard(total) => total,
            Row::Soft(total) => total - 10,
            Row::Pair(value) => 2 * value,
        };
        let mut ways = vec![std::array::from_fn(|sum| usize::from(sum == 0))];
        let mut pack =
            Pack { deck: rules.deck(), decks: rules.decks, shape, sum: sum.into(), ways: vec![] };
        for held in 0..usize::from(shape.cards) {
            let with = |sum| pack.next_values(&ways[held], sum).map(|(_, ways)| ways).sum();
            ways.push(std::array::from_fn(with));
        }
        pack.ways = ways;
        (pack.ways.last()?[pack.sum] > 0).then_some(pack)
    }

    /// A hand and an upcard of this value, unless the shoe lacks what was drawn.
    pub(super) fn draw(&self, upcard: u8, dice: &mut Dice) -> Option<(Vec<Card>, Card)> {
        let (mut cards, mut sum) = (Vec::<Card>::new(), self.sum);
        for rest in self.ways.iter().rev().skip(1) {
            let value = dice.weighted(self.next_values(rest, sum).collect())?;
            let suits = |suit| match (self.shape.reach, cards.first()) {
                (Some(Reach::Spades), _) => suit == Suit::Spades,
                (Some(Reach::Suited), None) => suit != Suit::Spades,
                (Some(Reach::Suited), Some(first)) => suit == first.suit,
                _ => true,
            };
            cards.push(self.card(value, suits, &cards, dice)?);
            sum -= usize::from(value);
        }
        let upcard = self.card(upcard, |_| true, &cards, dice)?;
        Some((cards, upcard))
    }

    /// Each value that could come next on the way to `sum`, and in how many ways.
    fn next_values(&self, rest: &[usize], sum: usize) -> impl Iterator<Item = (u8, usize)> {
        let fits = |&value: &u8| match self.shape.row {
            Row::Pair(paired) => value == paired,
            _ => self.shape.reach.is_none() || (6..=8).contains(&value),
        };
        (1..=10).filter(fits).filter_map(move |value| {
            let ranks = usize::from(self.deck.count(value)) / Suit::ALL.len();
            Some((value, ranks * rest[sum.checked_sub(value.into())?]))
        })
    }

    fn card(
        &self,
        value: u8,
        suits: impl Fn(Suit) -> bool,
        gone: &[Card],
        dice: &mut Dice,
    ) -> Option<Card> {
        let left = |card| usize::from(self.decks) - gone.iter().filter(|&&it| it == card).count();
        let cards = self.deck.cards().filter(|card| card.value() == value && suits(card.suit));
        dice.weighted(cards.map(|card| (card, left(card))).collect())
    }
}
