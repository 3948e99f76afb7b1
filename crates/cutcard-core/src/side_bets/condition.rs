//! What a line of a side bet can ask of the cards.

use std::ops::RangeInclusive;

use serde::{Serialize, Serializer};
use strum::VariantNames;

use crate::card::{Card, Rank, Suit};

/// One thing that a line asks. A flag that is `false` asks for the opposite.
#[derive(Debug, Clone, PartialEq, Serialize, VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub(super) enum Condition {
    SameRank(bool),
    SameSuit(bool),
    SameColour(bool),
    /// Two of the cards, or more, are of one rank.
    Pair(bool),
    /// Ranks in a row, with the ace high or low.
    Straight(bool),
    /// Every card is of one of these suits.
    Suits(#[serde(serialize_with = "letters")] Vec<Suit>),
    /// These ranks are among the cards.
    Ranks(Vec<Rank>),
    /// These cards are among them.
    Cards(Vec<Card>),
    /// With an ace counted as in a hand.
    Total(#[serde(serialize_with = "range")] RangeInclusive<u8>),
    /// With an ace counted as 1.
    HardTotal(#[serde(serialize_with = "range")] RangeInclusive<u8>),
    Bust(bool),
    LeastCards(u8),
    DealerNatural(bool),
}

fn letters<S: Serializer>(suits: &[Suit], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(suits.iter().map(|suit| suit.letter()))
}

fn range<S: Serializer>(range: &RangeInclusive<u8>, serializer: S) -> Result<S::Ok, S::Error> {
    match (range.start(), range.end()) {
        (low, high) if low == high => low.serialize(serializer),
        (low, high) => serializer.collect_str(&format_args!("{low}-{high}")),
    }
}

/// What a side bet is shown.
#[derive(Debug, Clone, Copy)]
pub struct Shown<'a> {
    cards: &'a [Card],
    count: usize,
    hard: u8,
    total: u8,
    /// A bit for each rank, the ace's lowest.
    ranks: u16,
    /// A bit for each suit.
    suits: u8,
}

impl<'a> Shown<'a> {
    /// Two or three cards of the deal.
    #[inline]
    pub fn cards(cards: &'a [Card]) -> Shown<'a> {
        let (mut hard, mut ranks, mut suits) = (0_u8, 0, 0);
        for card in cards {
            hard = hard.saturating_add(card.value());
            ranks |= 1 << (card.rank as u8 - 1);
            suits |= 1 << card.suit as u8;
        }
        let total = if ranks & 1 == 1 && hard <= 11 { hard + 10 } else { hard };
        Shown { cards, count: cards.len(), hard, total, ranks, suits }
    }

    /// The dealer's last hand, of which a bet knows only the total and the number of cards.
    pub fn dealer(total: u8, count: usize) -> Shown<'a> {
        Shown { cards: &[], count, hard: total, total, ranks: 0, suits: 0 }
    }

    fn is_straight(&self) -> bool {
        let ace_high = self.ranks >> 1 | (self.ranks & 1) << 12;
        let in_a_row = |ranks: u16| u32::from(ranks).unbounded_shr(ranks.trailing_zeros()) + 1;
        [self.ranks, ace_high].into_iter().any(|ranks| in_a_row(ranks) == 1 << self.count)
    }

    fn suits_within(&self, suits: &[Suit]) -> bool {
        suits.iter().fold(self.suits, |others, &suit| others & !(1 << suit as u8)) == 0
    }

    fn holds<T: PartialEq>(&self, wanted: &[T], of: impl Fn(Card) -> T) -> bool {
        let held = |one: &T| self.cards.iter().filter(|&&card| of(card) == *one).count();
        wanted.iter().all(|one| held(one) >= wanted.iter().filter(|&other| other == one).count())
    }
}

impl Condition {
    #[inline]
    pub(super) fn holds(&self, shown: &Shown, dealer_natural: &mut impl FnMut() -> bool) -> bool {
        match *self {
            Condition::SameRank(wanted) => wanted == shown.ranks.is_power_of_two(),
            Condition::SameSuit(wanted) => wanted == shown.suits.is_power_of_two(),
            Condition::SameColour(wanted) => {
                let colours = [[Suit::Hearts, Suit::Diamonds], [Suit::Spades, Suit::Clubs]];
                wanted == colours.iter().any(|colour| shown.suits_within(colour))
            }
            Condition::Pair(wanted) => {
                wanted == ((shown.ranks.count_ones() as usize) < shown.count)
            }
            Condition::Straight(wanted) => wanted == shown.is_straight(),
            Condition::Suits(ref suits) => shown.suits_within(suits),
            Condition::Ranks(ref ranks) => shown.holds(ranks, |card| card.rank),
            Condition::Cards(ref cards) => shown.holds(cards, |card| card),
            Condition::Total(ref totals) => totals.contains(&shown.total),
            Condition::HardTotal(ref totals) => totals.contains(&shown.hard),
            Condition::Bust(wanted) => wanted == (shown.total > 21),
            Condition::LeastCards(least) => shown.count >= least.into(),
            Condition::DealerNatural(wanted) => wanted == dealer_natural(),
        }
    }
}
