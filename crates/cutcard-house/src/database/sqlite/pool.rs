//! Connections to an SQLite file, used by one task at a time.

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Weak};
use std::time::Duration;

use parking_lot::Mutex;
use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::task::spawn_blocking;
use tokio::time::{sleep, timeout};

use super::PooledConnection;
use crate::database::error::{PATIENCE, SqlError};

const READERS: u32 = 4;
/// Room for every length of every statement that a commit uses.
const STATEMENTS: usize = 256;
/// On macOS only `fullfsync` gets a commit past the drive's cache.
const EVERY: &str = "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON";
/// A writer that has not been used for this long has gone quiet.
const QUIET: Duration = Duration::from_secs(1);
/// With less room than this beside the file, the next commits would fail.
const LEAST_ROOM: u64 = 1 << 20;
/// A group touches a few pages for each table. The writer keeps 16 MB of them, and lets 48 MB
/// gather in the log, so that a busy page is copied to the file once for many commits.
const WRITER: &str = "PRAGMA journal_mode = WAL; PRAGMA cache_size = -16000;
    PRAGMA wal_autocheckpoint = 12000; PRAGMA journal_size_limit = 67108864;
    PRAGMA temp_store = memory";

/// The writer's pool and the readers'. No connection is made until it is needed, so that a look
/// leaves the file as it is.
pub(crate) fn connect(file: &Path) -> [Arc<Pool>; 2] {
    [(1, WRITER), (READERS, "")].map(|(size, settings)| {
        let (file, places) = (file.to_owned(), Arc::new(Semaphore::new(size as usize)));
        let (idle, checkouts) = Default::default();
        Arc::new(Pool { file, settings, size, places, idle, checkouts })
    })
}

pub(crate) struct Pool {
    file: PathBuf,
    settings: &'static str,
    size: u32,
    places: Arc<Semaphore>,
    idle: Mutex<Vec<Connection>>,
    checkouts: AtomicU64,
}

impl Pool {
    pub(crate) async fn acquire(
        self: &Arc<Pool>,
        may_block: bool,
    ) -> Result<PooledConnection, SqlError> {
        let place = timeout(PATIENCE, self.places.clone().acquire_owned()).await;
        let place = place.map_err(|_| SqlError::Silent)?.map_err(|_| SqlError::Closed)?;
        self.checkouts.fetch_add(1, Relaxed);
        let checkout =
            Checkout { connection: self.idle.lock().pop(), pool: self.clone(), _place: place };
        Ok(PooledConnection::new(checkout, may_block))
    }

    /// Copies the log into the file, and says whether that was all of it. A reader can hold some back.
    pub(crate) async fn checkpoint(self: &Arc<Pool>) -> Result<bool, SqlError> {
        let done = self.acquire(false).await?.all("PRAGMA wal_checkpoint(PASSIVE)", &[]).await?;
        Ok(done.iter().all(|row| row.get::<i64>(0) == Ok(0) && row.get::<i64>(1) == row.get(2)))
    }

    /// Whenever the writer goes quiet, makes the file whole without its log, for those who copy it.
    pub(crate) async fn checkpoint_when_quiet(writer: Weak<Pool>) {
        let (mut seen, mut whole_at) = (0, 0);
        while let Some(pool) = writer.upgrade().filter(|pool| !pool.places.is_closed()) {
            let checkouts = pool.checkouts.load(Relaxed);
            if std::mem::replace(&mut seen, checkouts) == checkouts && checkouts != whole_at {
                seen += 1;
                if pool.checkpoint().await.unwrap_or(false) {
                    whole_at = seen;
                }
            }
            drop(pool);
            sleep(QUIET).await;
        }
    }

    pub(crate) fn is_out_of_room(&self) -> bool {
        fs4::available_space(&self.file).is_ok_and(|room| room < LEAST_ROOM)
    }

    /// Waits for every connection to come back, and closes them.
    pub(crate) async fn close(&self) {
        let _all = self.places.acquire_many(self.size).await;
        self.places.close();
        let idle = std::mem::take(&mut *self.idle.lock());
        // The last to close copies the log into the file. If it cannot, the next to open will.
        let _ = spawn_blocking(|| drop(idle)).await;
    }

    fn open(&self) -> rusqlite::Result<Connection> {
        let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        let connection = Connection::open_with_flags(&self.file, flags)?;
        connection.busy_timeout(PATIENCE)?;
        // Or a statement would be planned again for each value that is bound to it.
        connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true)?;
        connection.set_prepared_statement_cache_capacity(STATEMENTS);
        connection.execute_batch(EVERY)?;
        connection.execute_batch(self.settings)?;
        Ok(connection)
    }
}

/// A connection that goes back to its pool, with whatever it has not committed undone.
pub(super) struct Checkout {
    connection: Option<Connection>,
    pool: Arc<Pool>,
    _place: OwnedSemaphorePermit,
}

impl Checkout {
    pub(super) fn connection(&mut self) -> rusqlite::Result<&Connection> {
        let connection = self.connection.take().map_or_else(|| self.pool.open(), Ok)?;
        Ok(self.connection.insert(connection))
    }
}

impl Drop for Checkout {
    fn drop(&mut self) {
        // One that cannot roll back is closed, which undoes the same.
        let is_clean =
            |used: &Connection| used.is_autocommit() || used.execute_batch("ROLLBACK").is_ok();
        let clean = self.connection.take().filter(is_clean);
        self.pool.idle.lock().extend(clean);
    }
}
