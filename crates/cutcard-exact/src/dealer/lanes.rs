//! Numbers for several bets in step, one to a vector lane.
//!
//! Everything is inlined, so that it is compiled again for each instruction set. Nothing is fused
//! or reordered, so every one of them gives the same bits.

use std::ops::{Add, Div, Mul, Sub};

use fearless_simd::prelude::*;

use super::{BUST, Bet};
use crate::cards::{Cards, Packed};

/// Enough that a sum never waits for its last addition.
const VECTORS: usize = 4;
const MOST_LANES: usize = 8 * VECTORS;

/// More cards than a dealer ever draws, with those set aside.
pub(super) const MOST_CARDS: usize = 18;

/// A number for each lane.
#[derive(Clone, Copy)]
pub(super) struct Lanes<S: Simd>([S::f64s; VECTORS]);

impl<S: Simd> Lanes<S> {
    const WIDTH: usize = S::f64s::LEN;
    pub(super) const LEN: usize = Self::WIDTH * VECTORS;

    #[inline(always)]
    pub(super) fn splat(simd: S, number: f64) -> Self {
        Lanes([S::f64s::splat(simd, number); _])
    }

    #[inline(always)]
    fn new(simd: S, of: impl Fn(usize) -> f64) -> Self {
        let mut lanes = [0.0; MOST_LANES];
        for (lane, number) in lanes[..Self::LEN].iter_mut().enumerate() {
            *number = of(lane);
        }
        let mut all = Lanes::splat(simd, 0.0);
        for (vector, lanes) in all.0.iter_mut().zip(lanes.chunks_exact(Self::WIDTH)) {
            *vector = S::f64s::from_slice(simd, lanes);
        }
        all
    }

    #[inline(always)]
    fn at_least(mut self, least: f64) -> Self {
        for vector in &mut self.0 {
            *vector = vector.max(least);
        }
        self
    }

    #[inline(always)]
    pub(super) fn get(&self, lane: usize) -> f64 {
        self.0[lane / Self::WIDTH][lane % Self::WIDTH]
    }
}

macro_rules! lane_by_lane {
    ($($operator:ident $method:ident),*) => {$(
        impl<S: Simd> $operator for Lanes<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                for at in 0..VECTORS {
                    self.0[at] = self.0[at].$method(other.0[at]);
                }
                self
            }
        }

        impl<S: Simd> $operator<f64> for Lanes<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, number: f64) -> Self {
                self.$method(Lanes::splat(self.0[0].token(), number))
            }
        }
    )*};
}
lane_by_lane!(Add add, Sub sub, Mul mul, Div div);

/// Some bets, field by field.
pub(super) struct Bets<S: Simd> {
    pub(super) counts: [Lanes<S>; 10],
    /// The chance of one given run of no cards, of one card and so on.
    pub(super) runs: [Lanes<S>; MOST_CARDS],
    pub(super) bust_pays: Lanes<S>,
    /// What each other end pays over the end before it, and the first over a bust. Each counts for
    /// its own end and all later ones, and busts need not be added up at all.
    pub(super) steps: [Lanes<S>; BUST],
    /// A bit for each end whose step is anything, in some lane. A standing hand has few.
    pub(super) stepping: u8,
}

impl<S: Simd> Bets<S> {
    #[inline(always)]
    pub(super) fn none(simd: S) -> Self {
        let (zero, one) = (Lanes::splat(simd, 0.0), Lanes::splat(simd, 1.0));
        Bets { counts: [zero; _], runs: [one; _], bust_pays: zero, steps: [zero; _], stepping: 0 }
    }

    /// Puts these bets in the first lanes, with their runs of up to `longest` cards.
    #[inline(always)]
    pub(super) fn load(&mut self, simd: S, shoe: &Cards, bets: &[Bet], longest: usize) {
        let (mut held, mut pays) = ([[0; MOST_LANES]; 2], [0; MOST_LANES]);
        for (lane, bet) in (0..Lanes::<S>::LEN).zip(bets) {
            [held[0][lane], held[1][lane]] = bet.held.0;
            pays[lane] = bet.pays.0.into();
        }
        let left = |cards: u16, field: usize| {
            let (word, shift) = Packed::field(field);
            Lanes::new(simd, |lane| {
                f64::from(i32::from(cards) - (held[word][lane] >> shift & 31) as i32)
            })
        };
        for (field, (counts, cards)) in self.counts.iter_mut().zip(shoe.counts()).enumerate() {
            *counts = left(cards, field);
        }
        let paid = |lane: usize, end: usize| -> i32 { pays[lane] >> (2 * end) & 3 };
        self.bust_pays = Lanes::new(simd, |lane| paid(lane, BUST).into());
        let before = |lane: usize| pays[lane] << 2 | paid(lane, BUST);
        let unlike = (0..Lanes::<S>::LEN).fold(0, |all, lane| all | (pays[lane] ^ before(lane)));
        self.stepping = 0;
        for end in (0..BUST).filter(|end| unlike >> (2 * end) & 3 != 0) {
            let step = |lane| paid(lane, end) - (before(lane) >> (2 * end) & 3);
            self.steps[end] = Lanes::new(simd, |lane| step(lane).into());
            self.stepping |= 1 << end;
        }
        // There is no way to pick more cards than a shoe has, so any divisor will do for those.
        let (left, one) = (left(shoe.len(), Packed::LEN), Lanes::splat(simd, 1.0));
        let mut all = one;
        for gone in 0..longest {
            all = all * (left - f64::from(gone as u8)).at_least(1.0);
        }
        let mut run = one / all;
        for cards in (1..=longest).rev() {
            self.runs[cards] = run;
            run = run * (left - f64::from(cards as u8 - 1)).at_least(1.0);
        }
    }
}
