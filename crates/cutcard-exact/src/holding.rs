//! Every set of cards that is not bust, each linked to the sets that one more card makes of it.
//!
//! The order in which cards came never matters, so millions of hands are some 3,000 holdings. They
//! are the same for every shoe and rule, and serve the player and the dealer alike.

use std::ops::{Deref, Index, IndexMut, RangeInclusive};
use std::sync::LazyLock;

use crate::cards::{ACE, Cards, TEN, slot};

/// One holding. A holding sorts after all those that it can be drawn from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Holding(u16);

/// What there is to know about a holding.
pub(crate) struct Facts {
    pub(crate) cards: Cards,
    /// The total with aces as 1.
    pub(crate) points: u8,
    pub(crate) total: u8,
    /// The holding without its lowest card, and that card's value.
    pub(crate) last_drawn: Option<(Holding, u8)>,
    next: [Holding; 10],
}

static FACTS: LazyLock<Vec<Facts>> = LazyLock::new(link_all);

impl Holding {
    pub(crate) const EMPTY: Self = Self(0);

    pub(crate) fn with_facts() -> impl Iterator<Item = (Self, &'static Facts)> {
        FACTS.iter().enumerate().map(|(place, facts)| (Self(place as u16), facts))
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

    fn deref(&self) -> &Facts {
        &FACTS[usize::from(self.0)]
    }
}

impl Facts {
    fn new(cards: Cards, points: u8, last_drawn: Option<(Holding, u8)>) -> Self {
        let total = if cards.count(ACE) > 0 && points <= 11 { points + 10 } else { points };
        Self { cards, points, total, last_drawn, next: Default::default() }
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
    fn room(&self) -> u8 {
        (21 - self.points).min(TEN)
    }
}

/// Builds each holding once, by adding its cards in falling order of value. Holdings of fewer points
/// come first.
fn link_all() -> Vec<Facts> {
    let mut all = vec![Facts::new(Cards::default(), 0, None)];
    // Where the holdings of each number of points start.
    let mut starts = vec![0, 1];
    for points in 1..=21 {
        for value in ACE..=TEN.min(points) {
            let fewer = usize::from(points - value);
            for before in starts[fewer]..starts[fewer + 1] {
                if all[before].last_drawn.is_none_or(|(_, lowest)| value <= lowest) {
                    all[before].next[slot(value)] = Holding(all.len() as u16);
                    let last_drawn = Some((Holding(before as u16), value));
                    all.push(Facts::new(all[before].cards.with(value), points, last_drawn));
                }
            }
        }
        starts.push(all.len());
    }
    // A higher card leads where it would have if it had come before the lowest.
    for place in 0..all.len() {
        let Some((before, lowest)) = all[place].last_drawn else { continue };
        for value in lowest + 1..=all[place].room() {
            let sibling = all[usize::from(before.0)].next[slot(value)];
            all[place].next[slot(value)] = all[usize::from(sibling.0)].next[slot(lowest)];
        }
    }
    all
}

/// A value for every holding.
#[derive(Clone)]
pub(crate) struct ByHolding<T>(Vec<T>);

impl<T: Clone> ByHolding<T> {
    pub(crate) fn filled(value: T) -> Self {
        Self(vec![value; FACTS.len()])
    }
}

impl<T: Default + PartialEq> ByHolding<T> {
    /// The first holding after this one whose value is not the default.
    pub(crate) fn next_marked(&self, after: Holding) -> Option<Holding> {
        let from = after.0 + 1;
        let skipped = self.0[from.into()..].iter().position(|value| *value != T::default())?;
        Some(Holding(from + skipped as u16))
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
        for (holding, _) in Holding::with_facts() {
            for (value, next) in holding.draws() {
                assert_eq!(next.cards, holding.cards.with(value));
                assert!(next > holding);
            }
        }
    }
}
