//! The ledger's rows.

use std::collections::{BTreeMap, BTreeSet};

use cutcard_core::Money;
use cutcard_table::ledger::{Account, Transfer};
use cutcard_table::{Error, Millis, PlayerId};

use crate::database::{Transaction, params};

/// An account's key in the database: its player, its table and its kind.
pub(crate) type AccountKey = (i64, i64, &'static str);

pub(crate) fn key(account: Account) -> Result<AccountKey, Error> {
    Ok(match account {
        Account::Cashier => (0, 0, "cashier"),
        Account::Balance { player } => (player.0, 0, "balance"),
        Account::Chips { table, player } => (player.0, table.number()?, "chips"),
        Account::Stakes { table, player } => (player.0, table.number()?, "stakes"),
        Account::Takings { table } => (0, table.number()?, "takings"),
    })
}

/// Posts transfers, each with its chain and its time.
pub(crate) async fn post(
    tx: &mut Transaction,
    transfers: &[(i64, Millis, &Transfer)],
) -> Result<(), Error> {
    // In order of key, so that two nodes never wait for each other's rows.
    let mut changes = BTreeMap::<AccountKey, Money>::new();
    for (account, change) in transfers.iter().flat_map(|(_, _, transfer)| transfer.postings()) {
        *changes.entry(key(account)?).or_default() += change;
    }
    changes.retain(|_, change| !change.is_zero());
    let rows: Vec<_> = changes
        .into_iter()
        .map(|((player, table, kind), change)| params![player, table, kind, change])
        .collect();
    let add = "INSERT INTO accounts (player, table_id, kind, cents) VALUES {rows}
        ON CONFLICT (player, table_id, kind) DO UPDATE SET cents = accounts.cents + excluded.cents";
    tx.for_rows(add, rows).await?;

    let lines = transfers.iter().filter_map(|&(chain, at, transfer)| {
        let (player, change) = transfer.balance_change()?;
        Some(params![player, at, chain, transfer.seq, transfer.kind.name(), change])
    });
    let list = "INSERT INTO statements (player, at, chain, seq, kind, cents) VALUES {rows}";
    tx.for_rows(list, lines.collect()).await?;
    Ok(())
}

/// Players' balances, which nobody else can change until the transaction ends. Their rows are
/// locked in order of their numbers.
pub(crate) async fn lock_balances(
    tx: &mut Transaction,
    players: BTreeSet<PlayerId>,
) -> Result<BTreeMap<PlayerId, Money>, Error> {
    let sql = "SELECT player, cents FROM accounts
        WHERE player IN (VALUES {rows}) AND table_id = 0 AND kind = 'balance'
        ORDER BY player FOR UPDATE";
    let players: Vec<_> = players.into_iter().map(|player| params![player]).collect();
    let rows = tx.for_rows(sql, players).await?;
    rows.iter().map(|row| Ok((PlayerId(row.get(0)?), row.money(1)?))).collect()
}

/// A player's money by table, where table 0 is their balance.
pub(crate) async fn holdings(
    tx: &mut Transaction,
    player: PlayerId,
) -> Result<BTreeMap<i64, Money>, Error> {
    let sql = "SELECT table_id, CAST(SUM(cents) AS BIGINT) FROM accounts WHERE player = ? AND cents <> 0 GROUP BY table_id";
    let rows = tx.all(sql, &params![player]).await?;
    rows.iter().map(|row| Ok((row.get(0)?, row.money(1)?))).collect()
}
