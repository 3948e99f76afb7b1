//! The deals that decide a side bet. The table's own code says which lines each makes.

use std::collections::BTreeMap;

use cutcard_core::{Card, Definition, Hand, LooksAt, Rank, Rules, Shown, Suit};

use super::SuitedShoe;
use crate::cards::{Cards, VALUES};

/// Some cards, in all the orders that the bet does not tell apart.
pub(super) struct Deal {
    cards: Drawn,
    orders: f64,
    /// The lines that are paid.
    pub(super) lines: [Option<usize>; 2],
}

enum Drawn {
    Two([Card; 2]),
    /// Two cards, against a dealer with a natural or without.
    Against([Card; 2], bool),
    Three([Card; 3]),
    Dealer(Cards),
}

impl Deal {
    pub(super) fn chance(&self, shoe: &SuitedShoe) -> f64 {
        self.orders
            * match &self.cards {
                Drawn::Two(cards) => shoe.chance_of_cards(cards),
                Drawn::Against(cards, has_natural) => {
                    let natural = shoe.chance_of_natural(cards);
                    shoe.chance_of_cards(cards) * if *has_natural { natural } else { 1.0 - natural }
                }
                Drawn::Three(cards) => shoe.chance_of_cards(cards),
                Drawn::Dealer(values) => shoe.chance_of_values(values),
            }
    }
}

/// Every deal that wins, and for a bet on the dealer every other too. With `even_suits`, a spade
/// may stand for any suit.
pub(super) fn deals(bet: &Definition, rules: &Rules, even_suits: bool) -> Vec<Deal> {
    if bet.looks_at == LooksAt::Dealer {
        return dealer_hands(bet, rules);
    }
    let (deck, mut deals) = (Vec::from_iter(rules.deck().cards()), Vec::new());
    let mut add = |cards, orders, lines| {
        if lines != [None; 2] {
            deals.push(Deal { cards, orders, lines });
        }
    };
    let line = |cards: &[Card]| bet.line(Shown::cards(cards), || false);
    let suits = if even_suits && !bet.names_suits() { &Suit::ALL[..1] } else { &Suit::ALL };
    // The ranks in rising order stand for every order.
    let from = |lowest: Card| deck.iter().copied().filter(move |card| card.rank >= lowest.rank);
    for &first in deck.iter().filter(|card| suits.contains(&card.suit)) {
        for second in from(first) {
            let (hand, orders) = ([first, second], if first.rank == second.rank { 1 } else { 2 });
            let orders = f64::from(orders) * (Suit::ALL.len() / suits.len()) as f64;
            match bet.looks_at {
                LooksAt::HandAndUpcard => from(second).for_each(|third| {
                    let alike = hand.iter().filter(|card| card.rank == third.rank).count();
                    let (cards, orders) =
                        ([first, second, third], orders * 3.0 / (alike + 1) as f64);
                    add(Drawn::Three(cards), orders, [line(&cards), None]);
                }),
                LooksAt::EachCardAndUpcard => deck.iter().for_each(|&upcard| {
                    let lines = hand.map(|card| line(&[card, upcard]));
                    add(Drawn::Three([first, second, upcard]), orders, lines);
                }),
                LooksAt::Hand | LooksAt::Dealer => {
                    match (line(&hand), bet.line(Shown::cards(&hand), || true)) {
                        (without, with) if without == with => {
                            add(Drawn::Two(hand), orders, [with, None])
                        }
                        (without, with) => {
                            add(Drawn::Against(hand, false), orders, [without, None]);
                            add(Drawn::Against(hand, true), orders, [with, None]);
                        }
                    }
                }
            }
        }
    }
    deals
}

/// The dealer's cards are as likely to be any, whatever the players take first.
fn dealer_hands(bet: &Definition, rules: &Rules) -> Vec<Deal> {
    let (mut drawing, mut deals) =
        (BTreeMap::from([([0; 10], (Hand::default(), 1.0))]), Vec::new());
    while !drawing.is_empty() {
        for (counts, (hand, orders)) in std::mem::take(&mut drawing) {
            if !rules.dealer_hits(&hand) {
                let line = bet.line(Shown::dealer(hand.total(), hand.cards().len()), || false);
                deals.push(Deal {
                    cards: Drawn::Dealer(Cards::new(counts)),
                    orders,
                    lines: [line, None],
                });
                continue;
            }
            for value in VALUES {
                let mut next = hand.clone();
                next.push(Card::new(Rank::ALL[usize::from(value) - 1], Suit::Spades));
                drawing.entry(Cards::new(counts).with(value).counts()).or_insert((next, 0.0)).1 +=
                    orders;
            }
        }
    }
    deals
}
