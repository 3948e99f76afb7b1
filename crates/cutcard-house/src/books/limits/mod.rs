//! Limits that players set for themselves. A tighter one holds at once, and a looser one waits.

mod headroom;

use std::ops::RangeInclusive;
use std::time::Duration;

use cutcard_core::Money;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Books;
use super::statistics::{BREAK, DAY, day_until, latest_session};
use super::tally::Tally;
use crate::clock::Millis;
use crate::error::Error;
use crate::house::House;
use crate::ids::PlayerId;
use crate::record::{Actor, HouseEvent};
use crate::store::{Row, Transaction, params, to_json};
pub(crate) use headroom::{Guard, Headroom};

/// How long a looser limit waits.
const COOLING_OFF: Duration = DAY;

const MINUTES: RangeInclusive<u32> = 1..=720;

const READ: &str = "SELECT limits FROM limits WHERE player = ?";

/// What a player allows themselves. `null` is no limit.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Limits {
    /// The most to lose in any 24 hours.
    pub loss: Option<Money>,
    /// The longest session, from 1 to 720. Half an hour without a round ends one.
    pub minutes: Option<u32>,
}

/// A player's limits, and the looser ones that they are waiting for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct OwnLimits {
    /// The limits that hold now.
    pub in_force: Limits,
    /// Those that will hold after the cooling-off period.
    pub pending: Option<PendingLimits>,
}

/// Limits that wait for the cooling-off period to end.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct PendingLimits {
    /// The limits asked for.
    pub limits: Limits,
    /// When they take effect.
    pub from: Millis,
}

/// A player's limits, and how much of them is used.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct Allowance {
    /// The limits.
    #[serde(flatten)]
    pub limits: OwnLimits,
    /// The net loss of the last 24 hours; nothing if the player is ahead.
    pub lost: Money,
    /// How long the session has run; 0 if none is going on.
    pub minutes_played: u64,
    /// When the player may bet again, if their time is up.
    pub resting_until: Option<Millis>,
}

impl OwnLimits {
    fn read(row: Option<Row>, now: Millis) -> Result<OwnLimits, Error> {
        let stored = row.map(|row| row.json::<OwnLimits>(0)).transpose()?;
        Ok(stored.unwrap_or_default().at(now))
    }

    /// The limits as they stand at this time.
    fn at(self, now: Millis) -> OwnLimits {
        match self.pending {
            Some(PendingLimits { limits, from }) if from <= now => {
                OwnLimits { in_force: limits, pending: None }
            }
            _ => self,
        }
    }

    /// Asking for anything looser than what is already pending starts the wait again.
    fn after_asking(self, asked: Limits, now: Millis) -> OwnLimits {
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
    /// These limits; `None` is no limit.
    pub fn new(loss: Option<Money>, minutes: Option<u32>) -> Limits {
        Limits { loss, minutes }
    }

    fn tighter(self, other: Limits) -> Limits {
        Limits {
            loss: self.loss.into_iter().chain(other.loss).min(),
            minutes: self.minutes.into_iter().chain(other.minutes).min(),
        }
    }

    fn check(self) -> Result<(), Error> {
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

impl Allowance {
    fn require_time(&self, now: Millis) -> Result<(), Error> {
        let Some(until) = self.resting_until else { return Ok(()) };
        let wait = until.since(now).as_secs().div_ceil(60);
        let message = format_args!("you have reached your time limit; bet again in {wait} min");
        Err(Error::conflict("time_limit", message))
    }

    /// `day` is the player's tallies for the last 24 hours, the latest first.
    fn new(limits: OwnLimits, day: &[Tally], now: Millis) -> Allowance {
        let session = Some(latest_session(day))
            .filter(|session| session.rounds > 0 && now.since(session.last_at) < BREAK);
        let minutes_played =
            session.map_or(0, |session| now.since(session.first_at).as_secs() / 60);
        let is_up = limits.in_force.minutes.is_some_and(|most| minutes_played >= most.into());
        Allowance {
            limits,
            lost: (-day.iter().map(|tally| tally.net).sum::<Money>()).max(Money::ZERO),
            minutes_played,
            resting_until: session.filter(|_| is_up).map(|session| session.last_at + BREAK),
        }
    }

    async fn read(
        tx: &mut Transaction,
        player: PlayerId,
        limits: OwnLimits,
        now: Millis,
    ) -> Result<Allowance, Error> {
        Ok(Allowance::new(limits, &day_until(tx, player, now).await?, now))
    }
}

impl Books {
    /// A player's own limits, and how much of them is used.
    pub async fn allowance(&self, player: PlayerId) -> Result<Allowance, Error> {
        let (mut tx, now) = (self.readers.snapshot().await?, Millis::now());
        let limits = OwnLimits::read(tx.one(READ, &params![player]).await?, now)?;
        Allowance::read(&mut tx, player, limits, now).await
    }
}

impl House {
    /// Sets a player's own limits. What is tighter holds at once, and the rest in 24 hours.
    pub async fn set_limits(&self, player: PlayerId, asked: Limits) -> Result<Allowance, Error> {
        asked.check()?;
        let (mut change, now) = (self.store.change_house().await?, Millis::now());
        let before = OwnLimits::read(change.tx.one(READ, &params![player]).await?, now)?;
        let limits = before.after_asking(asked, now);
        if limits == before {
            drop(change);
        } else {
            let sql = "INSERT INTO limits (player, limits) VALUES (?, ?)
                ON CONFLICT (player) DO UPDATE SET limits = excluded.limits";
            change.tx.run(sql, &params![player, &to_json(&limits)?]).await?;
            change.record(Actor::Player(player), HouseEvent::LimitsSet { player, limits }).await?;
            self.store.forget_recent().await;
            for table in self.profile(player).await?.tables {
                self.review_limits_at(table).await;
            }
        }
        self.books().allowance(player).await
    }
}

#[cfg(test)]
mod tests;
