//! Using a connection, which blocks, from a task, which must not.

use std::sync::Arc;

use parking_lot::Mutex;
use rusqlite::Connection;
use tokio::task::spawn_blocking;

use super::pool::Checkout;
use super::queries;
use crate::database::error::SqlError;
use crate::database::row::{Row, Value};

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

    pub(crate) async fn all(&self, sql: &str, params: &[Value]) -> Result<Vec<Row>, SqlError> {
        let (sql, params) = (sql.to_owned(), params.to_vec());
        self.run(move |file| queries::all(file, &sql, &params)).await
    }

    pub(crate) async fn for_rows(
        &self,
        sql: &str,
        width: usize,
        values: Vec<Value>,
    ) -> Result<Vec<Row>, SqlError> {
        let sql = sql.to_owned();
        self.run(move |file| queries::for_rows(file, &sql, width, &values)).await
    }

    pub(crate) async fn script(&self, sql: &'static str) -> Result<(), SqlError> {
        self.run(|file| Ok(file.execute_batch(sql)?)).await
    }

    /// Gives `work` the connection, on a thread where it may wait for the disk.
    pub(crate) async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Connection) -> Result<T, SqlError> + Send + 'static,
    ) -> Result<T, SqlError> {
        let checkout = self.checkout.clone();
        let work = move || work(checkout.lock().connection()?);
        if self.may_block {
            work()
        } else {
            spawn_blocking(work).await.map_err(|_| SqlError::Closed)?
        }
    }
}
