//! The turn: one hand is in play in each lane, a seat's or the dealer's, and makes one move a step.

use fearless_simd::Simd;

use super::Features;
use super::advice::{Advice, Situation};
use super::felt::{Ahead, Cards, Felt};
use super::hand::{Hand, value};
use super::players::{SeatState, consult};
use super::record::{DEALER_BUST, DEALERS, Finished, LOST, NATURAL};
use super::variants::Stakes;
use crate::fast::lanes::{Bytes, Mask};
use crate::fast::plan::Game;

/// The numbers of a [`Game`] that every step needs, ready in lanes.
struct Terms<S: Simd> {
    dealers_place: Bytes<S>,
    ante: Bytes<S>,
    half_ante: Bytes<S>,
    natural_pays: Bytes<S>,
    /// One where the dealer hits soft 17.
    soft_margin: Bytes<S>,
    /// The value of the pair whose hands get one card each, or zero.
    one_card_pair: Bytes<S>,
    das: Mask<S>,
    takes_original_only: Mask<S>,
}

pub(super) struct Turn<'a, S: Simd> {
    game: &'a Game,
    terms: Terms<S>,
    /// A seat's place, then the dealer's, and between rounds the place after that.
    place: Bytes<S>,
    hand: Hand<S>,
    /// Kept only with `VARIANTS`.
    stakes: Stakes<'a, S>,
    /// The hand starts again from the two cards that were dealt.
    opening: Mask<S>,
    /// The hand starts again from one card of a pair.
    from_split: Mask<S>,
    doubled: Mask<S>,
    /// The hand has hit, and may still double.
    doubles_late: Mask<S>,
    splits: Bytes<S>,
    /// How many hands of a split are still to be played.
    waiting: Bytes<S>,
    /// Some hand is waiting to be compared with the dealer's total.
    live_hand: Mask<S>,
    /// Some bet depends on whether the dealer has a natural.
    open_bet: Mask<S>,
}

/// The move of a seat's hand in each lane. At most one mask is set; with none, the hand is finished.
#[derive(Clone, Copy)]
struct Move<S: Simd> {
    splits: Mask<S>,
    surrenders: Mask<S>,
    doubles: Mask<S>,
    hits: Mask<S>,
}

/// What came of a step.
pub(super) struct Outcome<S: Simd> {
    pub(super) place: Bytes<S>,
    pub(super) finished: Finished<S>,
    pub(super) refund: Bytes<S>,
    pub(super) free: Bytes<S>,
    pub(super) round_over: Mask<S>,
    /// The round is over without the second card of a dealer who has no hole card.
    pub(super) card_spared: Mask<S>,
}

impl<'a, S: Simd> Turn<'a, S> {
    #[inline(always)]
    pub(super) fn new(simd: S, game: &'a Game, seats: usize) -> Self {
        let (zero, none) = (Bytes::all(simd, 0), Mask::none(simd));
        let terms = Terms {
            dealers_place: zero + seats as i8,
            ante: zero + game.ante,
            half_ante: zero + game.ante / 2,
            natural_pays: zero + game.natural_pays,
            soft_margin: zero + i8::from(game.hits_soft_17),
            one_card_pair: zero + i8::from(!game.hit_split_aces),
            das: Mask::all(simd, game.das),
            takes_original_only: Mask::all(simd, game.takes_original_only),
        };
        Turn {
            game,
            place: terms.dealers_place + 1,
            terms,
            hand: Hand::of(zero),
            stakes: Stakes::new(simd, game),
            opening: none,
            from_split: none,
            doubled: none,
            doubles_late: none,
            splits: zero,
            waiting: zero,
            live_hand: none,
            open_bet: none,
        }
    }

    #[inline(always)]
    pub(super) fn between_rounds(&self) -> Mask<S> {
        self.place.above(self.terms.dealers_place)
    }

    /// The lanes in which a seat's net could have outgrown its byte.
    #[inline(always)]
    pub(super) fn overflowed(&self) -> Mask<S> {
        self.stakes.overflowed
    }

