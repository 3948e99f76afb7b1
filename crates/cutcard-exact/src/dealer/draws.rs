//! The sets of cards with which a dealer ends without a bust, as a sum that suits any shoe.
//!
//! The ways to pick a set of cards from a shoe are a product with one factor for each card. The
//! thousand sets of an upcard are all made of one part in aces and twos and one part in higher
//! cards, and there are only some two hundred such parts. So each part is multiplied out once, and
//! each set then costs a single product of two parts.

use super::{Dealer, NATURAL, STANDS_FROM, TWENTY_TWO};
use crate::cards::slot;
use crate::holding::{ByHolding, Holding, Holdings};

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
    pub(super) sets: Vec<Set>,
    /// A bit for each end up to the last that some set has.
    pub(super) ends: u8,
}

impl Draws {
    pub(super) fn new(dealer: Dealer) -> Draws {
        // By the cards drawn, which unlike the whole hand are a holding even when they make 22: in
        // how many orders they come, and their two parts.
        let mut reached = ByHolding::filled((0u32, [Holding::EMPTY; 2]));
        let (mut open, mut used) = (Holdings::NONE, ByHolding::filled(0));
        let mut ended = Vec::with_capacity(1024);
        let last_points = if dealer.pushes_22 { 22 } else { 21 } - dealer.upcard;
        reached[Holding::EMPTY].0 = 1;
        open.add(Holding::EMPTY, true);
        while let Some(drawn) = open.take() {
            let (orders, parts) = reached[drawn];
            let end = match drawn.with(dealer.upcard) {
                Some(hand) if dealer.hits(hand) => {
                    for (value, more) in drawn.draws().take((last_points - drawn.points).into()) {
                        if reached[more].0 == 0 {
                            reached[more].1 = parts;
                            let part = &mut reached[more].1[usize::from(value > LOW_PART)];
                            *part = part.with(value).expect("a part of a holding is not bust");
                            open.add(more, true);
                        }
                        reached[more].0 += orders;
                    }
                    continue;
                }
                Some(hand) if hand.is_two_card_21() => NATURAL as u8,
                Some(hand) => hand.total - STANDS_FROM,
                None => TWENTY_TWO as u8,
            };
            ended.push((drawn, end));
        }
        let mut wanted = Holdings::NONE;
        for mut part in ended.iter().flat_map(|&(drawn, _)| reached[drawn].1) {
            while part != Holding::EMPTY && std::mem::replace(&mut used[part], 1) == 0 {
                wanted.add(part, true);
                part = part.last_drawn.0;
            }
        }
        // In this order a part comes long after its smaller one, so the processor need not wait.
        let (mut parts, mut numbers) = (Vec::with_capacity(256), used);
        while let Some(part) = wanted.take() {
            let (smaller, value) = part.last_drawn;
            let taken = smaller.cards.count(value).into();
            parts.push(Part { smaller: numbers[smaller], slot: slot(value) as u8, taken });
            numbers[part] = parts.len() as u16;
        }
        let sets = Vec::from_iter(ended.iter().map(|&(drawn, end)| {
            let (orders, parts) = reached[drawn];
            let parts = parts.map(|part| numbers[part]);
            Set { parts, cards: drawn.len() as u8, end, orders: orders.into() }
        }));
        let ends = sets.iter().fold(0, |ends, set| ends | ((2 << set.end) - 1));
        Draws { parts, sets, ends }
    }
}
