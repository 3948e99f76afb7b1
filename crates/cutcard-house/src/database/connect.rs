//! Finding the database and connecting to it.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::{fmt, io};

use super::error::OpenError;
use super::sql::Pool;
use super::{migrations, postgres, sqlite};

/// Where a house keeps its records. It is shown without its password.
#[derive(Clone, PartialEq, Eq)]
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

/// On PostgreSQL each kind of work has its own connections, so that none waits for another's
/// locks. SQLite has one writer.
pub(crate) struct Pools {
    /// For the tables' commits.
    pub(crate) writer: Pool,
    /// For the house's own chain.
    pub(crate) house_writer: Pool,
    pub(crate) leases: Pool,
    pub(crate) readers: Pool,
}

impl Database {
    /// Makes the SQLite file if there is none.
    pub(crate) fn create(&self) -> io::Result<()> {
        if let Database::Sqlite(path) = self
            && !path.exists()
        {
            path.parent().map(fs::create_dir_all).transpose()?;
            open_private(path)?;
        }
        Ok(())
    }

    /// Shuts other users out of an SQLite file and its log, whoever made them.
    pub(crate) fn make_private(&self) -> io::Result<()> {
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
    pub(crate) fn occupy(&self) -> Result<Option<File>, OpenError> {
        let Database::Sqlite(path) = self else { return Ok(None) };
        let lock = open_private(&beside(path, ".lock")?)?;
        match lock.try_lock() {
            Ok(()) => Ok(Some(lock)),
            Err(TryLockError::WouldBlock) => Err(OpenError::InUse),
            Err(TryLockError::Error(error)) => Err(error.into()),
        }
    }

    /// A node's sessions carry its number, by which the others can end them.
    pub(crate) async fn connect(&self, node: Option<u32>) -> Result<Pools, OpenError> {
        let [writer, house_writer, leases, readers] = match self {
            // An absolute path cannot be taken for a `file:` address.
            Database::Sqlite(path) if fs::metadata(path)?.is_file() => {
                let [writer, readers] = sqlite::connect(&std::path::absolute(path)?);
                [writer.clone(), writer.clone(), writer, readers].map(Pool::Sqlite)
            }
            Database::Sqlite(_) => return Err(OpenError::NotAHouse),
            Database::Postgres(url) => {
                postgres::connect(postgres::options(url)?, node).await?.map(Pool::Postgres)
            }
        };
        Ok(Pools { writer, house_writer, leases, readers })
    }

    /// Connects to a house that exists, which takes no key and no lock.
    pub(crate) async fn visit(&self) -> Result<Pools, OpenError> {
        let pools = self.connect(None).await?;
        let version = migrations::version(&mut pools.readers.snapshot().await?).await?;
        if version == 0 { Err(OpenError::NotAHouse) } else { Ok(pools) }
    }
}

fn beside(database: &Path, ending: &str) -> io::Result<PathBuf> {
    let mut name = database.canonicalize()?.into_os_string();
    name.push(ending);
    Ok(name.into())
}

/// Opens or makes a file that only its owner can read, as the database holds live seeds.
pub(crate) fn open_private(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create(true).truncate(false).open(path)
}
