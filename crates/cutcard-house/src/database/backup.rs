//! Copying a house, as it stands at one moment, into an SQLite file.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use cutcard_table::Restart;
use futures_util::TryStreamExt;
use sqlx::{AssertSqlSafe, PgConnection};

use super::connect::{Database, open_private};
use super::error::{OpenError, SqlError};
use super::{Pool, Transaction, migrations, params, postgres};

/// Why no backup was made. Nothing of it is left behind.
#[derive(Debug, thiserror::Error)]
pub enum BackupError {
    /// The house cannot be read.
    #[error(transparent)]
    From(OpenError),
    /// The file cannot be written.
    #[error(transparent)]
    To(#[from] OpenError),
    /// There is something at that path.
    #[error("it exists already, and a backup replaces nothing")]
    Exists,
}

impl Database {
    /// Copies this house into a new SQLite file, holding up no server. The file is a whole house,
    /// with its secrets, and appears only once it is complete and on the disk.
    pub async fn back_up(&self, to: &Path) -> Result<(), BackupError> {
        if to.symlink_metadata().is_ok() {
            return Err(BackupError::Exists);
        }
        let source = self.visit().await.map_err(BackupError::From)?.readers;
        let mut partial = to.as_os_str().to_owned();
        partial.push(format!(".partial-{}", std::process::id()));
        let partial = PathBuf::from(partial);
        let outcome = write(&source, &partial, to).await;
        source.close().await;
        if outcome.is_err() {
            // It may never have been made.
            let _ = fs::remove_file(&partial);
        }
        Ok(outcome?)
    }
}

async fn write(source: &Pool, partial: &Path, to: &Path) -> Result<(), OpenError> {
    // An absolute path cannot be taken for a `file:` address.
    let partial = &std::path::absolute(partial)?;
    open_private(partial)?.set_len(0)?;
    let target = Database::Sqlite(partial.into()).connect(None).await?.readers;
    let outcome = async {
        if let Pool::Sqlite(_) = source {
            let name =
                partial.to_str().ok_or_else(|| io::Error::other("its name is not Unicode"))?;
            source.all("VACUUM INTO ?", &params![name]).await?;
        } else {
            from_postgres(source, &target).await?;
        }
        mark(&target).await
    };
    let outcome = outcome.await;
    target.close().await;
    outcome?;
    open_private(partial)?.sync_all()?;
    fs::rename(partial, to)?;
    // Not every system can sync a folder.
    let _ = partial.parent().map(|folder| File::open(folder)?.sync_all());
    Ok(())
}

/// The house plays on after its backup, so the cards of a round that is open now become known.
async fn mark(backup: &Pool) -> Result<(), OpenError> {
    let mut tx = backup.begin().await?;
    migrations::migrate(&mut tx).await?;
    let sql = "UPDATE tables SET restart = ? WHERE closed = 0";
    tx.run(sql, &params![Restart::FromBackup as i64]).await?;
    Ok(tx.commit().await?)
}

async fn from_postgres(source: &Pool, target: &Pool) -> Result<(), OpenError> {
    let (mut source, mut target) = (source.snapshot().await?, target.begin().await?);
    migrations::migrate_to(&mut target, migrations::version(&mut source).await?).await?;
    let list = "SELECT name FROM sqlite_schema
        WHERE type = 'table' AND name <> 'schema_version' ORDER BY rowid";
    for table in target.all(list, &[]).await? {
        if let Transaction::Postgres(from) = &mut source {
            copy_table(table.get(0)?, from, &mut target).await?;
        }
    }
    // The servers that run the house now have no claim on a restored one.
    target.script("DELETE FROM nodes").await?;
    Ok(target.commit().await?)
}

async fn copy_table(
    table: &str,
    from: &mut PgConnection,
    into: &mut Transaction,
) -> Result<(), SqlError> {
    let mut rows = sqlx::query(AssertSqlSafe(format!("SELECT * FROM \"{table}\""))).fetch(from);
    while let Some(row) = rows.try_next().await? {
        let values = postgres::read(&row)?.0;
        let places = vec!["?"; values.len()].join(",");
        into.run(&format!("INSERT INTO \"{table}\" VALUES ({places})"), &values).await?;
    }
    Ok(())
}
