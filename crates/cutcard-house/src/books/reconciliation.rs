//! Checking the books against the records that they were worked out from.

use std::collections::{BTreeMap, HashMap};
use std::hash::{BuildHasher, Hash, RandomState};
use std::sync::LazyLock;

use cutcard_core::Money;
use cutcard_table::record::HouseEvent;
use cutcard_table::{Error, FinishedRound, Millis, OwnLimits, PlayerId};

use super::rows::{Play, RoundRow, Totals, rule_set};
use super::takings::{self, Takings, TakingsKey};
use super::tally::{self, Tally};
use crate::database::{Row, Transaction, Value, params};

/// Rows read at once.
const PAGE: u64 = 5000;

/// A key that is new in each process, so that no forged row can be made to hash like a true one.
static HASHER: LazyLock<RandomState> = LazyLock::new(RandomState::new);

/// The sum of some rows' hashes for each owner, which is the same in any order.
#[derive(Default)]
struct Digests(BTreeMap<i64, u64>);

impl Digests {
    fn add(&mut self, owner: i64, row: &impl Hash) {
        let sum = self.0.entry(owner).or_default();
        *sum = sum.wrapping_add(HASHER.hash_one(row));
    }
}

/// What the books should hold. It keeps the half-hourly totals, and nothing for each round.
#[derive(Default)]
pub(crate) struct Reconciliation {
    totals: Totals,
    rounds: Digests,
    plays: Digests,
    limits: BTreeMap<PlayerId, OwnLimits>,
}

impl Reconciliation {
    /// Takes in a round. Rounds may come in any order.
    pub(crate) fn add(&mut self, round: &FinishedRound) -> Result<(), Error> {
        let (row, plays) = self.totals.add(round)?;
        self.rounds.add(row.table, &row);
        plays.iter().for_each(|play| self.plays.add(play.player.0, play));
        Ok(())
    }

    /// Takes in the next event of the house's chain.
    pub(crate) fn note(&mut self, event: &HouseEvent) {
        if let HouseEvent::LimitsSet { player, limits } = *event {
            self.limits.insert(player, limits);
        }
    }

    /// Names the first part of the stored books that is not as the records give.
    pub(crate) async fn check(
        &self,
        tx: &mut Transaction,
        schema: u64,
    ) -> Result<Option<String>, Error> {
        let stored = Reconciliation::stored(tx, schema).await?;
        let rounds = first_difference(&self.rounds.0, &stored.rounds.0, PartialEq::eq);
        let plays = first_difference(&self.plays.0, &stored.plays.0, PartialEq::eq);
        let tallies = first_difference(&self.totals.tallies, &stored.totals.tallies, PartialEq::eq);
        let takings =
            first_difference(&self.totals.takings, &stored.totals.takings, Takings::allows);
        let limits = first_difference(&self.limits, &stored.limits, PartialEq::eq);
        let part = (rounds.map(|table| format!("the list of table {table}'s rounds")))
            .or(plays.map(|player| format!("player {player}'s history")))
            .or(tallies.map(|(player, _)| format!("player {player}'s statistics")))
            .or(takings.map(|key| format!("table {}'s takings", key.table)))
            .or(limits.map(|player| format!("player {player}'s own limits")));
        Ok(part.map(|part| format!("the books differ from the records in {part}")))
    }

    async fn stored(tx: &mut Transaction, schema: u64) -> Result<Reconciliation, Error> {
        // An earlier release may have written the same rules differently, and so by another id.
        let mut ids = HashMap::<i64, i64>::new();
        for row in tx.all("SELECT id, rules FROM rule_sets", &[]).await? {
            ids.insert(row.get(0)?, rule_set(&row.json(1)?));
        }
        let id_now = |id: i64| ids.get(&id).copied().unwrap_or_default();

        let mut stored = Reconciliation::default();
        each_row(tx, "rounds", RoundRow::COLUMNS, ["table_id", "round"], |row| {
            let round = RoundRow::read(row)?;
            stored.rounds.add(round.table, &RoundRow { rules: id_now(round.rules), ..round });
            Ok(())
        })
        .await?;
        each_row(tx, "tallies", tally::COLUMNS, ["player", "slot"], |row| {
            stored.totals.tallies.insert((PlayerId(row.get(0)?), row.get(1)?), Tally::read(row)?);
            Ok(())
        })
        .await?;
        let quarter = if schema == 1 { "CAST(0 AS BIGINT)" } else { "quarter" };
        let columns = format!("{}, {quarter}", takings::COLUMNS);
        each_row(tx, "takings", &columns, ["slot", "player"], |row| {
            let (key, takings) = Takings::read(row)?;
            let key = TakingsKey { rules: id_now(key.rules), ..key };
            stored.totals.takings.entry(key).or_default().add(&takings);
            Ok(())
        })
        .await?;
        for row in tx.all("SELECT player, limits FROM limits", &[]).await? {
            stored.limits.insert(PlayerId(row.get(0)?), row.json(1)?);
        }
        stored.plays = stored_plays(tx).await?;
        Ok(stored)
    }
}

async fn stored_plays(tx: &mut Transaction) -> Result<Digests, Error> {
    let (mut digests, mut previous) = (Digests::default(), (0, 0, Money::ZERO));
    let columns = "player, ordinal, at, table_id, round, running";
    each_row(tx, "plays", columns, ["player", "ordinal"], |row| {
        let (player, ordinal, running) = (row.get(0)?, row.count(1)?, row.money(5)?);
        let (_, count, before) = if previous.0 == player { previous } else { Default::default() };
        let (at, table, round) = (Millis(row.get(2)?), row.get(3)?, row.count(4)?);
        let net = Money::from_cents(running.cents().wrapping_sub(before.cents()));
        digests.add(player, &Play { player: PlayerId(player), at, table, round, net });
        if ordinal != count + 1 {
            digests.add(player, &"a gap in the numbering");
        }
        previous = (player, ordinal, running);
        Ok(())
    })
    .await?;
    Ok(digests)
}

/// Visits a table's rows in order of `key`, which is the first two of `columns` and need not be
/// unique: a page ends with all the rows that share its last key.
async fn each_row(
    tx: &mut Transaction,
    table: &str,
    columns: &str,
    key: [&str; 2],
    mut visit: impl FnMut(&Row) -> Result<(), Error>,
) -> Result<(), Error> {
    let key = key.join(", ");
    let find_end = format!(
        "SELECT {key} FROM {table} WHERE ({key}) > (?, ?) ORDER BY {key} LIMIT 1 OFFSET {PAGE}"
    );
    let read = format!(
        "SELECT {columns} FROM {table} WHERE ({key}) > (?, ?) AND ({key}) <= (?, ?) ORDER BY {key}"
    );
    let mut after = [i64::MIN; 2];
    while after != [i64::MAX; 2] {
        let end = match tx.one(&find_end, &after.map(Value::from)).await? {
            Some(row) => [row.get(0)?, row.get(1)?],
            None => [i64::MAX; 2],
        };
        let rows = tx.all(&read, &params![after[0], after[1], end[0], end[1]]).await?;
        rows.iter().try_for_each(&mut visit)?;
        after = end;
    }
    Ok(())
}

fn first_difference<'a, K: Ord, V>(
    due: &'a BTreeMap<K, V>,
    stored: &'a BTreeMap<K, V>,
    fits: fn(&V, &V) -> bool,
) -> Option<&'a K> {
    let agrees = |key| due.get(key).zip(stored.get(key)).is_some_and(|(due, it)| fits(due, it));
    due.keys().chain(stored.keys()).find(|key| !agrees(key))
}
