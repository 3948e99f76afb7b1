//! How much of a player's own limits is used.

use cutcard_core::Money;
use cutcard_table::{Error, Millis, OwnLimits, PlayerId};
use serde::Serialize;
use utoipa::ToSchema;

use super::Books;
use super::statistics::{BREAK, day_until, latest_session};
use super::tally::Tally;
use crate::database::{Transaction, params};
use crate::system;

/// A player's limits, and how much of them is used.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ToSchema)]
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

impl Allowance {
    pub(super) fn require_time(&self, now: Millis) -> Result<(), Error> {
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

    pub(super) async fn read(
        tx: &mut Transaction,
        player: PlayerId,
        limits: OwnLimits,
        now: Millis,
    ) -> Result<Allowance, Error> {
        Ok(Allowance::new(limits, &day_until(tx, player, now).await?, now))
    }
}

/// A player's own limits as they stand at this time.
pub(crate) async fn own_limits(
    tx: &mut Transaction,
    player: PlayerId,
    now: Millis,
) -> Result<OwnLimits, Error> {
    let row = tx.one("SELECT limits FROM limits WHERE player = ?", &params![player]).await?;
    Ok(row.map(|row| row.json::<OwnLimits>(0)).transpose()?.unwrap_or_default().at(now))
}

impl Books {
    /// A player's own limits, and how much of them is used.
    pub async fn allowance(&self, player: PlayerId) -> Result<Allowance, Error> {
        let (mut tx, now) = (self.readers.snapshot().await?, system::now());
        let limits = own_limits(&mut tx, player, now).await?;
        Allowance::read(&mut tx, player, limits, now).await
    }
}

#[cfg(test)]
mod tests;
