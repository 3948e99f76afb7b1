//! Finding the database and connecting to it.

use std::convert::Infallible;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::{fmt, io};

use rusqlite::ErrorCode::NotADatabase;
use sqlx::postgres::PgConnectOptions;

use super::leases::NodeId;
use super::sql::{Pool, SqlError};
use super::{postgres, sqlite};
use crate::error::Error;

/// Where a house keeps its records. It is shown without its password.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Database {
    /// An SQLite file.
    Sqlite(PathBuf),
    /// A `postgres://` address.
    Postgres(String),
}

impl FromStr for Database {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Database, Infallible> {
        let is_postgres = text.starts_with("postgres://") || text.starts_with("postgresql://");
        Ok(if is_postgres {
            Database::Postgres(text.to_owned())
        } else {
            Database::Sqlite(text.into())
        })
    }
}

impl fmt::Display for Database {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Database::Sqlite(path) => path.display().fmt(f),
            Database::Postgres(url) => match PgConnectOptions::from_str(url) {
                Ok(to) => write!(
                    f,
                    "postgres://{}:{}/{}",
                    to.get_host(),
                    to.get_port(),
                    to.get_database().unwrap_or_default()
                ),
                Err(_) => f.write_str("the PostgreSQL address"),
            },
        }
    }
}

impl fmt::Debug for Database {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Why a database cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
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
    /// There is no house in it.
    #[error("it is not a cutcard database")]
    NotAHouse,
    /// The signing key is missing or is another house's.
    #[error(
        "its records are signed with a key that is kept elsewhere; give that key as CUTCARD_SIGNING_KEY"
    )]
    WrongKey,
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
            SqlError::Sqlite(cause) if cause.sqlite_error_code() == Some(NotADatabase) => {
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

/// On PostgreSQL each kind of work has its own connections, so that none waits for another's
/// locks. SQLite has one writer.
pub(super) struct Pools {
    /// For the tables' commits.
    pub(super) writer: Pool,
    /// For the house's own chain.
    pub(super) clerk: Pool,
    pub(super) leases: Pool,
    pub(super) readers: Pool,
}

impl Database {
    /// Makes the SQLite file if there is none.
    pub(super) fn create(&self) -> io::Result<()> {
        if let Database::Sqlite(path) = self
            && !path.exists()
        {
            path.parent().map(fs::create_dir_all).transpose()?;
            open_private(path)?;
        }
        Ok(())
    }

    /// Keeps other servers off an SQLite file for as long as the returned lock lives.
    pub(super) fn occupy(&self) -> Result<Option<File>, OpenError> {
        let Database::Sqlite(path) = self else { return Ok(None) };
        let mut beside = path.canonicalize()?.into_os_string();
        beside.push(".lock");
        let lock = open_private(Path::new(&beside))?;
        match lock.try_lock() {
            Ok(()) => Ok(Some(lock)),
            Err(TryLockError::WouldBlock) => Err(OpenError::InUse),
            Err(TryLockError::Error(error)) => Err(error.into()),
        }
    }

    pub(super) async fn connect(&self, node: Option<NodeId>) -> Result<Pools, OpenError> {
        match self {
            // An absolute path cannot be taken for a `file:` address.
            Database::Sqlite(path) if fs::metadata(path)?.is_file() => {
                Ok(sqlite::connect(&std::path::absolute(path)?))
            }
            Database::Sqlite(_) => Err(OpenError::NotAHouse),
            Database::Postgres(url) => Ok(postgres::connect(url, node).await?),
        }
    }
}

/// Opens or makes a file that only its owner can read, as the database holds live seeds.
pub(super) fn open_private(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create(true).truncate(false).open(path)
}
