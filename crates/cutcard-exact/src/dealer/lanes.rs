//! Numbers for several bets in step, one to a vector lane.
//!
//! The compiler turns the loops over lanes into vector instructions. Everything is inlined, so that
//! it is compiled again for each instruction set; nothing is fused or reordered, so every one of
//! them gives the same bits.

use super::{BUST, Bet};

pub(super) const LANES: usize = 16;

/// More cards than a dealer ever draws, with those set aside.
pub(super) const MOST_CARDS: usize = 18;

/// A number for each lane.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Lanes(pub(super) [f64; LANES]);

impl Lanes {
    pub(super) const ZERO: Lanes = Lanes([0.0; LANES]);
    pub(super) const ONE: Lanes = Lanes([1.0; LANES]);

    #[inline(always)]
    pub(super) fn new(of: impl Fn(usize) -> f64) -> Lanes {
        let mut lanes = Lanes::ZERO;
        for lane in 0..LANES {
            lanes.0[lane] = of(lane);
        }
        lanes
    }

    #[inline(always)]
    pub(super) fn add_product(&mut self, first: &Lanes, second: &Lanes) {
        *self = Lanes::new(|lane| self.0[lane] + first.0[lane] * second.0[lane]);
    }

    /// The ways to go on by picking one more of `count` cards, when `taken` of them are gone.
    #[inline(always)]
    pub(super) fn picking(&self, count: &Lanes, taken: f64) -> Lanes {
        Lanes::new(|lane| self.0[lane] * (count.0[lane] - taken))
    }
}

/// Some bets, field by field.
pub(super) struct Bets {
    pub(super) counts: [Lanes; 10],
    /// The chance of one given run of no cards, of one card and so on.
    pub(super) runs: [Lanes; MOST_CARDS],
    pub(super) bust_pays: Lanes,
    /// What each other end pays over what a bust does. Busts then need not be added up at all.
    pub(super) pays_more: [Lanes; BUST],
    /// Whether that is anything, in some lane. A hand of 21 need only look at the dealer's 21s.
    pub(super) matters: [bool; BUST],
}

impl Bets {
    pub(super) const NONE: Bets = Bets {
        counts: [Lanes::ZERO; 10],
        runs: [Lanes::ONE; MOST_CARDS],
        bust_pays: Lanes::ZERO,
        pays_more: [Lanes::ZERO; BUST],
        matters: [false; BUST],
    };

    /// Puts these bets in the first lanes, with their runs of up to `longest` cards.
    #[inline(always)]
    pub(super) fn load(&mut self, bets: &[Bet], longest: usize) {
        let (mut left, mut matters) = (Lanes::ONE, [false; BUST]);
        for (lane, bet) in (0..LANES).zip(bets) {
            for (counts, count) in self.counts.iter_mut().zip(bet.shoe.counts()) {
                counts.0[lane] = count.into();
            }
            left.0[lane] = bet.shoe.len().into();
            self.bust_pays.0[lane] = bet.pays[BUST].into();
            for (end, matters) in matters.iter_mut().enumerate() {
                self.pays_more[end].0[lane] = (bet.pays[end] - bet.pays[BUST]).into();
                *matters |= bet.pays[end] != bet.pays[BUST];
            }
        }
        self.matters = matters;
        for cards in 1..=longest {
            // There is no way to pick more cards than a shoe has, so any divisor will do for those.
            let divisor = Lanes::new(|lane| if left.0[lane] > 1.0 { left.0[lane] } else { 1.0 });
            self.runs[cards] = Lanes::new(|lane| self.runs[cards - 1].0[lane] / divisor.0[lane]);
            left = Lanes::new(|lane| left.0[lane] - 1.0);
        }
    }
}
