//! Whether a shoe can run out inside a round, which would leave the round without a value.

use std::collections::HashSet;

use cutcard_core::Move;

use super::{Origin, Pair, Solution};
use crate::AnalysisError;
use crate::cards::Cards;
use crate::dealer::{Dealer, STANDS_FROM};
use crate::holding::Holding;

/// A hand of 20 that draws a ten.
const MOST_POINTS: u8 = 30;

/// A search that has not cleared the shoe after this many positions gives it up as too small.
const PATIENCE: usize = 200_000;

/// Checks that a hand can be played from `root` in every legal way. `shoe` still has its cards.
pub(super) fn check_hand(dealer: Dealer, shoe: &Cards, root: Holding) -> Result<(), AnalysisError> {
    let search = Search {
        dealer,
        makes: |_, play| play != Move::Double,
        pair: None,
        most_points: MOST_POINTS,
        seen: HashSet::new(),
    };
    let left = shoe.less(&root.cards);
    search.check(Position { left, holding: root, waiting: 0, resplits: 0, live: false })
}

/// Checks that a split can be played out by the solution's policy, whose hands hold `most_points`.
pub(super) fn check_split(
    solution: &Solution,
    left: Cards,
    pair: Pair,
    most_points: u8,
) -> Result<(), AnalysisError> {
    let search = Search {
        dealer: solution.matchup.dealer,
        makes: |holding, play| solution.choice(holding, Origin::Split(pair.value)) == play,
        pair: Some((pair.value, pair.matching == left.count(pair.value))),
        most_points,
        seen: HashSet::new(),
    };
    let resplits = pair.matching.min(u16::from(pair.most_hands) - 2) as u8;
    let holding = Holding::single(pair.value);
    search.check(Position { left, holding, waiting: 1, resplits, live: false })
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Position {
    left: Cards,
    holding: Holding,
    /// Split hands that are still to play.
    waiting: u8,
    resplits: u8,
    /// Whether a finished hand makes the dealer draw.
    live: bool,
}

struct Search<F> {
    dealer: Dealer,
    /// Whether the player might make a move on a holding.
    makes: F,
    /// The value that was split, and whether every card of that value pairs.
    pair: Option<(u8, bool)>,
    most_points: u8,
    seen: HashSet<Position>,
}

impl<F: Fn(Holding, Move) -> bool> Search<F> {
    fn check(mut self, start: Position) -> Result<(), AnalysisError> {
        if self.runs_dry(start) { Err(AnalysisError::ShoeTooSmall) } else { Ok(()) }
    }

    fn runs_dry(&mut self, at: Position) -> bool {
        let hands = u32::from(1 + at.waiting + at.resplits);
        let enough = hands * u32::from(self.most_points) + u32::from(STANDS_FROM);
        // The dealer's second card is never the player's to draw.
        if at.left.len() == 0 || self.seen.len() > PATIENCE {
            return true;
        } else if at.left.points() + u32::from(at.holding.points) >= enough || !self.seen.insert(at)
        {
            return false;
        }
        let [stands, hits, doubles] = match at.holding {
            holding if holding.len() < 2 => [false, true, false],
            holding if holding.total == 21 => [true, false, false],
            holding => {
                [Move::Stand, Move::Hit, Move::Double].map(|play| (self.makes)(holding, play))
            }
        };
        let natural = self.pair.is_none() && at.holding.is_two_card_21();
        (stands && self.after_hand(at, !natural))
            || ((hits || doubles) && at.left.values().any(|value| self.after_card(at, value, hits)))
    }

    fn after_card(&mut self, at: Position, value: u8, plays_on: bool) -> bool {
        let at = Position { left: at.left.without(value), ..at };
        if let Some((pair, always_pairs)) = self.pair
            && (value, at.holding.len()) == (pair, 1)
            && let Some(resplits) = at.resplits.checked_sub(1)
        {
            let dry = self.runs_dry(Position { waiting: at.waiting + 1, resplits, ..at });
            if dry || always_pairs {
                return dry;
            }
        }
        match at.holding.with(value) {
            Some(holding) if plays_on => self.runs_dry(Position { holding, ..at }),
            holding => self.after_hand(at, holding.is_some()),
        }
    }

    fn after_hand(&mut self, at: Position, live: bool) -> bool {
        let live = live || at.live;
        match (self.pair, at.waiting.checked_sub(1)) {
            (Some((value, _)), Some(waiting)) => {
                self.runs_dry(Position { holding: Holding::single(value), waiting, live, ..at })
            }
            _ if live => self.dealer_runs_dry(Holding::single(self.dealer.upcard), at.left),
            _ => at.left.len() == 0,
        }
    }

    fn dealer_runs_dry(&self, holding: Holding, left: Cards) -> bool {
        let after = |value| {
            holding.with(value).is_some_and(|next| self.dealer_runs_dry(next, left.without(value)))
        };
        self.dealer.hits(holding)
            && left.points() + u32::from(holding.points) < STANDS_FROM.into()
            && (left.len() == 0 || left.values().any(after))
    }
}