    /// Gives the hand in play a card, and makes its move.
    #[inline(always)]
    pub(super) fn step<F: Features>(
        &mut self,
        ahead: Ahead<S>,
        felt: &mut Felt<S>,
        players: &mut [SeatState<S, F>],
    ) -> Outcome<S> {
        self.start_round(ahead.starts);
        let (place, at_a_seat) = (self.place, self.place.below(self.terms.dealers_place));
        let cards = felt.deal::<F>(ahead, place, at_a_seat);
        let situation = self.take_card::<F>(cards, felt, at_a_seat);
        let answers = consult::<S, F>(players, self.game, ahead, place, &situation);

        let (total, early) = (self.hand.total(), at_a_seat & answers.surrendered_early);
        let chosen = self.choose::<F>(answers.advice, &situation, early);
        let hand_ends = at_a_seat & !(chosen.splits | chosen.doubles | chosen.hits);
        let seat_ends = hand_ends & self.waiting.is(0);
        let round_over = place.is(self.terms.dealers_place) & !self.dealer_hits();

        const { assert!(NATURAL == 21 + 1 && DEALER_BUST == 0) };
        let (natural, lost) = (self.opening & total.is(21), total.above(21) | chosen.surrenders);
        let mut score = lost.pick(at_a_seat.then(LOST), total.plus_one(natural));
        let stake = hand_ends.then(self.stake::<F>(natural, chosen.surrenders));
        let mut refund = self.refund(
            felt.upcard,
            stake.unless(natural),
            chosen.surrenders,
            seat_ends & !natural,
        );
        let card_spared = round_over & !self.needs_second_card(felt.upcard);

        let (mut live, free) = (hand_ends & !(lost | natural), self.stakes.progress.free);
        if F::VARIANTS {
            let paid = at_a_seat & self.stakes.is_paid(total);
            score = self.stakes.score(score, paid, !at_a_seat & total.is(22));
            live &= !paid;
            // A rescue costs its half at once.
            refund = refund.unless(self.doubled & chosen.surrenders);
            self.stakes.note(stake);
            self.stakes.double(chosen.doubles, self.hand);
            self.stakes.split(chosen.splits, hand_ends & !seat_ends, situation.first);
        }
        self.live_hand |= live;
        if F::SIDE_RULES {
            self.open_bet |= answers.open_bet | !refund.is(0);
        }
        self.move_on::<F>(chosen, hand_ends, seat_ends, round_over);
        let finished = Finished { score, stake: stake | round_over.then(DEALERS) };
        Outcome { place, finished, refund, free: hand_ends.then(free), round_over, card_spared }
    }

    #[inline(always)]
    fn start_round(&mut self, starts: Mask<S>) {
        self.place = self.place.unless(starts);
        self.opening |= starts;
        self.live_hand &= !starts;
        self.open_bet &= !starts;
    }

    #[inline(always)]
    fn take_card<F: Features>(
        &mut self,
        cards: Cards<S>,
        felt: &Felt<S>,
        at_a_seat: Mask<S>,
    ) -> Situation<S> {
        let card = self.opening.pick(cards.second, cards.next);
        let (first_rank, rank) = (F::rank(cards.first), F::rank(card));
        let (first, upcard) = (value(first_rank), felt.upcard);
        let two_cards = self.opening | self.from_split;
        self.hand = self.hand.replaced(two_cards, Hand::of(first)).with(value(rank));
        let pair =
            two_cards & rank.is(first_rank) & self.splits.below(self.game.most_splits.at(first));

        let natural_is_shown = felt.hole.is(self.game.peeks_for.at(upcard));
        let mut asked = at_a_seat & self.hand.total().below(21) & !natural_is_shown;
        let mut may_double = self.may_double::<F>();
        if F::VARIANTS {
            self.stakes.open(self.opening, cards.first);
            self.stakes.take_card(two_cards, card);
            asked &= !self.stakes.is_paid(self.hand.total());
            may_double |= self.stakes.may_redouble();
        }
        let Turn { hand, opening, stakes: Stakes { progress, .. }, .. } = *self;
        Situation { asked, hand, progress, first, pair, opening, may_double, upcard }
    }

