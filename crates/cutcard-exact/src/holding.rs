//! Every set of cards that is not bust, each linked to the sets that one more card makes of it.
//!
//! The order in which cards came never matters, so millions of hands are some 3,000 holdings. They
//! are the same for every shoe and rule, and serve the player and the dealer alike.

use std::ops::{Deref, Index, IndexMut, RangeInclusive};

use crate::cards::{ACE, Cards, Packed, TEN, slot};

/// One holding. A holding sorts after all those that it can be drawn from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Holding(u16);

/// What there is to know about a holding.
#[derive(Clone, Copy)]
pub(crate) struct Facts {
    pub(crate) cards: Cards,
    pub(crate) packed: Packed,
    /// The total with aces as 1.
    pub(crate) points: u8,
    pub(crate) total: u8,
    /// The holding without its lowest card, and that card's value. The empty one has a ten.
    pub(crate) last_drawn: (Holding, u8),
    next: [Holding; 10],
}

const COUNT: usize = 3083;

/// Linked by the compiler, so that a program that asks one question has nothing to set up.
static FACTS: [Facts; COUNT] = link_all();

impl Holding {
    pub(crate) const EMPTY: Self = Self(0);

    /// This holding and all that sort after it.
    pub(crate) fn and_later(self) -> impl Iterator<Item = Self> {
        (self.0..COUNT as u16).map(Self)
    }

    /// The holding of these values, unless they are bust.
    pub(crate) fn of(values: impl IntoIterator<Item = u8>) -> Option<Self> {
        values.into_iter().try_fold(Self::EMPTY, |holding, value| holding.with(value))
    }

    /// The holding of one card.
    pub(crate) fn single(value: u8) -> Self {
        Self::EMPTY.next[slot(value)]
    }
}

impl Deref for Holding {
    type Target = Facts;

    #[inline]
    fn deref(&self) -> &Facts {
        &FACTS[usize::from(self.0)]
    }
}

impl Facts {
    const EMPTY: Facts = Facts {
        cards: Cards::NONE,
        packed: Packed([0; 2]),
        points: 0,
        total: 0,
        last_drawn: (Holding::EMPTY, TEN),
        next: [Holding::EMPTY; 10],
    };

    /// What one more card makes of these facts, which are those of `before`.
    const fn drawing(&self, before: Holding, value: u8) -> Facts {
        let (cards, points) = (self.cards.with(value), self.points + value);
        let total = if cards.count(ACE) > 0 && points <= 11 { points + 10 } else { points };
        let (packed, last_drawn) = (self.packed.with(value), (before, value));
        Facts { cards, packed, points, total, last_drawn, ..Facts::EMPTY }
    }

    pub(crate) fn is_soft(&self) -> bool {
        self.total != self.points
    }

    pub(crate) fn is_hard(&self, totals: RangeInclusive<u8>) -> bool {
        !self.is_soft() && totals.contains(&self.total)
    }

    pub(crate) fn is_two_card_21(&self) -> bool {
        self.total == 21 && self.len() == 2
    }

    pub(crate) fn len(&self) -> u16 {
        self.cards.len()
    }

    /// The holding after one more card, unless that busts it.
    pub(crate) fn with(&self, value: u8) -> Option<Holding> {
        (value <= self.room()).then(|| self.next[slot(value)])
    }

    /// Each value that does not bust this holding, and the holding that it makes.
    pub(crate) fn draws(&self) -> impl Iterator<Item = (u8, Holding)> {
        (ACE..self.room() + 1).zip(self.next.iter().copied())
    }

    /// The highest value that does not bust.
    const fn room(&self) -> u8 {
        if self.points > 21 - TEN { 21 - self.points } else { TEN }
    }
}

/// Builds each holding once, by adding its cards in falling order of value. Holdings of fewer points
/// come first.
const fn link_all() -> [Facts; COUNT] {
    let mut all = [Facts::EMPTY; COUNT];
    // Where the holdings of each number of points start.
    let mut starts = [1; 23];
    starts[0] = 0;
    let (mut count, mut points, mut value) = (1, 1, ACE);
    while points <= 21 {
        let fewer = (points - value) as usize;
        let mut before = starts[fewer];
        while before < starts[fewer + 1] {
            if value <= all[before].last_drawn.1 {
                all[before].next[slot(value)] = Holding(count as u16);
                all[count] = all[before].drawing(Holding(before as u16), value);
                count += 1;
            }
            before += 1;
        }
        starts[points as usize + 1] = count;
        (points, value) =
            if value == TEN || value == points { (points + 1, ACE) } else { (points, value + 1) };
    }
    assert!(count == COUNT);
    // A higher card leads where it would have if it had come before the lowest.
    let mut place = 1;
    while place < COUNT {
        let (Holding(before), lowest) = all[place].last_drawn;
        let mut value = lowest + 1;
        while value <= all[place].room() {
            let Holding(sibling) = all[before as usize].next[slot(value)];
            all[place].next[slot(value)] = all[sibling as usize].next[slot(lowest)];
            value += 1;
        }
        place += 1;
    }
    all
}

/// A set of holdings, which may grow while it is gone through.
pub(crate) struct Holdings {
    words: [u64; COUNT.div_ceil(64)],
    /// No word before this one has any left.
    first: usize,
}

impl Holdings {
    pub(crate) const NONE: Holdings = Holdings { words: [0; _], first: 0 };

    /// Adds a holding, if it is `wanted`. It must sort after all that have been taken out.
    #[inline]
    pub(crate) fn add(&mut self, Holding(place): Holding, wanted: bool) {
        self.words[usize::from(place / 64)] |= u64::from(wanted) << (place % 64);
    }

    /// Takes out the first.
    #[inline]
    pub(crate) fn take(&mut self) -> Option<Holding> {
        while *self.words.get(self.first)? == 0 {
            self.first += 1;
        }
        let word = &mut self.words[self.first];
        let holding = Holding((self.first * 64) as u16 + word.trailing_zeros() as u16);
        *word &= *word - 1;
        Some(holding)
    }
}

/// A value for every holding.
#[derive(Clone)]
pub(crate) struct ByHolding<T>(Vec<T>);

impl<T: Clone> ByHolding<T> {
    pub(crate) fn filled(value: T) -> Self {
        Self(vec![value; COUNT])
    }
}

impl<T> Index<Holding> for ByHolding<T> {
    type Output = T;

    fn index(&self, holding: Holding) -> &T {
        &self.0[usize::from(holding.0)]
    }
}

impl<T> IndexMut<Holding> for ByHolding<T> {
    fn index_mut(&mut self, holding: Holding) -> &mut T {
        &mut self.0[usize::from(holding.0)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_link_adds_its_card_and_leads_to_a_later_holding() {
        for holding in Holding::EMPTY.and_later() {
            for (value, next) in holding.draws() {
                assert_eq!(next.cards, holding.cards.with(value));
                assert!(next > holding);
            }
        }
    }
}
