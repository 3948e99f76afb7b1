//! Numbers for several bets in step, one to a vector lane.
//!
//! Everything is inlined, so that it is compiled again for each instruction set. Nothing is fused
//! or reordered, so every one of them gives the same bits.

use std::ops::{Add, Div, Mul, Sub};

use fearless_simd::f64x8;
use fearless_simd::prelude::*;

use super::{BUST, Bet};
use crate::cards::{Cards, Packed};

const VECTORS: usize = 2;
pub(super) const LANES: usize = 8 * VECTORS;

/// More cards than a dealer ever draws, with those set aside.
pub(super) const MOST_CARDS: usize = 18;

/// A number for each lane.
#[derive(Clone, Copy)]
pub(super) struct Lanes<S: Simd>([f64x8<S>; VECTORS]);

impl<S: Simd> Lanes<S> {
    #[inline(always)]
    pub(super) fn splat(simd: S, number: f64) -> Self {
        Lanes([f64x8::splat(simd, number); _])
    }

    #[inline(always)]
    fn new(simd: S, of: impl Fn(usize) -> f64) -> Self {
        let mut lanes = [0.0; LANES];
        for (lane, number) in lanes.iter_mut().enumerate() {
            *number = of(lane);
        }
        let mut all = Lanes::splat(simd, 0.0);
        for (vector, lanes) in all.0.iter_mut().zip(lanes.as_chunks().0) {
            *vector = f64x8::load_array_ref(simd, lanes);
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
        self.0[lane / 8][lane % 8]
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
                self.$method(Lanes::splat(self.0[0].simd, number))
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
    /// What each other end pays over what a bust does. Busts then need not be added up at all.
    pub(super) pays_more: [Lanes<S>; BUST],
    /// Whether that is anything, in some lane. A hand of 21 need only look at the dealer's 21s.
    pub(super) matters: [bool; BUST],
}

impl<S: Simd> Bets<S> {
    #[inline(always)]
    pub(super) fn none(simd: S) -> Self {
        let (zero, one) = (Lanes::splat(simd, 0.0), Lanes::splat(simd, 1.0));
        Bets {
            counts: [zero; _],
            runs: [one; _],
            bust_pays: zero,
            pays_more: [zero; _],
            matters: [false; _],
        }
    }

    /// Puts these bets in the first lanes, with their runs of up to `longest` cards.
    #[inline(always)]
    pub(super) fn load(&mut self, simd: S, shoe: &Cards, bets: &[Bet], longest: usize) {
        let (mut held, mut pays) = ([[0; LANES]; 2], [0; LANES]);
        for (lane, bet) in (0..LANES).zip(bets) {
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
        let unlike =
            (0..LANES).fold(0, |all, lane| all | (pays[lane] ^ (paid(lane, BUST) * 0x5555)));
        for end in 0..BUST {
            self.pays_more[end] =
                Lanes::new(simd, |lane| (paid(lane, end) - paid(lane, BUST)).into());
            self.matters[end] = unlike >> (2 * end) & 3 != 0;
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
