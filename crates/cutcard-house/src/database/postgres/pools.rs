//! Connections to PostgreSQL, which can stall, restart or lose an answer.

use std::io;
use std::time::Duration;

use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use sqlx::{ConnectOptions, Connection, Executor, PgPool};
use tokio::time::timeout;

use crate::database::error::{PATIENCE, SqlError, with_timeout};

/// A connection that has rested for this long is tried before it is trusted.
const RESTED: Duration = Duration::from_millis(250);

/// Whatever the server's defaults, commits are synced, and rows are locked and not raced for.
const SESSION: &str = "SET default_transaction_isolation = 'read committed';
    SELECT set_config('synchronous_commit', 'on', false)
        WHERE current_setting('synchronous_commit') = 'off'";

/// A writer finds every row by its key, whatever stale statistics say, and its locks do not outlast
/// a client that has stalled.
const WRITER: &str = "SET enable_seqscan = off; SET plan_cache_mode = force_generic_plan;
    SET enable_hashjoin = off; SET enable_mergejoin = off; SET jit = off;
    SET idle_in_transaction_session_timeout = '30s'";

/// The pools for the tables' commits, the house's chain, the leases and the readers.
pub(crate) async fn connect(
    options: PgConnectOptions,
    node: Option<u32>,
) -> Result<[PgPool; 4], SqlError> {
    let name = node.map_or("cutcard".to_owned(), |node| format!("cutcard {node}"));
    let options = options.application_name(&name).disable_statement_logging();
    // A pool would hide the cause of a failure behind its timeout.
    with_timeout(async { Ok::<_, SqlError>(options.connect().await?.close().await?) }).await?;
    let open = |size, settings: &'static [&'static str]| {
        let pool = pool(size).after_connect(move |connection, _| {
            Box::pin(async move {
                for &script in settings {
                    connection.execute(sqlx::raw_sql(script)).await?;
                }
                Ok(())
            })
        });
        pool.connect_lazy_with(options.clone())
    };
    let (writes, reads) = (&[SESSION, WRITER], &[SESSION]);
    Ok([open(2, writes), open(1, writes), open(3, reads), open(8, reads)])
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
