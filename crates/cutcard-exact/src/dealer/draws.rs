//! The sets of cards with which a dealer ends without a bust, as a sum that suits any shoe.
//!
//! The ways to pick a set of cards from a shoe are a product with one factor for each card. The
//! thousand sets of an upcard are all made of one part in aces and twos and one part in higher
//! cards, and there are only some two hundred such parts. So each part is multiplied out once, and
//! each set then costs a single product of two parts.

use super::{Dealer, NATURAL, STANDS_FROM, TWENTY_TWO};
use crate::cards::slot;
use crate::holding::{ByHolding, Holding};

/// The highest value in the low part of a set. This choice gives the fewest parts.
const LOW_PART: u8 = 2;

/// A part: a smaller part and one more card. Parts are numbered from 1, after the empty one.
pub(super) struct Part {
    pub(super) smaller: u16,
    /// The slot of the card's value.
    pub(super) slot: u8,
    /// How many cards of that value the smaller part has taken already.
    pub(super) taken: f64,
}

/// A set of cards that ends the dealer's hand.
#[derive(Clone, Copy, Default)]
pub(super) struct Set {
    /// The numbers of its low and its high part.
    pub(super) parts: [u16; 2],
    pub(super) cards: u8,
    pub(super) end: u8,
    /// In how many orders of its values the dealer would draw the whole set.
    pub(super) orders: f64,
}

pub(super) struct Draws {
    pub(super) parts: Vec<Part>,
    /// Those of each end are together.
    pub(super) sets: Vec<Set>,
}

impl Draws {
    pub(super) fn new(dealer: Dealer) -> Draws {
        let mut draws = Draws { parts: Vec::with_capacity(256), sets: Vec::with_capacity(1024) };
        // By the cards drawn, which unlike the whole hand are a holding even when they make 22: in
        // how many orders they come, and their two parts.
        let mut orders = ByHolding::filled(0u32);
        let mut parts = ByHolding::filled([Holding::EMPTY; 2]);
        let mut numbers = ByHolding::filled(0);
        let last_points = if dealer.pushes_22 { 22 } else { 21 } - dealer.upcard;
        let mut next = Some(Holding::EMPTY);
        orders[Holding::EMPTY] = 1;
        while let Some(drawn) = next {
            match drawn.with(dealer.upcard) {
                Some(hand) if dealer.hits(hand) => {
                    for (value, more) in drawn.draws().take((last_points - drawn.points).into()) {
                        orders[more] += orders[drawn];
                        parts[more] = parts[drawn];
                        let part = &mut parts[more][usize::from(value > LOW_PART)];
                        *part = part.with(value).expect("a part of a holding is not bust");
                    }
                }
                hand => {
                    let end = match hand {
                        Some(hand) if hand.is_two_card_21() => NATURAL as u8,
                        Some(hand) => hand.total - STANDS_FROM,
                        None => TWENTY_TWO as u8,
                    };
                    let parts = parts[drawn].map(|part| draws.number(part, &mut numbers));
                    let (cards, orders) = (drawn.len() as u8, orders[drawn].into());
                    draws.sets.push(Set { parts, cards, end, orders });
                }
            }
            next = orders.next_marked(drawn);
        }
        draws.sets.sort_by_key(|set| set.end);
        draws
    }

    /// The number of a part, which is added if it is new.
    fn number(&mut self, part: Holding, numbers: &mut ByHolding<u16>) -> u16 {
        if let (0, Some((smaller, value))) = (numbers[part], part.last_drawn) {
            let taken = smaller.cards.count(value).into();
            let smaller = self.number(smaller, numbers);
            self.parts.push(Part { smaller, slot: slot(value) as u8, taken });
            numbers[part] = self.parts.len() as u16;
        }
        numbers[part]
    }
}
