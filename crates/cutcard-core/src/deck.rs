//! What a deck is made of.

use crate::card::{Card, Rank, Suit};

/// The makeup of each deck in a shoe, as [the rules give it](crate::RulesDraft::deck): four suits
/// of some ranks.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Deck(&'static [Rank]);

impl Deck {
    /// The ordinary deck, for which counting systems are published.
    pub const STANDARD: Deck = Deck(&Rank::ALL);

    /// The 48 cards of Spanish 21: no 10s, but jacks, queens and kings.
    pub const SPANISH: Deck = {
        use Rank::*;
        Deck(&[Ace, Two, Three, Four, Five, Six, Seven, Eight, Nine, Jack, Queen, King])
    };

    /// The ranks of each suit, ace first.
    pub const fn ranks(self) -> &'static [Rank] {
        self.0
    }

    /// How many cards it has.
    pub const fn size(self) -> u32 {
        (Suit::ALL.len() * self.0.len()) as u32
    }

    /// How many of its cards count this much, an ace being 1.
    pub fn count(self, value: u8) -> u16 {
        self.cards().filter(|card| card.value() == value).count() as u16
    }

    /// Its cards when new: ace to king of spades, then of hearts, diamonds and clubs.
    pub fn cards(self) -> impl Iterator<Item = Card> + Clone {
        Suit::ALL
            .into_iter()
            .flat_map(move |suit| self.0.iter().map(move |&rank| Card::new(rank, suit)))
    }
}
