//! Using a connection, which blocks, from a task, which must not.

use std::sync::Arc;

use parking_lot::Mutex;
use rusqlite::Connection;
use tokio::task::spawn_blocking;

use super::pool::Checkout;
use super::queries;
use crate::database::error::SqlError;
use crate::database::row::{Cell, Param, Row};

/// A connection in a task's hands. If the task gives up, the statement in hand still ends first.
pub(crate) struct PooledConnection {
    checkout: Arc<Mutex<Checkout>>,
    /// Whether the task has a thread to itself. Its statements then run there, and it is spared
    /// two waits for a busy core with each.
    may_block: bool,
}

impl PooledConnection {
    pub(super) fn new(checkout: Checkout, may_block: bool) -> PooledConnection {
        PooledConnection { checkout: Arc::new(Mutex::new(checkout)), may_block }
    }

    pub(crate) async fn all(&self, sql: &str, params: &[Param<'_>]) -> Result<Vec<Row>, SqlError> {
        self.run(sql, params, queries::all).await
    }

    pub(crate) async fn for_rows(
        &self,
        sql: &str,
        width: usize,
        values: &[Param<'_>],
    ) -> Result<Vec<Row>, SqlError> {
        self.run(sql, values, move |file, sql, values| queries::for_rows(file, sql, width, values))
            .await
    }

    pub(crate) async fn script(&self, sql: &str) -> Result<(), SqlError> {
        self.run(sql, &[], |file, sql, _| Ok(file.execute_batch(sql)?)).await
    }

    /// Gives `work` the connection, `sql` and `params`, on a thread where it may wait for the disk.
    pub(crate) async fn run<T: Send + 'static>(
        &self,
        sql: &str,
        params: &[Param<'_>],
        work: impl FnOnce(&Connection, &str, &[Param<'_>]) -> Result<T, SqlError> + Send + 'static,
    ) -> Result<T, SqlError> {
        let checkout = self.checkout.clone();
        let work =
            move |sql: &str, params: &[Param<'_>]| work(checkout.lock().connection()?, sql, params);
        if self.may_block {
            return work(sql, params);
        }
        let (sql, cells) = (sql.to_owned(), Vec::from_iter(params.iter().map(Cell::from)));
        let elsewhere = move || work(&sql, &Vec::from_iter(cells.iter().map(Param::from)));
        spawn_blocking(elsewhere).await.map_err(|_| SqlError::Closed)?
    }
}
