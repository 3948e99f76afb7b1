//! Whether a shoe can run out inside a round, which would leave the round without a value.

use std::collections::HashSet;

use cutcard_core::Move;

use super::{Hand, Moves, Pair, Policy, Solution, Split, Stakes};
use crate::AnalysisError;
use crate::cards::Cards;
use crate::dealer::{Dealer, STANDS_FROM};
use crate::holding::Holding;

/// A hand of 20 that draws a ten.
pub(super) const MOST_POINTS: u8 = 30;

/// A search that has not cleared the shoe after this many positions gives it up as too small.
const PATIENCE: usize = 200_000;

/// The stakes with which a hand may draw, by a hit and by a double, and whether it may stop.
type Options = ([Option<Stakes>; 2], bool);

/// Checks that a hand can be played from `root` in every legal way. `shoe` still has its cards.
pub(super) fn check_hand(dealer: Dealer, shoe: &Cards, root: Holding) -> Result<(), AnalysisError> {
    // Whatever a double draws, hits could draw too.
    let options = |hand: Hand| ([(hand.holding.total < 21).then_some(hand.stakes), None], true);
    let search =
        Search { dealer, options, pair: None, most_points: MOST_POINTS, seen: HashSet::new() };
    let (left, hand) = (shoe.less(&root.cards), Hand { holding: root, stakes: Stakes::Own });
    search.check(Position { left, hand, waiting: 0, resplits: 0, live: false })
}

/// Checks that a split of a hand with these stakes can be played out by the solution's policy.
pub(super) fn check_split(
    solution: &Solution,
    split: &Split,
    pair: &Pair,
    stakes: Stakes,
) -> Result<(), AnalysisError> {
    let matchup = solution.matchup;
    let options = |hand: Hand| {
        // A first move may turn on suits, or on whether the cards pair.
        let varies = pair.suits.is_some() || matches!(solution.policy(), Policy::Chart(_));
        let moves = match (hand.holding.len(), varies, solution.policy()) {
            (2, true, _) | (_, _, Policy::Mixed(_)) => solution.candidates(hand, pair.value),
            _ => Moves::only(split.returns.play(hand)),
        };
        let doubles = moves.has(Move::Double).then(|| matchup.doubled(hand));
        let stops = moves.has(Move::Stand) || moves.has(Move::Surrender);
        ([moves.has(Move::Hit).then_some(hand.stakes), doubles], stops)
    };
    let (holding, added) = (Holding::single(pair.value), matchup.split_stake(pair.value));
    let left = split.returns.finishes.shoe.without(pair.value);
    let resplits = pair.matching.min(u16::from(pair.most_hands) - 2) as u8;
    let start =
        Position { left, hand: Hand { holding, stakes }, waiting: 1, resplits, live: false };
    let (dealer, pair) = (matchup.dealer, Some((pair.value, added)));
    let mut search =
        Search { dealer, options, pair, most_points: MOST_POINTS, seen: HashSet::new() };
    if !search.is_ample(start) {
        search.most_points =
            search.most_points([start.hand, Hand { holding, stakes: added }], left);
    }
    search.check(start)
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Position {
    left: Cards,
    hand: Hand,
    /// Split hands that are still to play.
    waiting: u8,
    resplits: u8,
    /// Whether a finished hand may make the dealer draw.
    live: bool,
}

struct Search<F> {
    dealer: Dealer,
    /// What the player might do with two or more cards.
    options: F,
    /// The value that was split, and the stake of each later hand.
    pair: Option<(u8, Stakes)>,
    most_points: u8,
    seen: HashSet<Position>,
}

impl<F: Fn(Hand) -> Options> Search<F> {
    fn check(mut self, start: Position) -> Result<(), AnalysisError> {
        if self.runs_dry(start) { Err(AnalysisError::ShoeTooSmall) } else { Ok(()) }
    }

    fn options(&self, hand: Hand) -> Options {
        if hand.holding.len() < 2 {
            ([Some(hand.stakes), None], false)
        } else {
            (self.options)(hand)
        }
    }

    /// The most points that one hand can come to, from these first cards and the cards `left`.
    fn most_points(&self, first: [Hand; 2], left: Cards) -> u8 {
        let (mut most, mut seen, mut open) = (0, HashSet::new(), Vec::from(first));
        let shoe = first[0].holding.cards.values().fold(left, Cards::with);
        while let Some(hand @ Hand { holding, .. }) = open.pop() {
            for stakes in self.options(hand).0.into_iter().flatten() {
                for value in shoe.less(&holding.cards).values() {
                    most = most.max(holding.points + value);
                    let next = holding.with(value).map(|holding| Hand { holding, stakes });
                    open.extend(next.filter(|&next| seen.insert(next)));
                }
            }
        }
        most
    }

    /// Whether there are points enough for every hand to take the most that it can.
    fn is_ample(&self, at: Position) -> bool {
        let hands = u32::from(1 + at.waiting + at.resplits);
        let enough = hands * u32::from(self.most_points) + u32::from(STANDS_FROM);
        at.left.points() + u32::from(at.hand.holding.points) >= enough
    }

    fn runs_dry(&mut self, at: Position) -> bool {
        // The dealer's second card is never the player's to draw.
        if at.left.len() == 0 || self.seen.len() > PATIENCE {
            return true;
        } else if self.is_ample(at) || !self.seen.insert(at) {
            return false;
        }
        let (draws, stops) = self.options(at.hand);
        let natural = self.pair.is_none() && at.hand.holding.is_two_card_21();
        (stops && self.after_hand(at, !natural))
            || draws.into_iter().flatten().any(|stakes| {
                let at = Position { hand: Hand { stakes, ..at.hand }, ..at };
                at.left.values().any(|value| self.after_card(at, value))
            })
    }

    fn after_card(&mut self, at: Position, value: u8) -> bool {
        let at = Position { left: at.left.without(value), ..at };
        if self.pair.is_some_and(|(pair, _)| (value, at.hand.holding.len()) == (pair, 1))
            && let Some(resplits) = at.resplits.checked_sub(1)
            && self.runs_dry(Position { waiting: at.waiting + 1, resplits, ..at })
        {
            return true;
        }
        match at.hand.holding.with(value) {
            Some(holding) => self.runs_dry(Position { hand: Hand { holding, ..at.hand }, ..at }),
            None => self.after_hand(at, false),
        }
    }

    fn after_hand(&mut self, at: Position, live: bool) -> bool {
        let live = live || at.live;
        match (self.pair, at.waiting.checked_sub(1)) {
            (Some((value, stakes)), Some(waiting)) => {
                let hand = Hand { holding: Holding::single(value), stakes };
                self.runs_dry(Position { hand, waiting, live, ..at })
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
