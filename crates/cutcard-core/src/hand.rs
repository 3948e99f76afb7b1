//! A hand of cards and its total.

use std::fmt;

use arrayvec::ArrayVec;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::card::{Card, Rank};

/// No hand outlasts 21 aces and one more card.
const MOST_CARDS: usize = 22;

/// The cards in front of a player or the dealer.
///
/// ```
/// use cutcard_core::{Card, Hand};
///
/// let mut hand: Hand = Card::parse_many("AS 6D")?.into_iter().collect();
/// assert_eq!((hand.total(), hand.is_soft()), (17, true));
/// hand.push("9C".parse()?);
/// assert_eq!((hand.total(), hand.is_soft()), (16, false));
/// # Ok::<(), cutcard_core::ParseCardError>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Hand {
    cards: ArrayVec<Card, MOST_CARDS>,
    hard: u8,
    has_ace: bool,
}

impl Hand {
    /// Adds a card. A hand keeps 22 at most, by when it is bust whatever they are.
    #[inline]
    pub fn push(&mut self, card: Card) {
        if self.cards.try_push(card).is_ok() {
            self.hard += card.value();
            self.has_ace |= card.rank == Rank::Ace;
        }
    }

    /// The cards, in the order that they came.
    pub fn cards(&self) -> &[Card] {
        &self.cards
    }

    /// The best total: an ace counts 11 where that does not bust.
    pub fn total(&self) -> u8 {
        if self.is_soft() { self.hard + 10 } else { self.hard }
    }

    /// Whether an ace counts 11.
    pub fn is_soft(&self) -> bool {
        self.has_ace && self.hard <= 11
    }

    /// Whether the hand is over 21.
    pub fn is_bust(&self) -> bool {
        self.hard > 21
    }

    /// Whether this is 21 on two cards: a natural, unless the hand came from a split.
    pub fn is_two_card_21(&self) -> bool {
        self.cards.len() == 2 && self.total() == 21
    }
}

impl FromIterator<Card> for Hand {
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> Hand {
        let mut hand = Hand::default();
        cards.into_iter().for_each(|card| hand.push(card));
        hand
    }
}

impl fmt::Display for Hand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cards: Vec<String> = self.cards.iter().map(Card::to_string).collect();
        f.pad(&cards.join(" "))
    }
}

impl Serialize for Hand {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.cards().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Hand {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Hand, D::Error> {
        Vec::deserialize(deserializer).map(Hand::from_iter::<Vec<Card>>)
    }
}
