//! The rules that every step needs, ready in lanes.

use fearless_simd::Simd;

use super::hand::Hand;
use crate::fast::lanes::{Bytes, Mask};
use crate::fast::plan::Game;

pub(super) struct Terms<'a, S: Simd> {
    pub(super) game: &'a Game,
    pub(super) dealers_place: Bytes<S>,
    ante: Bytes<S>,
    half_ante: Bytes<S>,
    pub(super) natural_pays: Bytes<S>,
    /// One where the dealer hits soft 17.
    soft_margin: Bytes<S>,
    /// The value of the pair whose hands get one card each, or zero.
    pub(super) one_card_pair: Bytes<S>,
    pub(super) das: Mask<S>,
    takes_original_only: Mask<S>,
}

impl<'a, S: Simd> Terms<'a, S> {
    #[inline(always)]
    pub(super) fn new(simd: S, game: &'a Game, seats: usize) -> Self {
        let zero = Bytes::all(simd, 0);
        Terms {
            game,
            dealers_place: zero + seats as i8,
            ante: zero + game.ante,
            half_ante: zero + game.ante / 2,
            natural_pays: zero + game.natural_pays,
            soft_margin: zero + i8::from(game.hits_soft_17),
            one_card_pair: zero + i8::from(!game.hit_split_aces),
            das: Mask::all(simd, game.das),
            takes_original_only: Mask::all(simd, game.takes_original_only),
        }
    }

    #[inline(always)]
    pub(super) fn dealer_hits(&self, hand: Hand<S>) -> Mask<S> {
        (hand.total() - hand.is_soft().then(self.soft_margin)).below(17)
    }

    /// What a hand of an ordinary game wins or loses.
    #[inline(always)]
    pub(super) fn stake(
        &self,
        natural: Mask<S>,
        doubled: Mask<S>,
        surrenders: Mask<S>,
    ) -> Bytes<S> {
        let Terms { ante, half_ante, natural_pays, .. } = *self;
        surrenders.pick(half_ante, natural.pick(natural_pays, ante + doubled.then(ante)))
    }

    /// How much less than its stake a hand loses to a natural that the dealer had not peeked for.
    #[inline(always)]
    pub(super) fn refund(
        &self,
        upcard: Bytes<S>,
        stake: Bytes<S>,
        surrenders: Mask<S>,
        pays_ante: Mask<S>,
    ) -> Bytes<S> {
        let added_stake = stake - pays_ante.then(self.ante);
        let returned = self.takes_original_only.then(added_stake);
        surrenders.pick(self.game.surrender_refund.at(upcard), returned)
    }
}
