//! Numbers for several bets in step, one to a vector lane.
//!
//! The compiler turns the loops over lanes into vector instructions. Everything is inlined, so that
//! it is compiled again for each instruction set; nothing is fused or reordered, so every one of
//! them gives the same bits.

use super::{BUST, Bet};
use crate::cards::{Cards, Packed};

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
    pub(super) fn load(&mut self, shoe: &Cards, bets: &[Bet], longest: usize) {
        let (mut held, mut pays) = ([[0; LANES]; 2], [0; LANES]);
        for (lane, bet) in (0..LANES).zip(bets) {
            [held[0][lane], held[1][lane]] = bet.held.0;
            pays[lane] = bet.pays.0.into();
        }
        let left = |cards: u16, field: usize| {
            let (word, shift) = Packed::field(field);
            Lanes::new(|lane| f64::from(i32::from(cards) - (held[word][lane] >> shift & 31) as i32))
        };
        for (field, (counts, cards)) in self.counts.iter_mut().zip(shoe.counts()).enumerate() {
            *counts = left(cards, field);
        }
        let paid = |lane: usize, end: usize| -> i32 { pays[lane] >> (2 * end) & 3 };
        self.bust_pays = Lanes::new(|lane| paid(lane, BUST).into());
        let unlike =
            (0..LANES).fold(0, |all, lane| all | (pays[lane] ^ (paid(lane, BUST) * 0x5555)));
        for end in 0..BUST {
            self.pays_more[end] = Lanes::new(|lane| (paid(lane, end) - paid(lane, BUST)).into());
            self.matters[end] = unlike >> (2 * end) & 3 != 0;
        }
        // There is no way to pick more cards than a shoe has, so any divisor will do for those.
        let left = left(shoe.len(), Packed::LEN);
        let times_left = |product: &Lanes, gone: usize| {
            let left = Lanes::new(|lane| left.0[lane] - f64::from(gone as u8));
            Lanes::new(|lane| product.0[lane] * if left.0[lane] > 1.0 { left.0[lane] } else { 1.0 })
        };
        let all = (0..longest).fold(Lanes::ONE, |product, gone| times_left(&product, gone));
        let mut run = Lanes::new(|lane| 1.0 / all.0[lane]);
        for cards in (1..=longest).rev() {
            self.runs[cards] = run;
            run = times_left(&run, cards - 1);
        }
    }
}
