//! Every change to a player's balance, with its cause.

use cutcard_core::Money;
use cutcard_table::record::{Entry, HouseEvent};
use cutcard_table::{Error, Millis, PlayerId, TableId};
use serde::Serialize;
use utoipa::ToSchema;

use super::Books;
use super::accounts::holdings;
use super::rounds::table_name;
use crate::database::{Transaction, params};

const PAGE: u64 = 50;

/// A page of a player's statement, the latest line first.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, ToSchema)]
pub struct Statement {
    /// Up to 50 lines.
    pub lines: Vec<StatementLine>,
    /// What to give as `from` for the next page; `null` on the last.
    pub next: Option<u64>,
}

/// One change to a balance.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, ToSchema)]
pub struct StatementLine {
    /// When it was made.
    pub at: Millis,
    /// `grant`, `top_up`, `adjustment`, `buy_in` or `cash_out`.
    pub kind: String,
    /// The change, up or down.
    pub amount: Money,
    /// The balance after it.
    pub balance: Money,
    /// The table whose chain has the cause; `null` for the house's own.
    pub table: Option<TableId>,
    /// That table's name.
    pub table_name: Option<String>,
    /// The number of the event that caused it, in that chain.
    pub seq: u64,
    /// The pit boss's reason for an adjustment.
    pub reason: Option<String>,
}

impl Books {
    /// A page of a player's statement, leaving out the latest `skip` lines.
    pub async fn statement(&self, player: PlayerId, skip: u64) -> Result<Statement, Error> {
        let latest = "SELECT at, kind, cents, chain, seq FROM statements WHERE player = ?
            ORDER BY at DESC, chain DESC, seq DESC LIMIT ?";
        let mut tx = self.readers.snapshot().await?;
        let sql =
            format!("SELECT CAST(COALESCE(SUM(cents), 0) AS BIGINT) FROM ({latest}) AS later");
        let later = tx.one(&sql, &params![player, skip]).await?.map(|row| row.money(0));
        let mut balance = holdings(&mut tx, player).await?.remove(&0).unwrap_or_default()
            - later.transpose()?.unwrap_or_default();

        let rows = tx.all(&format!("{latest} OFFSET ?"), &params![player, PAGE + 1, skip]).await?;
        let mut lines = Vec::new();
        for row in rows.iter().take(PAGE as usize) {
            let (amount, chain, seq) = (row.money(2)?, row.get(3)?, row.count(4)?);
            let (table, table_name, reason) = match chain {
                0 => (None, None, reason(&mut tx, seq).await?),
                _ => {
                    let table = TableId::House(chain);
                    (Some(table), Some(table_name(&mut tx, table).await?), None)
                }
            };
            let (at, kind) = (Millis(row.get(0)?), row.get(1)?);
            lines.push(StatementLine { at, kind, amount, balance, table, table_name, seq, reason });
            balance -= amount;
        }
        Ok(Statement { next: (rows.len() > lines.len()).then(|| skip + PAGE), lines })
    }
}

/// The reason in this event of the house's chain, if it is an adjustment.
async fn reason(tx: &mut Transaction, seq: u64) -> Result<Option<String>, Error> {
    let sql = "SELECT body FROM entries WHERE chain = 0 AND seq = ?";
    let Some(row) = tx.one(sql, &params![seq]).await? else { return Ok(None) };
    Ok(match row.json::<Entry<HouseEvent>>(0)?.events.pop() {
        Some(HouseEvent::Adjusted { reason, .. }) => Some(reason),
        _ => None,
    })
}
