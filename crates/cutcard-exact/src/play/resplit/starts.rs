//! The two-card hands that a split makes, and how often each comes up.

use super::{Deal, Resplits, Second};
use crate::cards::VALUES;
use crate::play::split::Gain;
use crate::play::{Opening, Pair, Solution, Split, Stakes};

/// A split hand that has had its second card.
pub(in crate::play) struct Start {
    pub(in crate::play) opening: Opening,
    /// Its [weights](Gain::weights), for each time that the seat's first pair is split.
    pub(in crate::play) weights: Gain,
    /// For a pair: what all the seat's hands gain by splitting it again, times its chance.
    pub(in crate::play) resplit: f64,
}

impl Split<'_> {
    /// Shows `each` every hand that splitting the seat's first pair can make.
    pub(in crate::play) fn starts(
        &self,
        solution: &Solution,
        pair: &Pair,
        each: &mut dyn FnMut(Start),
    ) {
        let resplits = Resplits::new(solution, self, pair, Stakes::Own);
        resplits.starts(resplits.first, 0, resplits.best().0, each);
    }
}

impl Resplits<'_, '_> {
    /// The second cards of later hands tell nothing on average, so each hand is met as it is dealt.
    fn starts(&self, deal: Deal, next: usize, limits: [usize; 2], each: &mut dyn FnMut(Start)) {
        if next == deal.count {
            return;
        }
        self.deal_second(deal, next, limits, &mut |kept, resplit| {
            let (hand, value) = (kept.hands[next], self.pair.value);
            let (same, others) = kept.beside(hand.second);
            let weights = Gain::weights(same, others) * kept.share;
            let total = |deal, next| self.total(deal, next, limits);
            let gained = resplit.map_or(0.0, |it| total(it.deal, next) - total(kept, next + 1));
            let (suit, pair) = match hand.second {
                Second::Same { suit, pairs } => (suit, pairs.then_some(*self.pair)),
                _ => (None, None),
            };
            let is_dealt = |&second: &u8| match hand.second {
                Second::Any => true,
                Second::Other => second != value,
                Second::Same { .. } => second == value,
            };
            for second in VALUES.filter(is_dealt) {
                let held = [hand.suit, suit];
                self.split.openings(hand.stakes, second, held, kept.unseen, |opening, chance| {
                    let opening = Opening { pair, ..opening };
                    each(Start { opening, weights: weights * chance, resplit: gained });
                });
            }
            kept.go_on(next, resplit, |deal, next| self.starts(deal, next, limits, each));
        });
    }
}
