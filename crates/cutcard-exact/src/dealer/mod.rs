//! How the dealer's hand ends, for many shoes at once. Most of the analyser's time is spent here.

mod draws;
mod lanes;
mod sum;

use std::array;
use std::sync::OnceLock;

use cutcard_core::{Dealer22, Rules, Soft17};

use crate::cards::{ACE, Cards, TEN, slot};
use crate::holding::Holding;
use draws::Draws;

/// The lowest total on which the dealer stands.
pub(crate) const STANDS_FROM: u8 = 17;

/// A figure for each end to the dealer's hand: 17 to 21, [`NATURAL`], [`TWENTY_TWO`] and [`BUST`].
pub(crate) type ByEnd<T> = [T; ENDS];
pub(crate) const NATURAL: usize = 5;
/// Only a 22 that pushes. Any other is a bust.
pub(crate) const TWENTY_TWO: usize = 6;
pub(crate) const BUST: usize = 7;
const ENDS: usize = 8;

/// Something that pays according to how the dealer's hand ends.
#[derive(Clone, Copy)]
pub(crate) struct Bet {
    /// The cards that the dealer draws from.
    pub(crate) shoe: Cards,
    pub(crate) pays: ByEnd<i8>,
}

/// A dealer who shows one card.
#[derive(Clone, Copy)]
pub(crate) struct Dealer {
    pub(crate) upcard: u8,
    hits_soft_17: bool,
    pub(crate) pushes_22: bool,
}

impl Dealer {
    pub(crate) fn new(upcard: u8, rules: &Rules) -> Dealer {
        let pushes_22 = rules.dealer_22 == Dealer22::Push;
        Dealer { upcard, hits_soft_17: rules.soft17 == Soft17::Hit, pushes_22 }
    }

    pub(crate) fn hits(self, holding: Holding) -> bool {
        let soft_17 = holding.total == STANDS_FROM && holding.is_soft();
        holding.total < STANDS_FROM || (soft_17 && self.hits_soft_17)
    }

    /// The value of the second card that would make a natural.
    pub(crate) fn natural_with(self) -> Option<u8> {
        [ACE, TEN].contains(&self.upcard).then_some(ACE + TEN - self.upcard)
    }

    /// The chance of a natural when the second card is one of `shoe`.
    pub(crate) fn natural(self, shoe: &Cards) -> f64 {
        self.natural_with().map_or(0.0, |value| shoe.chance(value))
    }

    /// What comes back from one stake that stands on this total. A free one is not itself returned.
    pub(crate) fn pays(self, total: u8, is_free: bool) -> ByEnd<i8> {
        let push = i8::from(!is_free);
        array::from_fn(|end| match end {
            NATURAL => 0,
            TWENTY_TWO if self.pushes_22 => push,
            TWENTY_TWO | BUST => push + 1,
            _ => (push + total.cmp(&(STANDS_FROM + end as u8)) as i8).max(0),
        })
    }

    /// What each bet pays on average over the deals in which 0, 1, … `N` - 1 given cards of its shoe,
    /// which the dealer does not get, all have this value. The other deals count as paying nothing.
    ///
    /// It is quickest when neighbouring bets pay alike.
    pub(crate) fn expect<const N: usize>(self, bets: &[Bet], value: u8) -> Vec<[f64; N]> {
        sum::expect(self.draws(), bets, value)
    }

    /// The chance of each end, from each of these shoes.
    pub(crate) fn ends(self, shoes: &[Cards]) -> Vec<ByEnd<f64>> {
        let ends = (0..ENDS).flat_map(|end| {
            let pays = array::from_fn(|other| (other == end).into());
            shoes.iter().map(move |&shoe| Bet { shoe, pays })
        });
        let chances = self.expect::<1>(&Vec::from_iter(ends), ACE).into_flattened();
        // A bust is what the other ends leave, which rounding could take below zero.
        let of = |shoe: usize| array::from_fn(|end| chances[end * shoes.len() + shoe].max(0.0));
        (0..shoes.len()).map(of).collect()
    }

    fn draws(self) -> &'static Draws {
        static DRAWS: [[OnceLock<Draws>; 10]; 4] = [const { [const { OnceLock::new() }; 10] }; 4];
        let kind = 2 * usize::from(self.hits_soft_17) + usize::from(self.pushes_22);
        DRAWS[kind][slot(self.upcard)].get_or_init(|| Draws::new(self))
    }
}
