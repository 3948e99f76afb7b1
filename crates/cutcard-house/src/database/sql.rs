//! One way to talk to both databases.
//!
//! Queries are written once, in the SQL that SQLite and PostgreSQL share, with `?` for each
//! parameter. Their text is ours alone: what users write is only ever bound. `FOR UPDATE` is
//! dropped for SQLite, where one writer holds the whole file, and `WITHOUT ROWID` for PostgreSQL.

use std::sync::Arc;

use sqlx::{PgPool, Postgres};

use super::error::SqlError;
use super::row::{Row, Value};
use super::{postgres, sqlite};

#[derive(Clone)]
pub(crate) enum Pool {
    Sqlite(Arc<sqlite::Pool>),
    Postgres(PgPool),
}

impl Pool {
    pub(crate) async fn all(&self, sql: &str, params: &[Value]) -> Result<Vec<Row>, SqlError> {
        match self {
            Pool::Sqlite(pool) => pool.acquire(false).await?.all(sql, params).await,
            Pool::Postgres(pool) => Box::pin(postgres::all(pool, sql, params)).await,
        }
    }

    pub(crate) async fn one(&self, sql: &str, params: &[Value]) -> Result<Option<Row>, SqlError> {
        Ok(self.all(sql, params).await?.pop())
    }

    /// A transaction that will write.
    pub(crate) async fn begin(&self) -> Result<Transaction, SqlError> {
        self.begin_with("BEGIN IMMEDIATE", "BEGIN", false).await
    }

    /// The same, for a task that has a thread to itself and so may block it.
    pub(crate) async fn begin_on_own_thread(&self) -> Result<Transaction, SqlError> {
        self.begin_with("BEGIN IMMEDIATE", "BEGIN", true).await
    }

    /// A transaction that reads the database as it stood at one moment.
    pub(crate) async fn snapshot(&self) -> Result<Transaction, SqlError> {
        self.begin_with("BEGIN", "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY", false).await
    }

    async fn begin_with(
        &self,
        sqlite: &'static str,
        postgres: &'static str,
        may_block: bool,
    ) -> Result<Transaction, SqlError> {
        Ok(match self {
            Pool::Sqlite(pool) => {
                let connection = pool.acquire(may_block).await?;
                connection.all(sqlite, &[]).await?;
                Transaction::Sqlite(connection)
            }
            Pool::Postgres(pool) => {
                Transaction::Postgres(Box::pin(pool.begin_with(postgres)).await?)
            }
        })
    }

    pub(crate) async fn close(&self) {
        match self {
            Pool::Sqlite(pool) => pool.close().await,
            Pool::Postgres(pool) => pool.close().await,
        }
    }
}

/// Dropped before its commit, it changes nothing.
pub(crate) enum Transaction {
    Sqlite(sqlite::PooledConnection),
    Postgres(sqlx::Transaction<'static, Postgres>),
}

impl Transaction {
    pub(crate) async fn all(&mut self, sql: &str, params: &[Value]) -> Result<Vec<Row>, SqlError> {
        match self {
            Transaction::Sqlite(connection) => connection.all(sql, params).await,
            Transaction::Postgres(tx) => Box::pin(postgres::all(&mut **tx, sql, params)).await,
        }
    }

    pub(crate) async fn one(
        &mut self,
        sql: &str,
        params: &[Value],
    ) -> Result<Option<Row>, SqlError> {
        Ok(self.all(sql, params).await?.pop())
    }

    pub(crate) async fn run(&mut self, sql: &str, params: &[Value]) -> Result<(), SqlError> {
        self.all(sql, params).await.map(drop)
    }

    /// Runs `sql` with these rows in place of `VALUES {rows}`.
    pub(crate) async fn for_rows<const N: usize>(
        &mut self,
        sql: &str,
        rows: Vec<[Value; N]>,
    ) -> Result<Vec<Row>, SqlError> {
        let values = rows.into_flattened();
        match self {
            _ if values.is_empty() => Ok(Vec::new()),
            Transaction::Sqlite(connection) => connection.for_rows(sql, N, values).await,
            Transaction::Postgres(tx) => postgres::for_rows(tx, sql, N, &values).await,
        }
    }

    /// Runs several statements that take no parameters.
    pub(crate) async fn script(&mut self, sql: &'static str) -> Result<(), SqlError> {
        match self {
            Transaction::Sqlite(connection) => connection.script(sql).await,
            Transaction::Postgres(tx) => postgres::script(tx, sql).await,
        }
    }

    pub(crate) async fn commit(self) -> Result<(), SqlError> {
        match self {
            Transaction::Sqlite(connection) => connection.all("COMMIT", &[]).await.map(drop),
            Transaction::Postgres(tx) => Ok(tx.commit().await?),
        }
    }
}
