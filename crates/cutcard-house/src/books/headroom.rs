//! Holding stakes to a player's own limits, at however many tables and nodes they play.

use cutcard_core::Money;
use cutcard_table::{Error, OwnLimits, PlayerId};

use super::allowance::Allowance;
use crate::database::{Transaction, params};
use crate::system;

/// All that a player has been given and has won in finished rounds, less all that they hold apart
/// from stakes. That leaves their open stakes, and what they have lost in rounds that go on.
const AT_RISK: &str = "SELECT CAST(
    (SELECT COALESCE(SUM(cents), 0) FROM statements WHERE player = ? AND chain = 0)
    + COALESCE((SELECT running FROM plays WHERE player = ? ORDER BY ordinal DESC LIMIT 1), 0)
    - (SELECT COALESCE(SUM(cents), 0) FROM accounts WHERE player = ? AND kind <> 'stakes')
    AS BIGINT)";

/// A player who has set themselves a limit.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Guard {
    pub(crate) player: PlayerId,
    pub(crate) limits: OwnLimits,
}

/// How much more a player's limits let them stake.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Headroom {
    allowance: Allowance,
    at_risk: Money,
}

impl Guard {
    /// A round that ends between the two reads counts twice, and never not at all.
    pub(crate) async fn headroom(self, tx: &mut Transaction) -> Result<Headroom, Error> {
        let Guard { player, limits } = self;
        let row = tx.one(AT_RISK, &params![player, player, player]).await?;
        let at_risk = row.map_or(Ok(Money::ZERO), |row| row.money(0))?.max(Money::ZERO);
        Ok(Headroom {
            allowance: Allowance::read(tx, player, limits, system::now()).await?,
            at_risk,
        })
    }
}

impl Headroom {
    /// The loss limit and what it leaves, which is below zero if it has been tightened.
    fn left(&self) -> Option<(Money, Money)> {
        let most = self.allowance.limits.in_force.loss?;
        Some((most, most - self.allowance.lost - self.at_risk))
    }

    /// Refuses to have this much more staked, if losing it all would pass the limit.
    pub(crate) fn admit(&self, more: Money) -> Result<(), Error> {
        match self.left().filter(|&(_, left)| more > left.max(Money::ZERO)) {
            Some((most, left)) => Err(loss_limit(format_args!(
                "{most} in 24 hours leaves you {} to bet, not {more}",
                left.max(Money::ZERO)
            ))),
            None => Ok(()),
        }
    }

    /// Admits a stake, and counts it against the next.
    pub(crate) fn stake(&mut self, more: Money) -> Result<(), Error> {
        self.admit(more).map(|()| self.at_risk += more.max(Money::ZERO))
    }

    /// Refuses a new round to a player whose time is up.
    pub(crate) fn require_time(&self) -> Result<(), Error> {
        self.allowance.require_time(system::now())
    }

    /// Refuses to deal to the bets that are down, if the limits no longer allow them.
    pub(crate) fn admit_deal(&self) -> Result<(), Error> {
        self.require_time()?;
        match self.left().filter(|&(_, left)| left < Money::ZERO) {
            Some((most, left)) => Err(loss_limit(format_args!(
                "{most} in 24 hours allows {} less than you have staked",
                -left
            ))),
            None => Ok(()),
        }
    }
}

fn loss_limit(rest: std::fmt::Arguments<'_>) -> Error {
    Error::conflict("loss_limit", format_args!("your loss limit of {rest}"))
}
