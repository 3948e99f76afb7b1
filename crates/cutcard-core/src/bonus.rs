//! The bonuses that `bonus_21` pays.

use crate::card::Suit;
use crate::hand::Hand;
use crate::money::Ratio;

/// A 21 that is worth more than even money, so long as it has not doubled.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Bonus {
    /// Five cards.
    FiveCards,
    /// Six cards.
    SixCards,
    /// Seven cards or more.
    SevenCards,
    /// A 6-7-8 or a 7-7-7, of more than one suit.
    Mixed,
    /// One of those in hearts, diamonds or clubs.
    Suited,
    /// One of those in spades.
    Spades,
}

impl Bonus {
    /// The bonus that these cards make, if they make one.
    pub fn of(hand: &Hand) -> Option<Bonus> {
        if hand.total() != 21 {
            return None;
        }
        let cards = hand.cards();
        let all_in = |suit| cards.iter().all(|card| card.suit == suit);
        match cards.len() {
            // Only 6-7-8 and 7-7-7 make 21 from these values.
            3 if cards.iter().all(|card| (6..=8).contains(&card.value())) => {
                Some(match cards[0].suit {
                    suit if !all_in(suit) => Bonus::Mixed,
                    Suit::Spades => Bonus::Spades,
                    _ => Bonus::Suited,
                })
            }
            ..5 => None,
            5 => Some(Bonus::FiveCards),
            6 => Some(Bonus::SixCards),
            _ => Some(Bonus::SevenCards),
        }
    }

    /// What it pays.
    pub const fn odds(self) -> Ratio {
        match self {
            Bonus::FiveCards | Bonus::Mixed => Ratio::THREE_TO_TWO,
            Bonus::SixCards | Bonus::Suited => Ratio::to_one(2),
            Bonus::SevenCards | Bonus::Spades => Ratio::to_one(3),
        }
    }
}
