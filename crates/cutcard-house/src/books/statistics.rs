//! A player's statistics, from a number of rows that does not grow with their history.

use std::time::Duration;

use cutcard_core::Money;
use cutcard_table::{Error, Millis, PlayerId};
use serde::Serialize;
use utoipa::ToSchema;

use super::Books;
use super::periods::SLOT;
use super::tally::{ALL_TIME, COLUMNS, Tally, slot_of};
use crate::database::{Transaction, Value, params};
use crate::system;

/// This long without a round ends a session. No such pause fits inside one slot.
pub(super) const BREAK: Duration = SLOT;

pub(super) const DAY: Duration = Duration::from_secs(24 * 60 * 60);

/// The most steps in a bankroll chart.
const STEPS: u64 = 200;

/// A player's statistics for all time, and for their latest session.
#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
pub struct Statistics {
    /// For all time.
    #[serde(flatten)]
    pub all_time: Record,
    /// Since the player last went half an hour without a round, and for a day at most.
    pub session: Record,
    /// Whether that session is still going on.
    pub in_session: bool,
}

/// How a run of rounds went.
#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
pub struct Record {
    /// The counts and the sums.
    #[serde(flatten)]
    pub tally: Tally,
    /// Hands won, lost or pushed.
    pub hands: u64,
    /// The share of those hands that were won; `null` if there are none.
    pub win_rate: Option<f64>,
    /// The bankroll before the first round, and after up to 200 evenly spaced ones.
    pub bankroll: Vec<BankrollPoint>,
}

/// How a player stood after one of their rounds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ToSchema)]
pub struct BankrollPoint {
    /// How many rounds they had played in all.
    pub rounds: u64,
    /// When.
    pub at: Millis,
    /// Their balance and their chips together.
    pub bankroll: Money,
}

/// A player's half-hourly tallies for the day up to `end`, the latest first.
pub(super) async fn day_until(
    tx: &mut Transaction,
    player: PlayerId,
    end: Millis,
) -> Result<Vec<Tally>, Error> {
    let sql = format!(
        "SELECT {COLUMNS} FROM tallies WHERE player = ? AND slot >= ? AND slot <> {ALL_TIME} ORDER BY slot DESC"
    );
    let rows = tx.all(&sql, &params![player, slot_of(end - DAY)]).await?;
    rows.iter().map(Tally::read).collect()
}

/// The latest session among tallies that come latest first.
pub(super) fn latest_session(tallies: &[Tally]) -> Tally {
    let mut session = Tally::default();
    for tally in tallies {
        if session.first_at.since(tally.last_at) >= BREAK {
            break;
        }
        session.add(tally);
    }
    session
}

impl Books {
    /// A player's statistics at the tables of the house. Practice does not count.
    pub async fn statistics(&self, player: PlayerId) -> Result<Statistics, Error> {
        let mut tx = self.readers.snapshot().await?;
        let sql = format!("SELECT {COLUMNS} FROM tallies WHERE player = ? AND slot = {ALL_TIME}");
        let all_time = tx.one(&sql, &params![player]).await?;
        let all_time = all_time.as_ref().map(Tally::read).transpose()?.unwrap_or_default();
        let session = latest_session(&day_until(&mut tx, player, all_time.last_at).await?);
        let sql = "SELECT at, cents FROM statements WHERE player = ? AND chain = 0";
        let rows = tx.all(sql, &params![player]).await?;
        let given = rows.iter().map(|row| Ok((Millis(row.get(0)?), row.money(1)?)));
        let chart = Chart { player, all_time, given: given.collect::<Result<_, Error>>()? };
        Ok(Statistics {
            all_time: chart.record(&mut tx, all_time).await?,
            session: chart.record(&mut tx, session).await?,
            in_session: session.rounds > 0 && system::now().since(session.last_at) < BREAK,
        })
    }
}

/// What it takes to draw a player's bankroll.
struct Chart {
    player: PlayerId,
    all_time: Tally,
    /// Their grant, top-ups and adjustments.
    given: Vec<(Millis, Money)>,
}

impl Chart {
    fn point(&self, rounds: u64, at: Millis, net: Money) -> BankrollPoint {
        let given = self.given.iter().filter(|(when, _)| *when <= at).map(|(_, amount)| *amount);
        BankrollPoint { rounds, at, bankroll: given.sum::<Money>() + net }
    }

    /// The record of a tally of the player's latest rounds.
    async fn record(&self, tx: &mut Transaction, tally: Tally) -> Result<Record, Error> {
        let earlier = self.all_time.rounds.saturating_sub(tally.rounds);
        let mut bankroll = Vec::new();
        if tally.rounds > 0 {
            bankroll.push(self.point(earlier, tally.first_at, self.all_time.net - tally.net));
            // Repeats fill out a short run, so that one prepared statement serves any.
            let ordinals = (1..=STEPS).map(|step| earlier + (step * tally.rounds).div_ceil(STEPS));
            let params: Vec<Value> =
                [self.player.into()].into_iter().chain(ordinals.map(Value::from)).collect();
            let sql = format!(
                "SELECT ordinal, at, running FROM plays WHERE player = ? AND ordinal IN ({}) ORDER BY ordinal",
                ["?"; STEPS as usize].join(",")
            );
            for row in tx.all(&sql, &params).await? {
                bankroll.push(self.point(row.count(0)?, Millis(row.get(1)?), row.money(2)?));
            }
        }
        let hands = tally.hands();
        let win_rate = (hands > 0).then(|| tally.won as f64 / hands as f64);
        Ok(Record { tally, hands, win_rate, bankroll })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn played(from_minute: i64, to_minute: i64) -> Tally {
        let (first_at, last_at) = (Millis(from_minute * 60_000), Millis(to_minute * 60_000));
        Tally { first_at, last_at, rounds: 2, ..Tally::default() }
    }

    #[test]
    fn a_session_reaches_back_to_the_last_pause_of_half_an_hour() {
        let tallies = [played(125, 130), played(91, 96), played(60, 61), played(40, 59)];
        assert_eq!(latest_session(&tallies), Tally { rounds: 4, ..played(91, 130) });
    }
}
