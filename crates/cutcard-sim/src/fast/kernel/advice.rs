//! Asks a compiled chart what each lane's hand should do.

use cutcard_core::Move;
use fearless_simd::Simd;

use super::hand::Hand;
use crate::fast::lanes::{Bytes, Mask};
use crate::fast::plan::{Exceptions, Game, LOWEST_HARD_ROW, Question, Questions, Scope};

/// A hand, and all else but the count that its play may depend on.
#[derive(Clone, Copy)]
pub(super) struct Situation<S: Simd> {
    pub(super) hand: Hand<S>,
    /// The value of the hand's first card.
    pub(super) first: Bytes<S>,
    /// The hand is a pair that may be split.
    pub(super) pair: Mask<S>,
    /// The hand is the two cards that were dealt.
    pub(super) opening: Mask<S>,
    /// The upcard's value.
    pub(super) upcard: Bytes<S>,
}

/// The running count of the cards that have been face up, and the last card to have left the shoe.
#[derive(Clone, Copy)]
pub(super) struct Seen<S: Simd> {
    pub(super) count: Bytes<S>,
    pub(super) last_card: usize,
}

/// The moves that a player would make. The first of them that the hand may make is made.
#[derive(Clone, Copy)]
pub(super) struct Advice<S: Simd> {
    pub(super) split: Mask<S>,
    pub(super) surrender: Mask<S>,
    pub(super) double: Mask<S>,
    pub(super) hit: Mask<S>,
}

impl<S: Simd> Advice<S> {
    /// This advice, but for `other` in the lanes of `mask`.
    #[inline(always)]
    pub(super) fn replaced(self, mask: Mask<S>, other: Self) -> Self {
        Advice {
            split: mask.choose(other.split, self.split),
            surrender: mask.choose(other.surrender, self.surrender),
            double: mask.choose(other.double, self.double),
            hit: mask.choose(other.hit, self.hit),
        }
    }
}

impl<S: Simd> Situation<S> {
    /// A chart's advice, with its exceptions if the count is given. For 21 or more it means nothing.
    #[inline(always)]
    pub(super) fn advice(
        &self,
        game: &Game,
        chart: &Questions,
        seen: Option<Seen<S>>,
    ) -> Advice<S> {
        let mut advice = Advice {
            split: self.ask_of_pair(&chart.split, seen),
            surrender: self.opening.nowhere(),
            double: self.ask_of_total(&chart.double, seen),
            hit: self.ask_of_total(&chart.hit, seen),
        };
        if game.has_surrender {
            advice.surrender = self.ask_of_total(&chart.surrender, seen);
        }
        if let Some(seen) = seen {
            for set in &chart.further {
                let applies = self.is_exception(set, set.scope, seen);
                match set.play {
                    Move::Split => advice.split ^= applies,
                    Move::Surrender => advice.surrender ^= applies,
                    Move::Double => advice.double ^= applies,
                    _ => advice.hit ^= applies,
                }
            }
        }
        Advice {
            split: advice.split & self.pair,
            surrender: advice.surrender & self.opening,
            ..advice
        }
    }

    #[inline(always)]
    fn ask_of_total(&self, question: &Question<2>, seen: Option<Seen<S>>) -> Mask<S> {
        let ([hard_rows, soft_rows], hard) = (&question.rows, self.hand.hard);
        let hard_row = hard_rows.at(hard.excess_over(LOWEST_HARD_ROW));
        let row = self.hand.is_soft().pick(soft_rows.at(hard), hard_row);
        self.answer(question, row, Scope::Total, seen)
    }

    #[inline(always)]
    fn ask_of_pair(&self, question: &Question<1>, seen: Option<Seen<S>>) -> Mask<S> {
        let [later_rows, opening_rows] = &question.rows;
        let row = self.opening.pick(opening_rows.at(self.first), later_rows.at(self.first));
        self.answer(question, row, Scope::Pair, seen)
    }

    #[inline(always)]
    fn answer<const SETS: usize>(
        &self,
        question: &Question<SETS>,
        row: Bytes<S>,
        scope: Scope,
        seen: Option<Seen<S>>,
    ) -> Mask<S> {
        let mut no = (row & question.columns.at(self.upcard)).is(0);
        if let Some(seen) = seen {
            for set in &question.at_hand {
                no ^= self.is_exception(set, scope, seen);
            }
        }
        !no
    }

    #[inline(always)]
    fn is_exception(&self, set: &Exceptions, scope: Scope, seen: Seen<S>) -> Mask<S> {
        let name = match scope {
            Scope::Total => self.hand.hard | self.hand.is_soft().then(Scope::SOFT),
            Scope::Pair => self.pair.then(self.first),
            Scope::OpeningPair => (self.pair & self.opening).then(self.first),
        };
        let limit = set.limits.after(seen.last_card).at(self.upcard);
        name.is(set.hands.at(self.upcard)) & seen.count.above(limit)
    }
}
