//! The best play of unsplit cards, and what it tells of the same cards after a split.
//!
//! A split hand draws from a shoe with one card fewer. Deal it and the dealer the shoe's cards in
//! the same order with that card and without it, and the round differs only if the card comes up.
//! That bounds what the card can do to a move's return, so most moves are ruled out at once.

use std::rc::Rc;

use cutcard_core::Move;

use super::{ByStakes, Finishes, Hand, Matchup, Moves, Origin, Returns, Stakes, TIE, dry};
use crate::cards::TEN;
use crate::holding::Holding;

/// The most points that a dealer holds: 16, and a ten.
const DEALER_POINTS: u8 = 26;

/// The best play of every hand, and the moves that are nearly as good.
pub(super) struct Guide<'a> {
    pub(super) returns: Returns<'a, 1>,
    /// The moves that could be the best with any one card gone, by the place of the holding.
    doubts: ByStakes<Vec<Moves>>,
    slack: Slack,
}

/// The most that one card gone from the shoe can change a return by.
struct Slack {
    /// By a hand's points: the chance that the card comes up if it stands, and if it draws.
    comes_up: [[f64; 2]; 22],
    /// How far apart the best and the worst return of a hit can be, and of a double.
    spreads: [f64; 2],
}

/// The return of each move, by its number. One that is not allowed has less than any.
type Worths = [f64; Move::Surrender as usize + 1];

impl<'a> Guide<'a> {
    pub(super) fn new(matchup: &'a Matchup, finishes: &'a Rc<Finishes<1>>, origin: Origin) -> Self {
        let (slack, mut doubts) = (Slack::new(matchup), ByStakes::<Vec<_>>::default());
        for &stakes in &matchup.asked {
            doubts[stakes as usize] = vec![Moves::NONE; finishes.holdings.len()];
        }
        let returns = Returns::new(matchup, Rc::clone(finishes), |returns, hand, place| {
            let (moves, mut worths) = (matchup.moves(hand, origin), [f64::NEG_INFINITY; _]);
            if moves == Moves::only(Move::Stand) {
                doubts[hand.stakes as usize][place] = moves;
                return (Move::Stand, returns.making(hand, place, Move::Stand));
            }
            let best = returns.best(hand, place, moves, |play, it| worths[play as usize] = it);
            doubts[hand.stakes as usize][place] = slack.in_doubt(hand, moves, worths);
            best
        });
        Guide { returns, doubts, slack }
    }

    /// The best of these moves, which the guide's own hand must have.
    #[inline]
    pub(super) fn best(&self, hand: Hand, moves: Moves) -> Move {
        match self.returns.play(hand) {
            play if moves.has(play) => play,
            _ => self.again(hand, moves).0,
        }
    }

    /// Those of these moves that could be the best with any one card gone from the shoe.
    #[inline]
    pub(super) fn in_doubt(&self, hand: Hand, moves: Moves) -> Moves {
        let doubts = self.doubts[hand.stakes as usize][self.returns.finishes.place(hand.holding)];
        if moves.include(doubts) {
            doubts
        } else {
            self.slack.in_doubt(hand, moves, self.again(hand, moves).1)
        }
    }

    /// Whether the two hands of a split are sure to gain less than one that keeps the pair. No
    /// resplit would then be made either, as it trades one such hand for two.
    pub(super) fn rules_out_split(&self, value: u8) -> bool {
        let (matchup, stakes) = (self.returns.matchup, Stakes::Own);
        let unseen = matchup.shoe.without(value).without(value);
        // The most that a hand may gain with so many cards gone.
        let gain = |holding: Holding, gone: f64| {
            let hand = Hand { holding, stakes };
            let (_, worths) = self.again(hand, matchup.moves(hand, Origin::Split(value)));
            let moves =
                self.slack.of(hand).map(|(play, slack)| worths[play as usize] + gone * slack);
            let risk = matchup.risk(&matchup.unseen(holding)) - gone / f64::from(unseen.len());
            moves.into_iter().fold(f64::NEG_INFINITY, f64::max) - risk
        };
        let first = Holding::single(value);
        let hands = first.draws().filter(|&(second, _)| unseen.count(second) > 0);
        let each: f64 = hands.map(|(second, hand)| unseen.chance(second) * gain(hand, 1.0)).sum();
        Holding::of([value; 2]).is_some_and(|pair| 2.0 * each < gain(pair, 0.0))
    }

    /// Weighs the moves of a hand that has fewer than the guide's own.
    fn again(&self, hand: Hand, moves: Moves) -> (Move, Worths) {
        let (place, mut worths) =
            (self.returns.finishes.place(hand.holding), [f64::NEG_INFINITY; _]);
        (self.returns.best(hand, place, moves, |play, it| worths[play as usize] = it).0, worths)
    }
}

impl Slack {
    fn new(matchup: &Matchup) -> Slack {
        let (rules, shoe) = (matchup.rules, matchup.shoe);
        let left = shoe.points().saturating_sub((TEN + dry::MOST_POINTS + DEALER_POINTS).into());
        // No card that is still to come is worth fewer points than this on average.
        let least_mean = f64::from(left) / f64::from(shoe.len());
        let comes_up = std::array::from_fn(|points| {
            // Wald's identity limits the cards that a round takes on average, given the points that
            // it may take. The missing card is as likely to be each of those as any other.
            let unseen = f64::from(shoe.len().saturating_sub(points as u16));
            let dealer = DEALER_POINTS - matchup.dealer.upcard;
            // After a bust only a hole card that makes a natural still matters.
            let hole = matchup.dealer.natural_with().map_or(0, |_| TEN);
            let round = (21 + dealer).max(dry::MOST_POINTS + hole);
            let taken = [dealer, round - points as u8];
            taken.map(|points| (f64::from(points) / (least_mean * unseen)).min(1.0))
        });
        let double = f64::from(2u8 << rules.max_doubles);
        // The best bonus returns no more than a double does.
        let hit = if rules.double_any_cards || rules.bonus_21 { double } else { 2.0 };
        Slack { comes_up, spreads: [hit, double] }
    }

    #[inline(always)]
    fn of(&self, hand: Hand) -> [(Move, f64); 4] {
        let [standing, drawing] = self.comes_up[usize::from(hand.holding.points)];
        let stays = (2.0 * hand.stakes.own() + hand.stakes.free()) * standing;
        [
            (Move::Stand, stays),
            (Move::Hit, self.spreads[0] * drawing),
            (Move::Double, self.spreads[1] * drawing),
            (Move::Surrender, stays),
        ]
    }

    #[inline(always)]
    fn in_doubt(&self, hand: Hand, moves: Moves, worths: Worths) -> Moves {
        let (slacks, mut sure) = (self.of(hand), f64::NEG_INFINITY);
        for (play, slack) in slacks {
            let least = worths[play as usize] - slack - TIE;
            sure = if least > sure { least } else { sure };
        }
        slacks.into_iter().fold(Moves::NONE, |all, (play, slack)| {
            all.with(play, moves.has(play) & (worths[play as usize] + slack >= sure))
        })
    }
}
