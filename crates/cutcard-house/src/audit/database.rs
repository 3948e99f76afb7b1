//! Auditing a whole database from one snapshot, which holds up no server.

use std::collections::BTreeMap;

use cutcard_core::Money;
use cutcard_table::ledger::Transfer;
use cutcard_table::record::{Chain, PublicKey};
use cutcard_table::verify::{AuditReport, Evidence, Finding};
use cutcard_table::{Error, ErrorKind, Millis, TableId};
use futures_util::future::BoxFuture;

use super::rooms::Rooms;
use super::rows::{Rows, surplus};
use crate::books::{Reconciliation, accounts};
use crate::database::{Database, OpenError, SqlError, Transaction, migrations, params};

/// The most findings of one audit.
const MOST_FINDINGS: usize = 100;

/// Replays every chain of a house, and holds every other table of its database against them.
/// It keeps the accounts and the half-hourly totals in memory, and nothing for each record.
///
/// It fails only if the database cannot be read at all. What is wrong in it is in the report.
pub fn audit(
    database: &Database,
    evidence: Evidence,
) -> BoxFuture<'_, Result<AuditReport, OpenError>> {
    // Unboxed, the replay would be compiled in the caller's crate, by its profile.
    Box::pin(report_on(database, evidence))
}

async fn report_on(database: &Database, evidence: Evidence) -> Result<AuditReport, OpenError> {
    let pool = database.visit().await?.readers;
    let mut report = AuditReport::default();
    let mut tx = pool.snapshot().await?;
    let schema = migrations::version(&mut tx).await?;
    let outcome = run(tx, schema, evidence, &mut report).await;
    pool.close().await;
    match outcome {
        Ok(()) => {}
        Err(Stop::Found(finding)) => report.findings.push(finding),
        Err(Stop::Unread(error)) => return Err(error.into()),
    }
    report.findings.truncate(MOST_FINDINGS);
    Ok(report)
}

/// Why the check of a chain, or the whole audit, goes no further.
#[derive(derive_more::From)]
pub(super) enum Stop {
    #[from]
    Found(Finding),
    Unread(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Stop {
        match error.kind() {
            ErrorKind::Damaged => Stop::Found(Finding::within("database", error)),
            _ => Stop::Unread(error),
        }
    }
}

impl From<SqlError> for Stop {
    fn from(cause: SqlError) -> Stop {
        Stop::Unread(Error::new(ErrorKind::Unavailable, "unavailable", cause))
    }
}

/// An audit under way.
pub(super) struct Audit<'a> {
    pub(super) tx: Transaction,
    pub(super) key: PublicKey,
    pub(super) evidence: Evidence,
    pub(super) report: &'a mut AuditReport,
    /// What the records put in each account, by player, table and kind.
    pub(super) accounts: BTreeMap<(i64, i64, &'static str), Money>,
    statements: Rows<6>,
    pub(super) commands: Rows<3>,
    pub(super) orders: Rows<4>,
    /// The database's version. It is read as it is, and never upgraded.
    pub(super) schema: u64,
    pub(super) books: Reconciliation,
    pub(super) rooms: Rooms,
    /// How many seeds the records have promised.
    pub(super) seeds: u64,
}

async fn run(
    mut tx: Transaction,
    schema: u64,
    evidence: Evidence,
    report: &mut AuditReport,
) -> Result<(), Stop> {
    let rows = tx.all("SELECT public_key FROM house", &[]).await?;
    let claimed = match rows.as_slice() {
        [row] => row.hex(0).ok(),
        _ => None,
    };
    let claimed = claimed.ok_or_else(|| Finding::within("house", "it has no one public key"))?;
    report.house_key = Some(claimed);
    let mut audit = Audit {
        tx,
        key: evidence.admit_key(claimed)?,
        evidence,
        report,
        accounts: BTreeMap::new(),
        statements: Rows::new("statements", ["player", "at", "chain", "seq", "kind", "cents"], 4),
        commands: Rows::new("commands", ["table_id", "player", "id"], 3),
        orders: Rows::new("orders", ["kind", "player", "id", "seq"], 3),
        schema,
        books: Reconciliation::default(),
        rooms: Rooms::default(),
        seeds: 0,
    };

    let register = audit.house_chain().await?;
    for &(table, room) in &register.tables {
        match audit.table_chain(table, room).await {
            Err(Stop::Found(finding)) => audit.report.findings.push(finding),
            other => other?,
        }
    }
    // The other tables can only be judged by chains that are whole.
    if audit.report.findings.is_empty() {
        audit.check_players(&register).await?;
        if schema > 2 {
            std::mem::take(&mut audit.rooms).check(&mut audit.tx, audit.report).await?;
        }
        audit.reconcile().await?;
    }
    Ok(())
}

impl Audit<'_> {
    /// Enters a chain's transfers, each with its time.
    pub(super) async fn post(
        &mut self,
        chain: Chain,
        transfers: &[(Millis, Transfer)],
    ) -> Result<(), Error> {
        let (chain, mut lines) = (chain.number()?, Vec::new());
        for (at, transfer) in transfers {
            for (account, change) in transfer.postings() {
                *self.accounts.entry(accounts::key(account)?).or_default() += change;
            }
            if let Some((player, change)) = transfer.balance_change() {
                lines.push(params![player, *at, chain, transfer.seq, transfer.kind.name(), change]);
            }
        }
        self.statements.expect(&mut self.tx, lines).await
    }

