//! The hands on which a seat makes its first decision.

use cutcard_core::Rules;
use cutcard_strategy::Situation;

use super::{Matchup, Origin};
use crate::Composition;
use crate::cards::{ACE, chance_of_run};
use crate::holding::Holding;

/// Two cards that may be split.
#[derive(Clone, Copy)]
pub(crate) struct Pair {
    pub(crate) value: u8,
    /// The unseen cards that would pair with these again: for kings, perhaps only the other kings.
    pub(crate) matching: u16,
    /// How many hands these two cards may become.
    pub(crate) most_hands: u8,
}

/// How many hands a seat may make of a pair of this value.
pub(crate) fn most_hands(rules: &Rules, value: u8) -> u8 {
    if value == ACE && !rules.resplit_aces { rules.max_hands.min(2) } else { rules.max_hands }
}

/// A hand that is about to be played.
#[derive(Clone, Copy)]
pub(crate) struct Opening {
    pub(crate) holding: Holding,
    pub(crate) origin: Origin,
    pub(crate) pair: Option<Pair>,
}

impl Opening {
    pub(crate) fn is_natural(&self) -> bool {
        self.origin == Origin::Dealt && self.holding.is_two_card_21()
    }

    pub(crate) fn situation(&self, matchup: &Matchup) -> Situation {
        let untouched = self.origin == Origin::Dealt && self.holding.len() == 2;
        let can_surrender = untouched && !self.is_natural() && matchup.offers_surrender();
        let pair = self.pair.map(|pair| pair.value);
        Situation { pair, can_surrender, ..matchup.situation(self.holding, self.origin) }
    }

    /// Every first two cards, with their chance against this upcard. `shoe` still has the upcard.
    pub(crate) fn all(matchup: &Matchup, shoe: Composition) -> Vec<(Opening, f64)> {
        let mut all = Vec::new();
        for first in matchup.shoe.values() {
            let rest = matchup.shoe.without(first);
            for second in rest.values().filter(|&second| second <= first) {
                let Some(holding) = Holding::of([first, second]) else { continue };
                let orders = if first == second { 1.0 } else { 2.0 };
                let chance = orders * matchup.shoe.chance(first) * rest.chance(second);
                let mut deal = |pair, share: f64| {
                    all.push((Opening { holding, origin: Origin::Dealt, pair }, chance * share));
                };
                let mut unpaired = 1.0;
                if first == second && matchup.rules.max_hands > 1 {
                    for (pair, share) in pairs(matchup, shoe, first) {
                        deal(Some(pair), share);
                        unpaired -= share;
                    }
                }
                if unpaired > super::TIE {
                    deal(None, unpaired);
                }
            }
        }
        all
    }
}

/// The pairs that two cards of one value may be, with the share of each. There are several only for
/// tens that pair by rank, where it also matters whether the upcard is of that rank.
fn pairs(matchup: &Matchup, shoe: Composition, value: u8) -> Vec<(Pair, f64)> {
    let (upcard, most_hands) = (matchup.dealer.upcard, most_hands(matchup.rules, value));
    let mut pairs = Vec::new();
    for (rank, count) in shoe.ranks_of(upcard) {
        let upcard_share = chance_of_run(count, shoe.cards().count(upcard), 1);
        for (_, count) in shoe.without_rank(rank).iter().flat_map(|shoe| shoe.ranks_of(value)) {
            if let Some(matching) = count.checked_sub(2) {
                let share = upcard_share * chance_of_run(count, matchup.shoe.count(value), 2);
                pairs.push((Pair { value, matching, most_hands }, share));
            }
        }
    }
    pairs
}
