//! The best play of unsplit cards, and what it tells of the same cards after a split.
//!
//! A split hand draws from a shoe with one card fewer. Deal it and the dealer the shoe's cards in
//! the same order with that card and without it, and the round differs only if the card comes up.
//! That bounds what the card can do to a move's return, so most moves are ruled out at once.

use std::borrow::Cow;

use cutcard_core::Move;

use super::{ByStakes, Finishes, Hand, MOVES, Matchup, Moves, Origin, Returns, TIE, best, dry};
use crate::cards::TEN;

/// The most points that a dealer holds: 16, and a ten.
const DEALER_POINTS: u8 = 26;

/// The return of each move of every hand, by the best play afterwards.
pub(super) struct Guide<'a> {
    pub(super) returns: Returns<'a, 1>,
    /// By stakes, the place of the holding, and the move.
    worths: ByStakes<Vec<[f64; MOVES.len()]>>,
    /// No card still to come is worth fewer points than this on average.
    least_mean: f64,
    /// How far apart the best and the worst return of a hit can be, and of a double.
    spreads: [f64; 2],
}

impl<'a> Guide<'a> {
    pub(super) fn new(matchup: &'a Matchup, finishes: &'a Finishes<1>, origin: Origin) -> Self {
        let mut worths: ByStakes<Vec<_>> = <_>::default();
        for &stakes in &matchup.asked {
            worths[stakes as usize] = vec![[0.0; _]; finishes.holdings.len()];
        }
        let returns = Returns::new(matchup, Cow::Borrowed(finishes), |returns, hand, place| {
            let worths = &mut worths[hand.stakes as usize][place];
            returns.best(hand, matchup.moves(hand, origin), |play, it| worths[play as usize] = it)
        });
        let (rules, shoe) = (matchup.rules, matchup.shoe);
        let left = shoe.points().saturating_sub((TEN + dry::MOST_POINTS + DEALER_POINTS).into());
        let double = f64::from(2u8 << rules.max_doubles);
        // The best bonus returns no more than a double does.
        let hit = if rules.double_any_cards || rules.bonus_21 { double } else { 2.0 };
        let least_mean = f64::from(left) / f64::from(shoe.len());
        Guide { returns, worths, least_mean, spreads: [hit, double] }
    }

    /// The best of these moves, which the guide's own hand must have.
    pub(super) fn best(&self, hand: Hand, moves: Moves) -> Move {
        let worths = self.worths(hand);
        best(moves.iter().map(|play| (play, worths[play as usize]))).0
    }

    /// Those of these moves that could be the best with any one card gone from the shoe.
    #[inline]
    pub(super) fn in_doubt(&self, hand: Hand, moves: Moves) -> Moves {
        if moves == Moves::only(Move::Stand) || self.least_mean == 0.0 {
            return moves;
        }
        let (matchup, cards) = (self.returns.matchup, &*hand.holding);
        // Wald's identity limits the cards that a round takes on average, given the points that it
        // may take. The missing card is as likely to be each of those as any other.
        let each = 1.0 / (self.least_mean * f64::from(matchup.shoe.len() - cards.len()));
        let dealer = f64::from(DEALER_POINTS - matchup.dealer.upcard) * each;
        let both = dealer + f64::from(dry::MOST_POINTS - cards.points) * each;
        let stays = (2.0 * hand.stakes.own() + hand.stakes.free()) * dealer;
        let slacks = [
            (Move::Stand, stays),
            (Move::Hit, self.spreads[0] * both),
            (Move::Double, self.spreads[1] * both),
            (Move::Surrender, stays),
        ];
        let worths = self.worths(hand);
        let mut sure = f64::NEG_INFINITY;
        for (play, slack) in slacks {
            let least = worths[play as usize] - slack - TIE;
            sure = if moves.has(play) && least > sure { least } else { sure };
        }
        slacks.into_iter().fold(Moves::NONE, |all, (play, slack)| {
            all.with(play, moves.has(play) & (worths[play as usize] + slack >= sure))
        })
    }

    fn worths(&self, Hand { holding, stakes }: Hand) -> &[f64; MOVES.len()] {
        &self.worths[stakes as usize][self.returns.finishes.place(holding)]
    }
}