    async fn reconcile(mut self) -> Result<(), Stop> {
        self.check_accounts().await?;
        let (tx, AuditReport { findings, totals, .. }) = (&mut self.tx, self.report);
        findings.extend(self.statements.finish(tx).await?);
        findings.extend(self.commands.finish(tx).await?);
        if self.schema > 1 {
            findings.extend(self.orders.finish(tx).await?);
        }
        for (table, rows) in [
            ("entries", totals.records),
            ("tables", totals.tables),
            ("listings", totals.tables),
            ("seeds", self.seeds),
        ] {
            findings.extend(surplus(tx, table, rows).await?);
        }
        findings.extend(
            self.books.check(tx, self.schema).await?.map(|fault| Finding::within("books", fault)),
        );
        let unknown = |table: TableId| {
            Finding::within(Chain::Table(table), "players hold receipts of it, and it is gone")
        };
        findings.extend(self.evidence.tables_left().map(unknown));
        Ok(())
    }

    /// The records' transfers sum to zero, so accounts that agree with them do too.
    async fn check_accounts(&mut self) -> Result<(), Stop> {
        let sql =
            "SELECT player, table_id, kind, cents FROM accounts ORDER BY player, table_id, kind";
        let findings = &mut self.report.findings;
        let mut note = |(player, table, kind): (i64, i64, &str), fault: String| {
            let account = format_args!("the {kind} account (player {player}, table {table})");
            findings.push(Finding::within("accounts", format_args!("{account} {fault}")));
        };
        for row in self.tx.all(sql, &[]).await? {
            let (key, held) = ((row.get(0)?, row.get(1)?, row.get(2)?), row.money(3)?);
            let of_holder = self.accounts.range((key.0, key.1, "")..=(key.0, key.1, "~"));
            let known = of_holder.map(|(known, _)| *known).find(|known| *known == key);
            match known.and_then(|known| self.accounts.remove(&known)) {
                None => note(key, "is in no record".to_owned()),
                Some(due) if due != held => {
                    note(key, format!("holds {held}, and the records give {due}"))
                }
                Some(_) if held < Money::ZERO && key.0 != 0 => note(key, "is overdrawn".to_owned()),
                Some(_) => {}
            }
        }
        // Money that came and went within one commit leaves no row, but a balance always has one.
        for (&key, due) in &self.accounts {
            if !due.is_zero() || key.2 == "balance" {
                note(key, format!("is missing, and the records give {due}"));
            }
        }
        Ok(())
    }
}