    /// Follows the advice as far as the rules allow.
    #[inline(always)]
    fn choose<F: Features>(
        &self,
        advice: Advice<S>,
        situation: &Situation<S>,
        surrendered_early: Mask<S>,
    ) -> Move<S> {
        let Situation { asked: mut chooses, first, may_double, .. } = *situation;
        let mut surrenders = chooses & advice.surrender & !advice.split;
        if F::SIDE_RULES {
            surrenders |= surrendered_early;
            chooses &= !surrendered_early;
        }
        let splits = chooses & advice.split;
        let mut last_card = self.from_split & first.is(self.terms.one_card_pair);
        // Only a table of moves tells a doubled hand from any other.
        if !F::VARIANTS {
            last_card |= self.doubled;
        }
        let may_draw = chooses & !last_card & !(splits | surrenders);
        let doubles = may_draw & may_double & advice.double;
        Move { splits, surrenders, doubles, hits: may_draw & advice.hit & !doubles }
    }

    #[inline(always)]
    fn may_double<F: Features>(&self) -> Mask<S> {
        let on_two_cards = self.opening | (self.from_split & self.terms.das);
        if F::SIDE_RULES { on_two_cards | self.doubles_late } else { on_two_cards }
    }

    #[inline(always)]
    fn dealer_hits(&self) -> Mask<S> {
        let margin = self.hand.is_soft().then(self.terms.soft_margin);
        self.live_hand & (self.hand.total() - margin).below(17)
    }

    /// Whether any bet depends on the dealer's second card.
    #[inline(always)]
    fn needs_second_card(&self, upcard: Bytes<S>) -> Mask<S> {
        self.live_hand | (self.open_bet & (upcard.is(1) | upcard.is(10)))
    }

    #[inline(always)]
    fn stake<F: Features>(&self, natural: Mask<S>, surrenders: Mask<S>) -> Bytes<S> {
        let Terms { ante, half_ante, natural_pays, .. } = self.terms;
        if F::VARIANTS {
            return natural.pick(natural_pays, self.stakes.stake(self.hand.total(), surrenders));
        }
        surrenders.pick(half_ante, natural.pick(natural_pays, ante + self.doubled.then(ante)))
    }

    /// How much less than its stake a hand loses to a natural that the dealer had not peeked for.
    #[inline(always)]
    fn refund(
        &self,
        upcard: Bytes<S>,
        stake: Bytes<S>,
        surrenders: Mask<S>,
        pays_ante: Mask<S>,
    ) -> Bytes<S> {
        let added_stake = stake - pays_ante.then(self.terms.ante);
        let returned = self.terms.takes_original_only.then(added_stake);
        surrenders.pick(self.game.surrender_refund.at(upcard), returned)
    }

    /// Makes ready for the next step: for this hand, the next hand of a split, or the next place.
    #[inline(always)]
    fn move_on<F: Features>(
        &mut self,
        chosen: Move<S>,
        hand_ends: Mask<S>,
        seat_ends: Mask<S>,
        round_over: Mask<S>,
    ) {
        self.place = self.place.plus_one(seat_ends | round_over);
        if F::SIDE_RULES && self.game.double_any_cards {
            self.doubles_late = chosen.hits & self.may_double::<F>();
        }
        let next_hand = hand_ends & !seat_ends;
        (self.opening, self.from_split, self.doubled) =
            (seat_ends, chosen.splits | next_hand, chosen.doubles);
        self.waiting = self.waiting.plus_one(chosen.splits).minus_one(next_hand);
        self.splits = self.splits.plus_one(chosen.splits).unless(seat_ends);
    }
}
