//! Moving a house from SQLite to PostgreSQL.

use std::collections::BTreeMap;
use std::error::Error;

use rusqlite::Connection;
use serde::Serialize;
use sqlx::PgConnection;
use tokio::sync::mpsc;

use super::connect::Database;
use super::error::{OpenError, SqlError};
use super::row::Value;
use super::sqlite::{self, PooledConnection};
use super::{Transaction, migrations};

/// Rows are sent on once they come to this many bytes.
const CHUNK: usize = 1 << 20;

/// What was copied.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Copied {
    /// The number of rows in each of the database's tables.
    pub rows: BTreeMap<String, u64>,
}

/// Why a house was not copied. Nothing of it is in the destination.
#[derive(Debug, thiserror::Error)]
pub enum CopyError {
    /// The databases are of the wrong kinds.
    #[error("a house moves from an SQLite file to a postgres:// address")]
    WrongWay,
    /// The source cannot be used.
    #[error(transparent)]
    From(OpenError),
    /// The destination cannot be used.
    #[error(transparent)]
    To(OpenError),
    /// The destination has something in it.
    #[error("it is not empty; make a new database for the house")]
    NotEmpty,
}

impl Database {
    /// Copies this SQLite house, whole or not at all, into an empty PostgreSQL database. No server
    /// may be running on it, as whatever that server did next would be left behind.
    pub async fn copy_to(&self, to: &Database) -> Result<Copied, CopyError> {
        if !matches!((self, to), (Database::Sqlite(_), Database::Postgres(_))) {
            return Err(CopyError::WrongWay);
        }
        let source = async {
            let readers = self.visit().await?.readers;
            let lock = self.occupy()?;
            let mut tx = readers.snapshot().await?;
            Ok((lock, migrations::version(&mut tx).await?, tx))
        };
        let (_lock, version, source) = source.await.map_err(CopyError::From)?;
        let refused = |cause: SqlError| CopyError::To(cause.into());
        let pools = to.connect(None).await.map_err(CopyError::To)?;
        let mut target = pools.readers.begin().await.map_err(refused)?;
        match migrations::migrate_to(&mut target, version).await {
            Ok(0) => {}
            Ok(_) | Err(OpenError::NotAHouse) => return Err(CopyError::NotEmpty),
            Err(error) => return Err(CopyError::To(error)),
        }
        let (Transaction::Sqlite(from), Transaction::Postgres(into)) = (source, &mut target) else {
            return Err(CopyError::WrongWay);
        };
        let copied = copy_tables(from, into).await;
        let copied =
            copied.map_err(|cause| CopyError::To(OpenError::Database(cause.to_string())))?;
        target.script("ANALYZE").await.and(target.commit().await).map_err(refused)?;
        Ok(copied)
    }
}

/// Copies whatever tables the schema has, in the order of their making.
async fn copy_tables(
    from: PooledConnection,
    into: &mut PgConnection,
) -> Result<Copied, Box<dyn Error + Send + Sync>> {
    let sql = "SELECT made.name, group_concat('\"' || part.name || '\"')
        FROM sqlite_schema AS made, pragma_table_info(made.name) AS part
        WHERE made.type = 'table' AND made.name NOT LIKE 'sqlite%' AND made.name <> 'schema_version'
        GROUP BY made.name ORDER BY MIN(made.rowid)";
    let (tables, mut rows) = (from.all(sql, &[]).await?, BTreeMap::new());
    for made in tables {
        let (table, columns): (String, String) = (made.get(0)?, made.get(1)?);
        let mut copy =
            into.copy_in_raw(&format!("COPY \"{table}\" ({columns}) FROM STDIN CSV")).await?;
        let select = format!("SELECT {columns} FROM \"{table}\"");
        let (sender, mut chunks) = mpsc::channel(1);
        let read = from.run(move |from| send_as_csv(from, &select, &sender));
        let write = async {
            while let Some(chunk) = chunks.recv().await {
                copy.send(chunk.into_bytes()).await?;
            }
            Ok(())
        };
        tokio::try_join!(read, write)?;
        rows.insert(table, copy.finish().await?);
    }
    Ok(Copied { rows })
}

fn send_as_csv(
    from: &Connection,
    select: &str,
    chunks: &mpsc::Sender<String>,
) -> Result<(), SqlError> {
    let send = |chunk| chunks.blocking_send(chunk).map_err(|_| SqlError::Closed);
    let (mut select, mut chunk) = (from.prepare(select)?, String::new());
    for row in select.query_map([], sqlite::read)? {
        chunk += &(row?.0.iter().map(as_csv).collect::<Vec<_>>().join(",") + "\n");
        if chunk.len() >= CHUNK {
            send(std::mem::take(&mut chunk))?;
        }
    }
    send(chunk)
}

/// A value in PostgreSQL's CSV, where nothing at all is NULL.
fn as_csv(cell: &Value) -> String {
    match cell {
        Value::Int(Some(number)) => number.to_string(),
        Value::Real(Some(number)) => number.to_string(),
        Value::Text(Some(text)) => format!("\"{}\"", text.replace('"', "\"\"")),
        Value::Bytes(Some(bytes)) => format!("\\x{}", hex::encode(bytes)),
        _ => String::new(),
    }
}
