//! What can be wrong with a draft of the rules.

use std::fmt;

use serde::Serialize;

use super::Rules;
use super::choices::{Shuffle, Surrender};
use super::draft::RulesDraft;
use crate::money::Money;

const LARGEST_BET: Money = Money::units(10_000_000);
const LONGEST_ODDS: u32 = 10_000;

/// One thing wrong with one rule.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, thiserror::Error)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[error("{key} {message}")]
#[non_exhaustive]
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
        let has_side_bets = self.perfect_pairs.is_some() || self.twenty_one_three.is_some();
        if has_side_bets && self.chips.samples(low, high).next().is_none() {
            let message = format!("make no side bet from {low} to {high}");
            return Err(RuleFaults(vec![RuleFault::new("chips", message)]));
        }
        Ok(self)
    }
}

impl RulesDraft {
    pub(super) fn faults(&self) -> Vec<RuleFault> {
        let mut faults = Faults::default();
        let shoe_is_sound = faults.within("decks", self.decks, 1, 8)
            & faults.within("penetration", self.penetration, 0.1, 0.95)
            & faults.within("burn", self.burn, 0, 10);
        let in_front = self.cards_before_cut();
        if shoe_is_sound && self.shuffle == Shuffle::CutCard && usize::from(self.burn) >= in_front {
            faults.add(
                "burn",
                format!("must be fewer than the {in_front} cards in front of the cut card"),
            );
        }
        faults.within("max_hands", self.max_hands, 1, 4);
        if faults.limits(("min_bet", self.min_bet), ("max_bet", self.max_bet)) {
            self.check_whole_cents(&mut faults);
        }
        faults.limits(("min_side_bet", self.min_side_bet), ("max_side_bet", self.max_side_bet));
        for &odds in self.perfect_pairs.iter().flatten() {
            faults.within("perfect_pairs", odds, 1, LONGEST_ODDS);
        }
        for &odds in self.twenty_one_three.iter().flatten() {
            faults.within("twenty_one_three", odds, 1, LONGEST_ODDS);
        }
        faults.0
    }

    /// Nothing is ever rounded, so no legal bet may pay a fraction of a cent.
    fn check_whole_cents(&self, faults: &mut Faults) {
        let antes = || self.chips.samples(self.min_bet, self.max_bet);
        let indivisible = |parts: u16| antes().find(|ante| ante.cents() % i64::from(parts) != 0);
        if antes().next().is_none() {
            faults.add("chips", format!("make no ante from {} to {}", self.min_bet, self.max_bet));
        }
        if let Some(ante) = indivisible(self.natural.per()) {
            let natural = self.natural;
            faults.add(
                "natural",
                format!("at {natural} would pay a fraction of a cent on an ante of {ante}"),
            );
        }
        if let Some(ante) = indivisible(2).filter(|_| self.surrender != Surrender::None) {
            faults
                .add("surrender", format!("would cost a fraction of a cent on an ante of {ante}"));
        }
        let chip = self.chips.smallest();
        if self.insurance && chip.cents() % 2 != 0 {
            faults.add(
                "insurance",
                format!("goes in halves of the {chip} chip, which is a fraction of a cent"),
            );
        }
    }
}

#[derive(Default)]
struct Faults(Vec<RuleFault>);

impl Faults {
    fn add(&mut self, key: &str, message: String) {
        self.0.push(RuleFault::new(key, message));
    }

    fn within<T: PartialOrd + fmt::Display>(
        &mut self,
        key: &str,
        value: T,
        low: T,
        high: T,
    ) -> bool {
        let sound = low <= value && value <= high;
        if !sound {
            self.add(key, format!("must be from {low} to {high}, not {value}"));
        }
        sound
    }

    fn limits(&mut self, (min_key, min): (&str, Money), (max_key, max): (&str, Money)) -> bool {
        let cent = Money::from_cents(1);
        let sound = self.within(min_key, min, cent, LARGEST_BET)
            & self.within(max_key, max, cent, LARGEST_BET);
        if sound && min > max {
            self.add(min_key, format!("is {min}, which is above the {max_key} of {max}"));
        }
        sound && min <= max
    }
}
