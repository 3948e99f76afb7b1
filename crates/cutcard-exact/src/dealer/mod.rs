//! How the dealer's hand ends, for many shoes at once. Most of the analyser's time is spent here.

mod draws;
mod lanes;
mod sum;

use std::array;
use std::sync::OnceLock;

use cutcard_core::Soft17;

use crate::cards::{ACE, Cards, TEN, slot};
use crate::holding::Holding;
use draws::Draws;

/// The lowest total on which the dealer stands.
pub(crate) const STANDS_FROM: u8 = 17;

/// A figure for each end to the dealer's hand: 17 to 21, then [`NATURAL`] and [`BUST`].
pub(crate) type ByEnd<T> = [T; ENDS];
pub(crate) const NATURAL: usize = 5;
pub(crate) const BUST: usize = 6;
const ENDS: usize = 7;

/// Something that pays according to how the dealer's hand ends.
#[derive(Clone, Copy)]
pub(crate) struct Bet {
    /// The cards that the dealer draws from.
    pub(crate) shoe: Cards,
    pub(crate) pays: ByEnd<i8>,
}

/// What comes back from one unit that stands on this total.
pub(crate) fn standing_pays(total: u8) -> ByEnd<i8> {
    array::from_fn(|end| match end {
        NATURAL => 0,
        BUST => 2,
        _ => 1 + total.cmp(&(STANDS_FROM + end as u8)) as i8,
    })
}

/// A dealer who shows one card.
#[derive(Clone, Copy)]
pub(crate) struct Dealer {
    pub(crate) upcard: u8,
    soft17: Soft17,
}

impl Dealer {
    pub(crate) fn new(upcard: u8, soft17: Soft17) -> Dealer {
        Dealer { upcard, soft17 }
    }

    pub(crate) fn hits(self, holding: Holding) -> bool {
        let soft_17 = holding.total == STANDS_FROM && holding.is_soft();
        holding.total < STANDS_FROM || (soft_17 && self.soft17 == Soft17::Hit)
    }

    /// The chance of a natural when the second card is one of `shoe`.
    pub(crate) fn natural(self, shoe: &Cards) -> f64 {
        match self.upcard {
            ACE => shoe.chance(TEN),
            TEN => shoe.chance(ACE),
            _ => 0.0,
        }
    }

    /// What each bet pays on average. It is quickest when neighbours pay alike.
    pub(crate) fn expect(self, bets: &[Bet]) -> Vec<f64> {
        sum::expect::<1>(self.draws(), bets, ACE).into_flattened()
    }

    /// What each bet pays on average over the deals in which 0, 1, … `N` - 1 given cards of its shoe,
    /// which the dealer does not get, all have this value. The other deals count as paying nothing.
    pub(crate) fn expect_beside<const N: usize>(self, bets: &[Bet], value: u8) -> Vec<[f64; N]> {
        sum::expect(self.draws(), bets, value)
    }

    /// The chance of each end, from each of these shoes.
    pub(crate) fn ends(self, shoes: &[Cards]) -> Vec<ByEnd<f64>> {
        let chances: ByEnd<Vec<f64>> = array::from_fn(|end| {
            let pays = array::from_fn(|other| (other == end).into());
            self.expect(&shoes.iter().map(|&shoe| Bet { shoe, pays }).collect::<Vec<_>>())
        });
        // A bust is what the other ends leave, which rounding could take below zero.
        (0..shoes.len()).map(|shoe| chances.each_ref().map(|end| end[shoe].max(0.0))).collect()
    }

    fn draws(self) -> &'static Draws {
        static DRAWS: [[OnceLock<Draws>; 10]; 2] = [const { [const { OnceLock::new() }; 10] }; 2];
        DRAWS[usize::from(self.soft17 == Soft17::Hit)][slot(self.upcard)]
            .get_or_init(|| Draws::new(self))
    }
}
