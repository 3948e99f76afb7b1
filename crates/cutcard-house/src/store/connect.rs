//! Finding the database and connecting to it.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::{fmt, io};

use rusqlite::ErrorCode;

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

/// Text that is an address of some other kind. It is not repeated, as it may hold a password.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error(
    "that is neither a file's path nor a postgres:// address; write house.db for SQLite, or postgres://USER@HOST/NAME"
)]
pub struct NotADatabase;

impl FromStr for Database {
    type Err = NotADatabase;

    fn from_str(text: &str) -> Result<Database, NotADatabase> {
        let lower = text.trim().to_lowercase();
        if lower.starts_with("postgres://") || lower.starts_with("postgresql://") {
            return Ok(Database::Postgres(text.trim().to_owned()));
        }
        // One letter before a colon is a Windows drive.
        let has_scheme = lower.split_once(':').is_some_and(|(scheme, _)| {
            scheme.len() > 1 && scheme.chars().all(|mark| mark.is_ascii_alphabetic() || mark == '+')
        });
        let keywords = ["host", "hostaddr", "server", "user", "password", "dbname", "database"];
        let has_keyword = lower.split('=').rev().skip(1).any(|before| {
            before.trim_end().rsplit([' ', ';']).next().is_some_and(|key| keywords.contains(&key))
        });
        if has_scheme || has_keyword || lower.contains("://") || lower.is_empty() {
            Err(NotADatabase)
        } else {
            Ok(Database::Sqlite(text.into()))
        }
    }
}

impl fmt::Display for Database {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Database::Sqlite(path) => path.display().fmt(f),
            Database::Postgres(url) => match postgres::options(url) {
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

    /// Shuts other users out of an SQLite file and its log, whoever made them.
    pub(super) fn make_private(&self) -> io::Result<()> {
        #[cfg(unix)]
        if let Database::Sqlite(path) = self {
            use std::os::unix::fs::PermissionsExt;
            let is_new = fs::metadata(path)?.len() == 0;
            for ending in ["", "-wal", "-shm"] {
                let file = beside(path, ending)?;
                let Ok(mode) = fs::metadata(&file).map(|it| it.permissions().mode()) else {
                    continue;
                };
                // A group's access to a house that is in use was given on purpose.
                if is_new || mode & 0o007 != 0 {
                    fs::set_permissions(file, fs::Permissions::from_mode(0o600))?;
                }
            }
        }
        Ok(())
    }

    /// Keeps other servers off an SQLite file for as long as the returned lock lives.
    pub(super) fn occupy(&self) -> Result<Option<File>, OpenError> {
        let Database::Sqlite(path) = self else { return Ok(None) };
        let lock = open_private(&beside(path, ".lock")?)?;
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
            Database::Postgres(url) => Ok(postgres::connect(postgres::options(url)?, node).await?),
        }
    }
}

fn beside(database: &Path, ending: &str) -> io::Result<PathBuf> {
    let mut name = database.canonicalize()?.into_os_string();
    name.push(ending);
    Ok(name.into())
}

/// Opens or makes a file that only its owner can read, as the database holds live seeds.
pub(super) fn open_private(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create(true).truncate(false).open(path)
}
