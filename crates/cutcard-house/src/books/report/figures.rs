//! A report's figures: what the house held, and what it should have.

use cutcard_core::Money;
use serde::Serialize;
use utoipa::ToSchema;

/// Standard deviations on each side of the mean that hold 95% of results.
const BAND: f64 = 1.96;

const MILLIS_IN_AN_HOUR: f64 = 3_600_000.0;

/// How some play went for the house.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, ToSchema)]
pub struct Figures {
    /// Rounds dealt; for a kind of bet, those in which it was made.
    pub rounds: u64,
    /// The pace of one table or one player while there was play; `null` until it can be told.
    pub rounds_per_hour: Option<f64>,
    /// Every stake that was decided.
    pub wagered: Money,
    /// What went back to players, their stakes included.
    pub paid: Money,
    /// What the house kept.
    pub hold: Money,
    /// The hold as a share of what was wagered; `null` if nothing was.
    pub hold_rate: Option<f64>,
    /// The hold that basic strategy would give; `null` where there is no such figure.
    pub expected: Option<Expectation>,
}

/// What the house should hold from the same stakes against basic strategy.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ToSchema)]
pub struct Expectation {
    /// The mean.
    pub hold: Money,
    /// The bottom of the band in which chance alone leaves 95% of holds.
    pub low: Money,
    /// The top of that band.
    pub high: Money,
}

/// The takings of one kind of bet under one set of rules, or a sum of such.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Sum {
    pub(super) rounds: u64,
    /// How many gaps between rounds were timed, and how long they took in all.
    pub(super) gaps: u64,
    pub(super) millis: u64,
    pub(super) wagered: Money,
    pub(super) paid: Money,
    /// The hold's mean and variance in cents; not a number if any part of it is unknown.
    pub(super) mean: f64,
    pub(super) variance: f64,
}

impl Sum {
    /// Adds the money of `more`, and its rounds too unless another bet has counted them.
    pub(super) fn add(&mut self, more: &Sum, with_rounds: bool) {
        if with_rounds {
            self.rounds += more.rounds;
            self.gaps += more.gaps;
            self.millis += more.millis;
        }
        self.wagered += more.wagered;
        self.paid += more.paid;
        self.mean += more.mean;
        self.variance += more.variance;
    }

    pub(super) fn figures(&self) -> Figures {
        let Sum { rounds, wagered, paid, mean, .. } = *self;
        let (hold, reach) = (wagered - paid, BAND * self.variance.sqrt());
        let cents = |amount: f64| Money::from_cents(amount.round() as i64);
        Figures {
            rounds,
            rounds_per_hour: (self.millis > 0)
                .then(|| self.gaps as f64 * MILLIS_IN_AN_HOUR / self.millis as f64),
            wagered,
            paid,
            hold,
            hold_rate: (!wagered.is_zero()).then(|| hold.cents() as f64 / wagered.cents() as f64),
            expected: (mean + reach).is_finite().then(|| Expectation {
                hold: cents(mean),
                low: cents(mean - reach),
                high: cents(mean + reach),
            }),
        }
    }
}
