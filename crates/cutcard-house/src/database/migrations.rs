//! The schema, and bringing an older database up to it.

use super::error::OpenError;
use super::postgres::LIVE_LEASES;
use super::{Transaction, params};

/// Step `n` takes the schema from version `n` to `n + 1`. A released step never changes.
const STEPS: &[&[&str]] = &[
    &[include_str!("schema/1-house.sql"), include_str!("schema/1-books.sql")],
    &[include_str!("schema/2-house.sql"), include_str!("schema/2-books.sql")],
    &[include_str!("schema/3-rooms.sql")],
];

/// The database's schema version: 0 if it is empty, and never one from a later release.
pub(crate) async fn version(tx: &mut Transaction) -> Result<u64, OpenError> {
    let list_tables = match tx {
        Transaction::Sqlite(_) => "SELECT name FROM sqlite_schema WHERE type = 'table'",
        Transaction::Postgres(_) => {
            "SELECT CAST(tablename AS TEXT) FROM pg_tables WHERE schemaname = current_schema()"
        }
    };
    let tables = tx.all(list_tables, &[]).await?;
    if tables.is_empty() {
        return Ok(0);
    }
    if !tables.iter().any(|table| table.get(0) == Ok("schema_version")) {
        return Err(OpenError::NotAHouse);
    }
    let row = tx.one("SELECT version FROM schema_version", &[]).await?;
    let found = row.ok_or(OpenError::NotAHouse)?.count(0)?;
    let known = STEPS.len() as u64;
    if found > known { Err(OpenError::TooNew { found, known }) } else { Ok(found) }
}

/// Applies the steps that the database has not had. They all take effect with the commit, or none.
pub(crate) async fn migrate(tx: &mut Transaction) -> Result<(), OpenError> {
    migrate_to(tx, STEPS.len() as u64).await.map(drop)
}

/// Applies the steps up to `wanted`, and returns the version that the database had.
pub(super) async fn migrate_to(tx: &mut Transaction, wanted: u64) -> Result<u64, OpenError> {
    if let Transaction::Postgres(_) = tx {
        // Nodes that start together take turns.
        tx.script("SELECT pg_advisory_xact_lock(2121)").await?;
    }
    let found = version(tx).await?;
    // An older node could neither write to the new schema nor read the new records.
    if (1..wanted).contains(&found)
        && matches!(tx, Transaction::Postgres(_))
        && !tx.all(LIVE_LEASES, &[]).await?.is_empty()
    {
        return Err(OpenError::OlderNodes);
    }
    if found == 0 {
        tx.script("CREATE TABLE schema_version (version BIGINT NOT NULL); INSERT INTO schema_version VALUES (0)").await?;
    }
    for (step, reached) in STEPS.iter().zip(1..=wanted).skip(found as usize) {
        for script in *step {
            tx.script(script).await?;
        }
        tx.run("UPDATE schema_version SET version = ?", &params![reached]).await?;
    }
    Ok(found)
}
