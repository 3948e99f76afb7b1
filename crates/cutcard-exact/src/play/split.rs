//! The exact return of a split, resplits included.
//!
//! Each hand is played without regard to the others, so the cards that they draw tell it nothing on
//! average, and it is worth what it would be worth alone. Only their second cards matter, since those
//! decide how many hands there are. So it is enough to play one hand out, with up to four more cards
//! of the pair's value gone from the shoe.

use cutcard_core::Move;

use super::resplit::{alongside, sequences};
use super::walk::add;
use super::{Matchup, Pair, Solution, Visit, Walk, dry};
use crate::AnalysisError;
use crate::cards::{Cards, chance_of_run};
use crate::dealer::{Bet, ByEnd, NATURAL, standing_pays};

/// Four hands can have two cards that paired and two that might have.
const MOST_ASIDE: usize = 4;

type Gains = [[f64; 2]; MOST_ASIDE + 1];

/// One hand of a split.
pub(super) struct Split {
    /// Its expected gain over the deals in which 0, 1, … given cards elsewhere have the pair's value:
    /// first where its own second card has another value, then where it has the same.
    gains: Gains,
    /// The most points that it can take from the shoe.
    most_points: u8,
}

impl Split {
    pub(super) fn new(solution: &Solution, pair: Pair) -> Split {
        let walk = Walk::after_split(solution, pair.value);
        let shoe = walk.shoe;
        let visits = walk.finish();
        let highest = shoe.values().next_back().unwrap_or(0);
        let points = |visit: &Visit<2>| match visit.play {
            Move::Stand => visit.holding.points,
            _ => visit.holding.points + highest,
        };
        Split {
            gains: gains(solution.matchup, &shoe, &visits, pair),
            most_points: visits.iter().map(points).max().unwrap_or(0),
        }
    }

    /// The return of splitting.
    pub(super) fn returned(&self, solution: &Solution, pair: Pair) -> Result<f64, AnalysisError> {
        let unseen = solution.matchup.shoe.without(pair.value).without(pair.value);
        dry::check_split(solution, unseen, pair, self.most_points)?;

        // Of the deals in which `k` cards have the pair's value, the share in which they all pair.
        let pairing = |k: usize| chance_of_run(pair.matching, unseen.count(pair.value), k as u16);
        let any_card = |k: usize| (self.gains[k][0] + self.gains[k][1]) * pairing(k);
        let other_card = |k: usize| any_card(k) - self.gains[k][1] * pairing(k + 1);
        let mut gain = 0.0;
        for sequence in sequences(pair.most_hands) {
            if let Some(others) = sequence.others.checked_sub(1) {
                gain += sequence.others as f64 * alongside(sequence.pairs, others, &other_card);
            }
            if sequence.waiting > 0 {
                gain += sequence.waiting as f64 * sequence.chance(&any_card);
            }
        }
        // Every hand was charged for its stake, but the ante is not an added one.
        Ok(gain + solution.matchup.risk(&unseen))
    }
}

/// What the hand gets back from the dealer, less what it stakes, as in [`Split::gains`].
fn gains(matchup: &Matchup, shoe: &Cards, visits: &[Visit<2>], pair: Pair) -> Gains {
    let mut bets = Vec::with_capacity(visits.len());
    let mut units = Vec::with_capacity(visits.len());
    let mut stake_pays: ByEnd<i8> = [-1; _];
    stake_pays[NATURAL] = -i8::from(matchup.natural_takes_all());
    for visit in visits {
        let mut staked = visit.making(Move::Double);
        add(&mut staked, visit.reached, f64::from(visit.holding.len() == 2));
        let mut standing = visit.making(Move::Stand);
        add(&mut standing, visit.doubled, 2.0);
        for (chances, pays) in
            [(staked, stake_pays), (standing, standing_pays(visit.holding.total))]
        {
            if chances != [0.0; 2] {
                bets.push(Bet { shoe: shoe.less(&visit.holding.cards), pays });
                units.push(chances);
            }
        }
    }
    let mut gains = Gains::default();
    let expected = matchup.dealer.expect_beside::<{ MOST_ASIDE + 1 }>(&bets, pair.value);
    for (units, expected) in units.into_iter().zip(expected) {
        gains.iter_mut().zip(expected).for_each(|(gains, expected)| add(gains, units, expected));
    }
    gains
}
