//! Chip denominations, and the amounts that they add up to.

use serde::{Deserialize, Serialize};

use crate::money::{Money, gcd};

const MOST_DENOMINATIONS: usize = 12;
const LARGEST_CHIP: Money = Money::units(1_000_000);
/// Bounds the table of payable amounts. Real sets need one or two entries.
const MOST_REMAINDERS: i64 = 1000;

/// The denominations in use at a table, smallest first.
///
/// ```
/// use cutcard_core::{Chips, Money};
///
/// let chips = Chips::try_from(vec![Money::units(5), Money::units(2)])?;
/// assert!(chips.can_pay(Money::units(6)));
/// assert!(!chips.can_pay(Money::units(3)));
/// # Ok::<(), String>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<Money>", into = "Vec<Money>")]
pub struct Chips {
    denominations: Vec<Money>,
    /// Every payable amount is a multiple of this.
    step: Money,
    /// For each remainder by the smallest chip, in steps, the least payable amount that leaves it.
    least: Vec<Money>,
}

impl Chips {
    /// The denominations, smallest first.
    pub fn denominations(&self) -> &[Money] {
        &self.denominations
    }

    /// The smallest denomination.
    pub fn smallest(&self) -> Money {
        self.denominations[0]
    }

    /// Whether one or more chips add up to exactly `amount`.
    pub fn can_pay(&self, amount: Money) -> bool {
        amount > Money::ZERO
            && amount.is_multiple_of(self.step)
            && amount >= self.least[self.slot(amount)]
    }

    /// The largest payable amount that is no more than `limit`.
    pub fn most_within(&self, limit: Money) -> Option<Money> {
        let fitting = self.least.iter().filter(|&&least| least <= limit);
        let most = fitting.map(|&least| least + (limit - least).floored_to(self.smallest())).max();
        most.filter(|amount| !amount.is_zero())
    }

    /// The two smallest payable amounts of each remainder from `low` to `high`. What divides
    /// these divides every payable amount in that range.
    pub(crate) fn samples(&self, low: Money, high: Money) -> impl Iterator<Item = Money> {
        let chip = self.smallest();
        let first = move |&least: &Money| {
            let short = (low - least).max(Money::ZERO);
            least + (short + chip - Money::from_cents(1)).floored_to(chip)
        };
        let pairs = self.least.iter().map(first).flat_map(move |amount| [amount, amount + chip]);
        pairs.filter(move |&amount| amount <= high)
    }

    fn slot(&self, amount: Money) -> usize {
        match self.least.len() {
            1 => 0,
            slots => (amount.cents() / self.step.cents()) as usize % slots,
        }
    }

    /// Adds chips to known amounts until no remainder can be reached more cheaply.
    fn find_least_amounts(&mut self) {
        self.least[0] = Money::ZERO;
        let mut fresh = vec![Money::ZERO];
        while !fresh.is_empty() {
            for amount in std::mem::take(&mut fresh) {
                for &chip in &self.denominations {
                    let slot = self.slot(amount + chip);
                    if amount + chip < self.least[slot] {
                        self.least[slot] = amount + chip;
                        fresh.push(amount + chip);
                    }
                }
            }
        }
    }
}

impl Default for Chips {
    fn default() -> Chips {
        let denominations = [1, 5, 25, 100, 500].map(Money::units).to_vec();
        Chips { denominations, step: Money::units(1), least: vec![Money::ZERO] }
    }
}

impl TryFrom<Vec<Money>> for Chips {
    type Error = String;

    fn try_from(mut denominations: Vec<Money>) -> Result<Chips, String> {
        denominations.sort_unstable();
        denominations.dedup();
        if !(1..=MOST_DENOMINATIONS).contains(&denominations.len()) {
            return Err(format!("a table has 1 to {MOST_DENOMINATIONS} denominations"));
        }
        if let Some(chip) =
            denominations.iter().find(|&&chip| chip <= Money::ZERO || chip > LARGEST_CHIP)
        {
            return Err(format!("a chip is worth 0.01 to {LARGEST_CHIP}, not {chip}"));
        }
        let step = Money::from_cents(denominations.iter().map(|chip| chip.cents()).fold(0, gcd));
        let remainders = denominations[0].cents() / step.cents();
        if remainders > MOST_REMAINDERS {
            return Err(format!(
                "the chips differ by steps of {step}; the smallest may be {MOST_REMAINDERS} such steps at most"
            ));
        }
        let mut chips =
            Chips { denominations, step, least: vec![Money::LIMIT; remainders as usize] };
        chips.find_least_amounts();
        Ok(chips)
    }
}

impl From<Chips> for Vec<Money> {
    fn from(chips: Chips) -> Vec<Money> {
        chips.denominations
    }
}
