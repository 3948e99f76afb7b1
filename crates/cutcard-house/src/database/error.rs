//! How a database fails, and how long it is waited for.

use std::io;
use std::time::Duration;

use cutcard_table::Error;
use rusqlite::ErrorCode;
use tokio::time::timeout;

/// How long a request waits for a connection or a lock before it is told to try again.
pub(super) const PATIENCE: Duration = Duration::from_secs(5);
/// How long an answer may take before the connection is given up for lost.
const SILENCE: Duration = Duration::from_secs(10);

/// Why the database did not do as it was asked.
#[derive(Debug, thiserror::Error)]
pub(crate) enum SqlError {
    #[error(transparent)]
    Sqlite(#[from] rusqlite::Error),
    #[error(transparent)]
    Postgres(#[from] sqlx::Error),
    #[error("the database does not answer")]
    Silent,
    #[error("the database has been closed")]
    Closed,
}

/// Gives up on work that the database does not answer.
pub(crate) async fn with_timeout<T, E: From<SqlError>>(
    work: impl Future<Output = Result<T, E>>,
) -> Result<T, E> {
    timeout(SILENCE, work).await.map_err(|_| SqlError::Silent)?
}

impl From<SqlError> for Error {
    fn from(cause: SqlError) -> Error {
        Error::unavailable(cause)
    }
}

/// Why a database cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    /// Another server has the SQLite file.
    #[error("another cutcard server is using it; stop that one, or name another file with --db")]
    InUse,
    /// A later release has changed the schema.
    #[error(
        "a newer cutcard has upgraded it to schema {found}, and this one knows up to {known}; install the newer one"
    )]
    TooNew {
        /// The database's version.
        found: u64,
        /// The latest that this release knows.
        known: u64,
    },
    /// The schema must be upgraded, and nodes of an earlier release are still running.
    #[error(
        "it must be upgraded, and older nodes are still using it; stop them all, then start this one"
    )]
    OlderNodes,
    /// There is no house in it.
    #[error("it is not a cutcard database")]
    NotAHouse,
    /// The signing key is missing or is another house's.
    #[error(
        "its records are signed with a key that is kept elsewhere; give that key as CUTCARD_SIGNING_KEY"
    )]
    WrongKey,
    /// A seed was given for a house whose cards nobody could foresee.
    #[error(
        "it has tables that were not seeded, and --seed would make their cards predictable; name a new database with --db"
    )]
    Unseeded,
    /// The file system refused.
    #[error(transparent)]
    File(#[from] io::Error),
    /// The database refused, for this reason.
    #[error("{0}")]
    Database(String),
}

impl From<SqlError> for OpenError {
    fn from(cause: SqlError) -> OpenError {
        match cause {
            SqlError::Sqlite(cause)
                if cause.sqlite_error_code() == Some(ErrorCode::NotADatabase) =>
            {
                OpenError::NotAHouse
            }
            cause => OpenError::Database(cause.to_string()),
        }
    }
}

impl From<Error> for OpenError {
    fn from(cause: Error) -> OpenError {
        OpenError::Database(cause.to_string())
    }
}
