//! The sets of cards with which a dealer ends without a bust, as a sum that suits any shoe.
//!
//! The ways to pick a set of cards from a shoe are a product with one factor for each card. The
//! thousand sets of an upcard are all made of one part in aces and twos and one part in higher
//! cards, and there are only some two hundred such parts. So each part is multiplied out once, and
//! each set then costs a single product of two parts.

use super::{BUST, Dealer, NATURAL, STANDS_FROM};
use crate::cards::slot;
use crate::holding::{ByHolding, Holding};

/// The highest value in the low part of a set. This choice gives the fewest parts.
const LOW_PART: u8 = 2;

/// A part: a smaller part and one more card. Parts are numbered from 1, after the empty one.
pub(super) struct Part {
    pub(super) smaller: u8,
    /// The slot of the card's value.
    pub(super) slot: u8,
    /// How many cards of that value the smaller part has taken already.
    pub(super) taken: f64,
}

/// A set of cards that ends the dealer's hand.
#[derive(Clone, Copy, Default)]
pub(super) struct Set {
    /// The numbers of its low and its high part.
    pub(super) parts: [u8; 2],
    /// In how many orders of its values the dealer would draw the whole set.
    pub(super) orders: f64,
}

pub(super) struct Draws {
    pub(super) parts: Vec<Part>,
    /// The sets of one card, of two and so on, and within each those of every end but a bust.
    pub(super) sets: Vec<[Vec<Set>; BUST]>,
}

impl Draws {
    pub(super) fn new(dealer: Dealer) -> Draws {
        let mut draws = Draws { parts: Vec::new(), sets: Vec::new() };
        let mut orders = ByHolding::filled(0.0);
        // What the dealer drew to reach each holding, in its two parts.
        let mut drawn = ByHolding::filled([Holding::EMPTY; 2]);
        let mut numbers = ByHolding::filled(0);
        orders[Holding::single(dealer.upcard)] = 1.0;
        for holding in Holding::all() {
            if orders[holding] == 0.0 {
                continue;
            } else if !dealer.hits(holding) {
                let parts = drawn[holding].map(|part| draws.number(part, &mut numbers));
                draws.add(holding, Set { parts, orders: orders[holding] });
                continue;
            }
            for (value, next) in holding.draws() {
                orders[next] += orders[holding];
                drawn[next] = drawn[holding];
                let part = &mut drawn[next][usize::from(value > LOW_PART)];
                *part = part.with(value).expect("a part of a holding is not bust");
            }
        }
        draws
    }

    fn add(&mut self, hand: Holding, set: Set) {
        let cards = usize::from(hand.len()) - 1;
        if self.sets.len() < cards {
            self.sets.resize_with(cards, Default::default);
        }
        let end = if hand.is_two_card_21() { NATURAL } else { (hand.total - STANDS_FROM).into() };
        self.sets[cards - 1][end].push(set);
    }

    /// The number of a part, which is added if it is new.
    fn number(&mut self, part: Holding, numbers: &mut ByHolding<u8>) -> u8 {
        if let (0, Some((smaller, value))) = (numbers[part], part.last_drawn) {
            let taken = smaller.cards.count(value).into();
            let smaller = self.number(smaller, numbers);
            self.parts.push(Part { smaller, slot: slot(value) as u8, taken });
            numbers[part] = self.parts.len().try_into().expect("parts are fewer than 256");
        }
        numbers[part]
    }
}
