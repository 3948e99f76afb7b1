//! The ways in which a split can grow into more hands, and the exact return of them all.

use std::cell::OnceCell;

use cutcard_core::{Move, Suit};
use cutcard_strategy::{Row, Section};

use super::split::Gain;
use super::{Opening, Pair, Policy, Solution, Split, Stakes, TIE, dry};
use crate::cards::VALUES;
use crate::suits::Suits;
use crate::{AnalysisError, Splits};

const MOST_HANDS: usize = 4;

/// What is known of a split hand's second card.
#[derive(Clone, Copy, PartialEq)]
enum Second {
    /// Nothing, as the hand could not be split again.
    Any,
    /// It has another value than the pair.
    Other,
    /// It has the pair's value and stays, though if it `pairs` it could have been split off.
    Same { suit: Option<Suit>, pairs: bool },
}

#[derive(Clone, Copy)]
struct SplitHand {
    stakes: Stakes,
    /// The suit of its first card, if that is known and matters.
    suit: Option<Suit>,
    second: Second,
}

/// The second cards dealt to a split pair's hands, for as long as they could be split again.
#[derive(Clone, Copy)]
struct Deal {
    hands: [SplitHand; MOST_HANDS],
    count: usize,
    /// How many of those cards had the pair's value, and how many did not.
    same: usize,
    others: usize,
    /// The chance that the former had the ranks and suits that they did.
    share: f64,
    matching: u16,
    unseen: Option<Suits>,
}

/// One pair's split.
struct Resplits<'a, 'solved> {
    solution: &'a Solution<'solved>,
    split: &'a Split<'a>,
    pair: &'a Pair,
    first: Deal,
    /// Whether suits decide if a pair is split again. Otherwise those of later pairs stay unknown.
    by_suit: bool,
    /// Gains that are worked out, by the stakes, the first card's suit, and whether the second card
    /// has another value or the pair's.
    gains: [[[OnceCell<Gain>; 2]; 5]; 2],
}

impl Split<'_> {
    /// The return of splitting a hand that has these stakes.
    pub(super) fn returned(
        &self,
        solution: &Solution,
        pair: &Pair,
        stakes: Stakes,
    ) -> Result<f64, AnalysisError> {
        dry::check_split(solution, self, pair, stakes)?;
        let unseen = self.returns.finishes.shoe.without(self.value);
        // Every hand was charged for its stake, but the first hand's is not an added one.
        let (_, gain) = Resplits::new(solution, self, pair, stakes).best();
        Ok(gain + stakes.own() * solution.matchup.risk(&unseen))
    }

    /// Shows `each` the chance of every set of hands that splitting the seat's first pair can make.
    /// Each hand has its stakes, and whether its second card has the pair's value if that is known.
    pub(crate) fn deals(
        &self,
        solution: &Solution,
        pair: &Pair,
        mut each: impl FnMut(f64, &[(Stakes, Option<bool>)]),
    ) {
        let resplits = Resplits::new(solution, self, pair, Stakes::Own);
        let unseen = self.returns.finishes.shoe.without(self.value);
        let beside = Gain::chances(unseen.count(self.value), unseen.len());
        resplits.grow(resplits.first, 0, resplits.best().0, &mut |deal| {
            let hands = deal.hands.map(|SplitHand { stakes, second, .. }| {
                (stakes, (second != Second::Any).then_some(second != Second::Other))
            });
            each(deal.share * beside.alongside(deal.same, deal.others), &hands[..deal.count]);
        });
    }
}

impl<'a, 'solved> Resplits<'a, 'solved> {
    fn new(
        solution: &'a Solution<'solved>,
        split: &'a Split<'a>,
        pair: &'a Pair,
        stakes: Stakes,
    ) -> Self {
        let (matchup, held) = (solution.matchup, pair.suits.map(|(held, _)| held));
        let (added, second) = (matchup.split_stake(pair.value), Second::Any);
        let mut hands = [SplitHand { stakes: added, suit: held.map(|it| it[1]), second }; _];
        hands[0] = SplitHand { stakes, suit: held.map(|it| it[0]), second };
        let (matching, unseen) = (pair.matching, pair.suits.map(|(_, unseen)| unseen));
        let first = Deal { hands, count: 2, same: 0, others: 0, share: 1.0, matching, unseen };
        let by_suit = matches!(solution.policy(), Policy::Chart(chart) if Section::ALL.iter().any(|&it| {
            chart.entry(it, Row::Pair(pair.value), matchup.dealer.upcard).hit_for.is_some()
        }));
        Resplits { solution, split, pair, first, by_suit, gains: <_>::default() }
    }

