//! What a seat stakes before the deal.

use serde::{Deserialize, Serialize};

use crate::money::Money;
use crate::refusal::Refusal;
use crate::rules::Rules;
use crate::settlement::BetKind;

/// An ante and its side bets. A side bet of zero is no bet.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Wager {
    /// The main bet.
    pub ante: Money,
    /// The stake on Perfect Pairs.
    #[serde(default, skip_serializing_if = "Money::is_zero")]
    pub perfect_pairs: Money,
    /// The stake on 21+3.
    #[serde(default, skip_serializing_if = "Money::is_zero")]
    pub twenty_one_three: Money,
}

impl Wager {
    /// An ante alone.
    pub fn ante(ante: Money) -> Wager {
        Wager { ante, ..Wager::default() }
    }

    /// The same wager with this stake on Perfect Pairs.
    pub fn with_perfect_pairs(self, perfect_pairs: Money) -> Wager {
        Wager { perfect_pairs, ..self }
    }

    /// The same wager with this stake on 21+3.
    pub fn with_twenty_one_three(self, twenty_one_three: Money) -> Wager {
        Wager { twenty_one_three, ..self }
    }

    /// All the stakes together.
    pub fn total(self) -> Money {
        self.ante + self.perfect_pairs + self.twenty_one_three
    }

    /// Checks that `rules` offer these bets, within their limits and in their chips.
    pub fn check(self, rules: &Rules) -> Result<(), Refusal> {
        check_stake(rules, BetKind::Ante, self.ante, rules.min_bet, rules.max_bet)?;
        for (bet, stake, offered) in [
            (BetKind::PerfectPairs, self.perfect_pairs, rules.perfect_pairs.is_some()),
            (BetKind::TwentyOneThree, self.twenty_one_three, rules.twenty_one_three.is_some()),
        ] {
            match (stake.is_zero(), offered) {
                (true, _) => {}
                (false, true) => {
                    check_stake(rules, bet, stake, rules.min_side_bet, rules.max_side_bet)?
                }
                (false, false) => return Err(Refusal::BetNotOffered(bet)),
            }
        }
        Ok(())
    }
}

/// Checks that a stake is within its limits and can be put down in the table's chips.
pub(crate) fn check_stake(
    rules: &Rules,
    bet: BetKind,
    stake: Money,
    min: Money,
    max: Money,
) -> Result<(), Refusal> {
    if !(min..=max).contains(&stake) {
        Err(Refusal::OutsideLimits { bet, stake, min, max })
    } else if !rules.chips.can_pay(stake) {
        Err(Refusal::NotInChips(stake))
    } else {
        Ok(())
    }
}
