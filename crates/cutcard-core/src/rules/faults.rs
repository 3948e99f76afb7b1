//! What can be wrong with a draft of the rules.

use std::fmt;

use serde::Serialize;

use super::{Rules, RulesDraft, Shuffle, Surrender};
use crate::money::Money;
use crate::side_bets::SideBet;

/// One thing wrong with one rule.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, thiserror::Error)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[error("{key} {message}")]
pub struct RuleFault {
    /// The rule's key; in quotes if there is no such rule.
    pub key: String,
    /// What is wrong, worded to follow the key.
    pub message: String,
}

impl RuleFault {
    pub(super) fn new(key: impl Into<String>, message: String) -> RuleFault {
        RuleFault { key: key.into(), message }
    }
}

/// Everything that is wrong with a set of rules.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub struct RuleFaults(pub(super) Vec<RuleFault>);

impl RuleFaults {
    /// The faults, of which there is at least one.
    pub fn faults(&self) -> &[RuleFault] {
        &self.0
    }
}

impl fmt::Display for RuleFaults {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let [fault] = self.faults() {
            return write!(f, "bad rules: {fault}");
        }
        write!(f, "the rules have {} faults:", self.0.len())?;
        self.0.iter().try_for_each(|fault| write!(f, "\n  {fault}"))
    }
}

impl Rules {
    /// These rules, if the chips can make every bet that they offer. Only a table needs that, so
    /// rules that are stored or studied are not held to it.
    pub fn fit_for_a_table(self) -> Result<Rules, RuleFaults> {
        let (low, high) = (self.min_side_bet, self.max_side_bet);
        if !self.side_bets.is_empty() && self.chips.samples(low, high).next().is_none() {
            let message = format!("make no side bet from {low} to {high}");
            return Err(RuleFaults(vec![RuleFault::new("chips", message)]));
        }
        Ok(self)
    }
}

impl RulesDraft {
    pub(super) fn faults(&self) -> Vec<RuleFault> {
        let mut faults = Vec::from_iter(self.out_of_range());
        let in_range = |keys: &[&str]| self.out_of_range().all(|(key, _)| !keys.contains(&key));
        let in_front = self.cards_before_cut();
        if in_range(&["decks", "penetration", "burn"])
            && self.shuffle == Shuffle::CutCard
            && usize::from(self.burn) >= in_front
        {
            let fault = format!("must be fewer than the {in_front} cards in front of the cut card");
            faults.push(("burn", fault));
        }
        if in_range(&["min_bet", "max_bet"]) {
            let crossed = crossed(("min_bet", self.min_bet), ("max_bet", self.max_bet));
            faults.extend(crossed.unwrap_or_else(|| self.ante_faults()));
        }
        if in_range(&["min_side_bet", "max_side_bet"]) {
            let (min, max) = (self.min_side_bet, self.max_side_bet);
            let crossed = crossed(("min_side_bet", min), ("max_side_bet", max));
            faults.extend(crossed.unwrap_or_else(|| self.side_bet_faults()));
        }
        faults.into_iter().map(|(key, message)| RuleFault::new(key, message)).collect()
    }

    /// Nothing is ever rounded, so no legal bet may pay a fraction of a cent.
    fn ante_faults(&self) -> Faults {
        let (RulesDraft { min_bet, max_bet, natural, .. }, mut faults) = (self, Faults::new());
        if self.chips.samples(*min_bet, *max_bet).next().is_none() {
            faults.push(("chips", format!("make no ante from {min_bet} to {max_bet}")));
        }
        let indivisible = |parts| self.indivisible(*min_bet, *max_bet, parts);
        if let Some(ante) = indivisible(natural.per()) {
            let fault = format!("at {natural} would pay a fraction of a cent on an ante of {ante}");
            faults.push(("natural", fault));
        }
        if let Some(ante) = indivisible(2).filter(|_| self.surrender != Surrender::None) {
            let fault = format!("would cost a fraction of a cent on an ante of {ante}");
            faults.push(("surrender", fault));
        }
        let chip = self.chips.smallest();
        if self.insurance && chip.cents() % 2 != 0 {
            let fault = format!("goes in halves of the {chip} chip, which is a fraction of a cent");
            faults.push(("insurance", fault));
        }
        faults
    }

    fn side_bet_faults(&self) -> Faults {
        let faults = self.side_bets.iter().enumerate().filter_map(|(place, (bet, odds))| {
            let fault = if place >= SideBet::MOST {
                format!("is one too many: a table offers {} side bets at most", SideBet::MOST)
            } else if odds.len() != bet.lines.len() {
                format!("must be a list of {} odds", bet.lines.len())
            } else {
                odds.iter().find_map(|&odds| {
                    let stake =
                        self.indivisible(self.min_side_bet, self.max_side_bet, odds.per())?;
                    Some(format!(
                        "at {} would pay a fraction of a cent on a stake of {stake}",
                        *odds
                    ))
                })?
            };
            Some((bet.key(), fault))
        });
        faults.collect()
    }

    /// A stake within some limits whose cents cannot be cut into so many parts.
    fn indivisible(&self, min: Money, max: Money, parts: u16) -> Option<Money> {
        self.chips.samples(min, max).find(|stake| stake.cents() % i64::from(parts) != 0)
    }
}

/// The fault of a least bet that is above the largest.
fn crossed((min_key, min): (&'static str, Money), (max_key, max): (&str, Money)) -> Option<Faults> {
    (min > max).then(|| vec![(min_key, format!("is {min}, which is above the {max_key} of {max}"))])
}

/// Keys, each with what is wrong.
type Faults = Vec<(&'static str, String)>;
