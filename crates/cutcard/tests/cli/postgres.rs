//! Databases on the PostgreSQL server that `CUTCARD_TEST_POSTGRES` names.

use std::io::Write;

use sqlx::{AssertSqlSafe, Connection, Executor, PgConnection, Row};

/// Runs a statement, and returns the first column of its rows as text.
pub(crate) fn query(address: &str, sql: &str) -> Result<Vec<String>, sqlx::Error> {
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let mut connection = PgConnection::connect(address).await?;
        let rows = connection.fetch_all(sqlx::raw_sql(AssertSqlSafe(sql))).await?;
        connection.close().await?;
        rows.iter().map(|row| row.try_get_unchecked(0)).collect()
    })
}

/// An empty database, which is dropped with this value.
pub(crate) struct Scratch {
    pub(crate) address: String,
    server: String,
    name: String,
}

impl Scratch {
    pub(crate) fn new() -> Option<Scratch> {
        let server = std::env::var("CUTCARD_TEST_POSTGRES").ok().filter(|url| !url.is_empty())?;
        let name = format!("cutcard_test_{:x}", getrandom::u64().unwrap());
        query(&server, &format!("CREATE DATABASE {name}")).expect("CUTCARD_TEST_POSTGRES works");
        let joint = if server.contains('?') { '&' } else { '?' };
        Some(Scratch { address: format!("{server}{joint}dbname={name}"), server, name })
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        // A panic here would hide a test's own.
        let _ = query(&self.server, &format!("DROP DATABASE {} WITH (FORCE)", self.name));
    }
}

/// Passes `found` through, having said that the test is skipped if it is nothing. The test runner
/// hides what `eprintln!` prints, but not this.
pub(crate) fn or_skip<T>(found: Option<T>, needs: &str) -> Option<T> {
    if found.is_none() {
        let test = std::thread::current().name().unwrap_or("a test").to_owned();
        std::io::stderr()
            .write_all(format!("SKIPPED {test}: it needs {needs}\n").as_bytes())
            .unwrap();
    }
    found
}
