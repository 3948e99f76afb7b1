//! A matchup, played by one policy.

use std::cell::OnceCell;
use std::rc::Rc;

use cutcard_core::Move;
use cutcard_strategy::{Chart, Reach, Situation};

use super::guide::Guide;
use super::{Decision, Mix, Mixer, Stakes, TIE};
use super::{Finishes, Hand, MOVES, Matchup, Moves, Opening, Origin, Pair, Returns, Split};
use crate::cards::{ACE, slot};
use crate::{AnalysisError, Splits};

/// How moves are chosen.
#[derive(Clone, Copy)]
pub(crate) enum Policy<'a> {
    Best(Splits),
    Chart(&'a Chart),
    Mixed(&'a Mixer<'a>),
}

/// A policy, with the returns of its unsplit hands.
enum Solved<'a> {
    Best(Box<Guide<'a>>, Splits),
    Chart(Box<Returns<'a, 1>>, &'a Chart),
    Mixed(Box<Returns<'a, 1>>, &'a Mixer<'a>),
}

/// The play of every hand of one origin, and of the splits that they make.
pub(crate) struct Solution<'a> {
    pub(crate) matchup: &'a Matchup<'a>,
    finishes: &'a Rc<Finishes<1>>,
    solved: Solved<'a>,
    /// The guide for split hands, where they lose the right to double after a hit.
    undoubling: OnceCell<Guide<'a>>,
    splits: [OnceCell<Split<'a>>; 10],
}

impl<'a> Solution<'a> {
    pub(crate) fn new(
        matchup: &'a Matchup,
        finishes: &'a Rc<Finishes<1>>,
        policy: Policy<'a>,
        origin: Origin,
    ) -> Solution<'a> {
        let solved = match policy {
            Policy::Best(splits) => {
                Solved::Best(Guide::new(matchup, finishes, origin).into(), splits)
            }
            Policy::Chart(chart) => {
                let returns = Returns::new(matchup, Rc::clone(finishes), |returns, hand, place| {
                    let play = chart.decide(matchup.situation(hand, origin), matchup.rules);
                    (play, returns.making(hand, place, play))
                });
                Solved::Chart(returns.into(), chart)
            }
            Policy::Mixed(mixer) => {
                let returns = Returns::mixed(matchup, Rc::clone(finishes), origin, mixer);
                Solved::Mixed(returns.into(), mixer)
            }
        };
        Solution { matchup, finishes, solved, undoubling: OnceCell::new(), splits: <_>::default() }
    }

    pub(crate) fn policy(&self) -> Policy<'a> {
        match self.solved {
            Solved::Best(_, splits) => Policy::Best(splits),
            Solved::Chart(_, chart) => Policy::Chart(chart),
            Solved::Mixed(_, mixer) => Policy::Mixed(mixer),
        }
    }

    pub(crate) fn returns(&self) -> &Returns<'a, 1> {
        match &self.solved {
            Solved::Best(guide, _) => &guide.returns,
            Solved::Chart(returns, _) | Solved::Mixed(returns, _) => returns,
        }
    }

    pub(crate) fn split(&self, value: u8) -> &Split<'a> {
        self.splits[slot(value)].get_or_init(|| Split::new(self, value))
    }

    /// The moves that the policy may make on a hand from splitting this value, short of a resplit.
    #[inline(always)]
    pub(super) fn candidates(&self, hand: Hand, value: u8) -> Moves {
        let (matchup, origin) = (self.matchup, Origin::Split(value));
        let (rules, moves) = (matchup.rules, matchup.moves(hand, origin));
        let second = (hand.holding.len() == 2).then(|| hand.holding.points - value);
        let draws = rules.bonus_21 && second.is_some_and(|it| Reach::is_open_to(value, it));
        match &self.solved {
            _ if draws || moves == Moves::only(Move::Stand) => moves,
            Solved::Best(guide, Splits::Own) => {
                self.after_split(guide, value).in_doubt(hand, moves)
            }
            Solved::Best(guide, Splits::Cdz) => Moves::only(guide.best(unsplit(hand), moves)),
            Solved::Chart(_, chart) => {
                let situation = matchup.situation(hand, origin);
                let plain = Moves::only(chart.decide(situation, rules));
                let pair = second.filter(|&second| second == value);
                let kept = pair.map(|_| chart.decide(Situation { pair, ..situation }, rules));
                kept.map_or(plain, |play| plain.with(play, play != Move::Split))
            }
            Solved::Mixed(..) => moves,
        }
    }

    /// The guide whose hands may double as those of a split do.
    #[inline(always)]
    fn after_split<'s>(&'s self, guide: &'s Guide<'a>, value: u8) -> &'s Guide<'a> {
        let (rules, origin) = (self.matchup.rules, Origin::Split(value));
        if rules.das || !rules.double_any_cards || (value == ACE && !rules.hit_split_aces) {
            guide
        } else {
            self.undoubling.get_or_init(|| Guide::new(self.matchup, self.finishes, origin))
        }
    }

    /// Whether a pair is so much better kept that its split need not be worked out.
    pub(crate) fn rules_out_split(&self, pair: &Pair) -> bool {
        let is_plain = pair.suits.is_none() && !self.matchup.rules.splits_free(pair.value);
        matches!(&self.solved, Solved::Best(guide, _)
            if is_plain && self.after_split(guide, pair.value).rules_out_split(pair.value))
    }

    /// The return of any move that an opening allows.
    pub(crate) fn making(&self, opening: &Opening, play: Move) -> Result<f64, AnalysisError> {
        let (matchup, Opening { hand, draw, .. }) = (self.matchup, *opening);
        Ok(match (play, &opening.pair) {
            _ if opening.is_natural() => {
                1.0 + matchup.rules.natural.to_f64() * matchup.natural_wins(hand.holding)
            }
            (Move::Surrender, _) if opening.is_untouched() => {
                matchup.surrender_return(hand.holding)
            }
            (Move::Split, Some(pair @ Pair { value, .. })) => {
                self.split(*value).returned(self, pair, hand.stakes)?
            }
            _ => self.returns().opening(hand, play, draw).plain(),
        })
    }

    /// Each move that an opening allows, with its return.
    pub(crate) fn moves(&self, opening: &Opening) -> Result<Vec<(Move, f64)>, AnalysisError> {
        let situation = opening.situation(self.matchup);
        let allowed = MOVES.into_iter().filter(|&play| situation.allows(play));
        allowed.map(|play| Ok((play, self.making(opening, play)?))).collect()
    }

    /// The policy's move on an opening, with its return.
    pub(crate) fn open(&self, opening: &Opening) -> Result<(Move, f64), AnalysisError> {
        match self.policy() {
            Policy::Best(_) => {
                let pair = opening.pair.filter(|pair| !self.rules_out_split(pair));
                Ok(best(self.moves(&Opening { pair, ..*opening })?))
            }
            Policy::Chart(chart) => {
                let play = chart.decide(opening.situation(self.matchup), self.matchup.rules);
                Ok((play, self.making(opening, play)?))
            }
            Policy::Mixed(mixer) => {
                let mix = self.mix(mixer, opening);
                let parts = mix.iter().map(|(play, share)| Ok(share * self.making(opening, play)?));
                Ok((mix.likeliest(), parts.sum::<Result<_, _>>()?))
            }
        }
    }

    pub(super) fn mix(&self, mixer: &Mixer, opening: &Opening) -> Mix {
        Mix::new(mixer, Decision::new(opening.situation(self.matchup), opening.origin))
    }

    /// The expected gain of a round that starts with one of these openings.
    pub(crate) fn gain(&self, openings: &[(Opening, f64)]) -> Result<f64, AnalysisError> {
        openings.iter().map(|(opening, chance)| Ok(chance * (self.open(opening)?.1 - 1.0))).sum()
    }
}

/// The hand that these cards would be had they not come from a split.
pub(super) fn unsplit(hand: Hand) -> Hand {
    if hand.stakes == Stakes::Free { Hand { stakes: Stakes::Own, ..hand } } else { hand }
}

/// The first of the moves that are worth the most.
pub(crate) fn best(moves: impl IntoIterator<Item = (Move, f64)>) -> (Move, f64) {
    let worst = (Move::Stand, f64::NEG_INFINITY);
    moves.into_iter().fold(worst, |best, next| if next.1 > best.1 + TIE { next } else { best })
}