    /// The most hands to which a hand on an own stake resplits, and a free one, with their gain.
    fn best(&self) -> ([usize; 2], f64) {
        let most = usize::from(self.pair.most_hands);
        let chooses = matches!(self.solution.policy(), Policy::Best(Splits::Own));
        let stakes = [0, 1].map(|hand| self.first.hands[hand].stakes);
        let limits = |of| if chooses && stakes.contains(&of) { 2..=most } else { most..=most };
        let mut best = ([most; 2], f64::NEG_INFINITY);
        for own in limits(Stakes::Own).rev() {
            for free in limits(Stakes::Free).rev() {
                let mut gain = 0.0;
                self.grow(self.first, 0, [own, free], &mut |deal| gain += self.gain(deal));
                best = if gain > best.1 + TIE { ([own, free], gain) } else { best };
            }
        }
        best
    }

    /// Shows `each` every way to deal the second cards, from the `next` hand on.
    fn grow(&self, deal: Deal, next: usize, limits: [usize; 2], each: &mut dyn FnMut(&Deal)) {
        let Some(&hand) = deal.hands[..deal.count].get(next) else { return each(&deal) };
        if deal.count >= limits[hand.stakes as usize] {
            return self.grow(deal, next + 1, limits, each);
        }
        let mut other = Deal { others: deal.others + 1, ..deal };
        other.hands[next].second = Second::Other;
        self.grow(other, next + 1, limits, each);

        let mut same = |suit, pairs: bool, share: f64, unseen| {
            let mut deal = deal;
            (deal.same, deal.matching) = (deal.same + 1, deal.matching - u16::from(pairs));
            (deal.share, deal.unseen) = (deal.share * share, unseen);
            if pairs && self.resplits(hand, suit, unseen) {
                deal.hands.copy_within(next + 1..deal.count, next + 2);
                let stakes = self.solution.matchup.split_stake(self.pair.value);
                deal.hands[next + 1] = SplitHand { stakes, suit, second: Second::Any };
                self.grow(Deal { count: deal.count + 1, ..deal }, next, limits, each);
            } else {
                deal.hands[next].second = Second::Same { suit, pairs };
                self.grow(deal, next + 1, limits, each);
            }
        };
        let value = self.pair.value;
        let left = self.solution.matchup.shoe.count(value) - 2 - deal.same as u16;
        if let Some(unseen) = deal.unseen.filter(|_| self.by_suit && left > 0) {
            let held = deal.hands.map(|hand| match hand.second {
                Second::Same { suit, .. } => [hand.suit, suit],
                _ => [hand.suit; 2],
            });
            for (suit, share, unseen) in unseen.deal(value, held.as_flattened()) {
                same(Some(suit), true, share, Some(unseen));
            }
        } else {
            for (pairs, cards) in [(true, deal.matching), (false, left - deal.matching)] {
                if cards > 0 {
                    same(None, pairs, f64::from(cards) / f64::from(left), deal.unseen);
                }
            }
        }
    }

    /// Whether the policy splits a hand again when it draws a card that pairs.
    fn resplits(&self, hand: SplitHand, suit: Option<Suit>, unseen: Option<Suits>) -> bool {
        let mut splits = true;
        if let Policy::Chart(_) = self.solution.policy() {
            let Pair { value, .. } = *self.pair;
            self.split.openings(hand.stakes, value, [hand.suit, suit], unseen, |opening, _| {
                let opening = Opening { pair: Some(*self.pair), ..opening };
                splits = self.split.open(self.solution, &opening) == Move::Split;
            });
        }
        splits
    }

    /// The gain of all the hands, over the deals that go this way.
    fn gain(&self, deal: &Deal) -> f64 {
        let Deal { same, others, unseen, .. } = *deal;
        let gain = |&SplitHand { stakes, suit, second }: &SplitHand| {
            let making = |value, second, pair| {
                let mut sum = Gain::ZERO;
                self.split.openings(stakes, value, [suit, second], unseen, |opening, chance| {
                    sum =
                        sum + self.split.gain(self.solution, &Opening { pair, ..opening }) * chance;
                });
                sum
            };
            let known = &self.gains[stakes as usize][suit.map_or(4, |suit| suit as usize)];
            let value = self.pair.value;
            let apart = || {
                let seconds = VALUES.filter(|&second| second != value);
                seconds.fold(Gain::ZERO, |sum, second| sum + making(second, None, None))
            };
            let alike = |second| match self.by_suit {
                true => making(value, second, None),
                false => *known[1].get_or_init(|| making(value, None, None)),
            };
            match second {
                Second::Any => (*known[0].get_or_init(apart) + alike(None)).alongside(same, others),
                Second::Other => known[0].get_or_init(apart).alongside(same, others - 1),
                Second::Same { suit, pairs: false } => alike(suit).alongside(same - 1, others),
                Second::Same { suit, pairs: true } => {
                    making(value, suit, Some(*self.pair)).alongside(same - 1, others)
                }
            }
        };
        deal.share * deal.hands[..deal.count].iter().map(gain).sum::<f64>()
    }
}
