//! The players: what they count, how they answer the dealer's offers, and how they would play.

use fearless_simd::Simd;

use super::Features;
use super::advice::{Advice, Adviser, Seen, Situation};
use super::felt::Ahead;
use super::hand::{Hand, value};
use super::record::Line;
use super::variants::Progress;
use crate::fast::lanes::{Bytes, Mask};
use crate::fast::plan::{Game, SeatPlan};

/// Whoever decides for a seat, and for any after it that play just the same.
pub(super) struct SeatState<'a, S: Simd, F: Features> {
    plan: &'a SeatPlan,
    chart: &'a F::Chart,
    place: Bytes<S>,
    /// The running count before each card, hole cards included.
    running: &'a Line<Bytes<S>>,
    insured: &'a mut Line<Mask<S>>,
    /// The hole card's part of the running count.
    hidden: Bytes<S>,
    surrendered_early: Mask<S>,
}

/// What the players make of a step.
pub(super) struct Answers<S: Simd> {
    /// For the hand in play.
    pub(super) advice: Advice<S>,
    /// That hand was given up before the peek.
    pub(super) surrendered_early: Mask<S>,
    /// A round starts with a bet that depends on whether the dealer has a natural.
    pub(super) open_bet: Mask<S>,
}

/// Consults every player, and keeps the advice of the one whose place has the turn.
#[inline(always)]
pub(super) fn consult<S: Simd, F: Features>(
    players: &mut [SeatState<S, F>],
    game: &Game,
    ahead: Ahead<S>,
    turn: Bytes<S>,
    situation: &Situation<S>,
) -> Answers<S> {
    let none = ahead.starts.nowhere();
    let advice = Advice { split: none, surrender: none, double: none, hit: none };
    let mut answers = Answers { advice, surrendered_early: none, open_bet: none };
    for player in players {
        let place = if F::MANY_SEATS { player.plan.place } else { 0 };
        // A lone player's build is chosen by these tests, so it need not make them again.
        if F::COUNTING && (player.plan.considers_offers || !F::MANY_SEATS) {
            answers.open_bet |= player.answer_offers(game, ahead, place, situation.upcard);
        }
        let not_reached = turn.below(player.place);
        let not_passed = turn.below(player.place + player.plan.decides_for as i8);
        let own = Situation { asked: situation.asked & not_passed & !not_reached, ..*situation };
        let advice = if F::COUNTING && player.chart.reads_the_count() {
            player.chart.advice(game, &own, Some(player.seen(ahead.last_card_at(place))))
        } else {
            player.chart.advice(game, &own, None)
        };
        // WebAssembly's compiler would not see that a choice by an empty mask is no choice.
        if !F::MANY_SEATS {
            return Answers { advice, surrendered_early: player.surrendered_early, ..answers };
        }
        answers.advice = advice.replaced(not_reached, answers.advice);
        answers.surrendered_early =
            not_reached.choose(answers.surrendered_early, player.surrendered_early);
    }
    answers
}

impl<'a, S: Simd, F: Features> SeatState<'a, S, F> {
    #[inline(always)]
    pub(super) fn new(
        simd: S,
        plan: &'a SeatPlan,
        chart: &'a F::Chart,
        running: &'a Line<Bytes<S>>,
        insured: &'a mut Line<Mask<S>>,
    ) -> Self {
        let (place, hidden) = (Bytes::all(simd, plan.place as i8), Bytes::all(simd, 0));
        let surrendered_early = Mask::none(simd);
        SeatState { plan, chart, place, running, insured, hidden, surrendered_early }
    }

    /// The hole card is down whenever a seat chooses.
    #[inline(always)]
    fn seen(&self, last_card: usize) -> Seen<S> {
        Seen { count: self.running[last_card + 1] - self.hidden, last_card }
    }

    /// Decides on insurance, even money and early surrender, where a round starts. Returns the
    /// lanes where that leaves a bet that depends on a dealer natural.
    #[inline(always)]
    fn answer_offers(
        &mut self,
        game: &Game,
        ahead: Ahead<S>,
        place: usize,
        upcard: Bytes<S>,
    ) -> Mask<S> {
        let last_card = ahead.last_of_deal();
        if ahead.has_hole_card {
            let holes_tag = self.running[last_card + 1] - self.running[last_card];
            self.hidden = ahead.starts.pick(holes_tag, self.hidden);
        }
        let seen = self.seen(last_card);
        let limit = self.plan.insurance.after(last_card).at(upcard);
        if !F::SIDE_RULES {
            self.insured[ahead.step] = ahead.starts & seen.count.above(limit);
            return ahead.starts.nowhere();
        }

        let cards = ahead.dealt_to(place);
        let (first, second) = (F::rank(cards.0), F::rank(cards.1));
        let hand = Hand::of(value(first)).with(value(second));
        let natural = ahead.starts & hand.total().is(21);
        // Even money pays just what an insured natural does, and leaves no bet open.
        let limit = natural.pick(self.plan.even_money.after(last_card).at(upcard), limit);
        let is_paid = F::VARIANTS && game.variants.player_21_wins;
        let unpaid = if is_paid { ahead.starts & !natural } else { ahead.starts };
        let insures = unpaid & seen.count.above(limit);
        self.insured[ahead.step] = insures;

        if game.has_early_offer {
            let offered = game.offers_early_surrender.at(upcard).above(0) & !natural;
            let situation = Situation {
                asked: ahead.starts & offered,
                hand,
                progress: Progress::of(&game.variants, cards.0, cards.1, first.filled(0)),
                first: value(first),
                pair: first.is(second) & game.most_splits.at(value(first)).above(0),
                opening: ahead.starts,
                may_double: offered.nowhere(),
                upcard,
            };
            let advice = self.chart.advice(game, &situation, Some(seen));
            let surrenders = offered & advice.surrender & !advice.split;
            self.surrendered_early = ahead.starts.choose(surrenders, self.surrendered_early);
        }
        if game.offers_even_money { natural ^ insures } else { natural & unpaid | insures }
    }
}
