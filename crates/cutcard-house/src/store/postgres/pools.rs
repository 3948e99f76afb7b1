//! Connections to PostgreSQL, which can stall, restart or lose an answer.

use std::io;
use std::str::FromStr;
use std::time::Duration;

use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use sqlx::{ConnectOptions, Connection, Executor};
use tokio::time::timeout;

use crate::store::connect::Pools;
use crate::store::leases::NodeId;
use crate::store::sql::{PATIENCE, Pool, SqlError, patiently};

/// A connection that has rested for this long is tried before it is trusted.
const RESTED: Duration = Duration::from_millis(250);

/// A writer finds every row by its key, whatever stale statistics say. Its commits are synced even
/// where the server's default is not to, and its locks do not outlast a client that has stalled.
const WRITER: &str = "SET enable_seqscan = off; SET plan_cache_mode = force_generic_plan;
    SET enable_hashjoin = off; SET enable_mergejoin = off; SET jit = off;
    SET idle_in_transaction_session_timeout = '30s';
    SELECT set_config('synchronous_commit', 'on', false)
        WHERE current_setting('synchronous_commit') = 'off'";

/// Sessions carry their node's name, by which the others can end them.
pub(crate) async fn connect(url: &str, node: Option<NodeId>) -> Result<Pools, SqlError> {
    let name = node.map_or("cutcard".to_owned(), |node| format!("cutcard {node}"));
    let options =
        PgConnectOptions::from_str(url)?.application_name(&name).disable_statement_logging();
    // A pool would hide the cause of a failure behind its timeout.
    patiently(async { Ok::<_, SqlError>(options.connect().await?.close().await?) }).await?;
    let open = |pool: PgPoolOptions| Pool::Postgres(pool.connect_lazy_with(options.clone()));
    let writers = |size| {
        open(pool(size).after_connect(|connection, _| {
            Box::pin(async move { connection.execute(sqlx::raw_sql(WRITER)).await.map(drop) })
        }))
    };
    Ok(Pools {
        writer: writers(2),
        clerk: writers(1),
        leases: open(pool(3)),
        readers: open(pool(8)),
    })
}

fn pool(size: u32) -> PgPoolOptions {
    PgPoolOptions::new()
        .max_connections(size)
        .acquire_timeout(PATIENCE)
        .acquire_slow_threshold(PATIENCE)
        .test_before_acquire(false)
        .before_acquire(|connection, state| {
            Box::pin(async move {
                if state.idle_for < RESTED {
                    Ok(true)
                } else {
                    connection.ping().await.map(|()| true)
                }
            })
        })
        // The pool itself would wait for ever for an answer that was lost.
        .after_release(|connection, _| {
            Box::pin(async move {
                let answer = timeout(PATIENCE, connection.ping()).await;
                answer.map_err(io::Error::from)?.map(|()| true)
            })
        })
}
