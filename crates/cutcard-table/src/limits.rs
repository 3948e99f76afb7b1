//! Limits that players set for themselves. A tighter one holds at once, and a looser one waits.

use std::ops::RangeInclusive;
use std::time::Duration;

use cutcard_core::Money;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::clock::Millis;
use crate::error::Error;

/// How long a looser limit waits.
const COOLING_OFF: Duration = Duration::from_secs(24 * 60 * 60);

const MINUTES: RangeInclusive<u32> = 1..=720;

/// What a player allows themselves. `null` is no limit.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Limits {
    /// The most to lose in any 24 hours.
    pub loss: Option<Money>,
    /// The longest session, from 1 to 720. Half an hour without a round ends one.
    pub minutes: Option<u32>,
}

/// A player's limits, and the looser ones that they are waiting for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct OwnLimits {
    /// The limits that hold now.
    pub in_force: Limits,
    /// Those that will hold after the cooling-off period.
    pub pending: Option<PendingLimits>,
}

/// Limits that wait for the cooling-off period to end.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct PendingLimits {
    /// The limits asked for.
    pub limits: Limits,
    /// When they take effect.
    pub from: Millis,
}

impl OwnLimits {
    /// The limits as they stand at this time.
    pub fn at(self, now: Millis) -> OwnLimits {
        match self.pending {
            Some(PendingLimits { limits, from }) if from <= now => {
                OwnLimits { in_force: limits, pending: None }
            }
            _ => self,
        }
    }

    /// Asking for anything looser than what is already pending starts the wait again.
    pub fn after_asking(self, asked: Limits, now: Millis) -> OwnLimits {
        let in_force = self.in_force.tighter(asked);
        let under_way = self.pending.filter(|pending| pending.limits.tighter(asked) == asked);
        let from = under_way.map_or(now + COOLING_OFF, |pending| pending.from);
        OwnLimits {
            in_force,
            pending: (in_force != asked).then_some(PendingLimits { limits: asked, from }),
        }
    }
}

impl Limits {
    fn tighter(self, other: Limits) -> Limits {
        Limits {
            loss: self.loss.into_iter().chain(other.loss).min(),
            minutes: self.minutes.into_iter().chain(other.minutes).min(),
        }
    }

    /// Refuses a limit that is out of range.
    pub fn check(self) -> Result<(), Error> {
        if self.loss.is_some_and(|loss| loss < Money::ZERO) {
            return Err(Error::invalid("a loss limit cannot be below zero"));
        }
        match self.minutes.filter(|minutes| !MINUTES.contains(minutes)) {
            Some(minutes) => Err(Error::invalid(format_args!(
                "a time limit is from {} to {} minutes, not {minutes}",
                MINUTES.start(),
                MINUTES.end()
            ))),
            None => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests;
