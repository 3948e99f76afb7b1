//! Running the shared SQL on SQLite.

use rusqlite::types::{ToSqlOutput, ValueRef};
use rusqlite::{Connection, ToSql, params_from_iter};

use crate::database::error::SqlError;
use crate::database::row::{Row, Value};

/// The most rows that one statement carries.
const ROWS_AT_ONCE: usize = 64;

pub(super) fn all(file: &Connection, sql: &str, params: &[Value]) -> Result<Vec<Row>, SqlError> {
    fetch(file, &sql.replace(" FOR UPDATE", ""), params)
}

/// Runs `sql` with rows of `width` values in place of `{rows}`. They go in runs whose lengths are
/// powers of two, so that a few prepared statements serve any number.
pub(super) fn for_rows(
    file: &Connection,
    sql: &str,
    width: usize,
    mut values: &[Value],
) -> Result<Vec<Row>, SqlError> {
    // A failure ends the whole transaction, so no statement need keep pages to undo itself.
    let sql = sql.replace(" FOR UPDATE", "").replace("INSERT INTO", "INSERT OR FAIL INTO");
    let (head, tail) = sql.split_once("{rows}").unwrap_or((&sql, ""));
    let (row, mut returned) = (format!(",(?{})", ",?".repeat(width - 1)), Vec::new());
    while !values.is_empty() {
        let rows = 1 << (values.len() / width).min(ROWS_AT_ONCE).ilog2();
        let (run, rest) = values.split_at(rows * width);
        returned.append(&mut fetch(file, &[head, &row.repeat(rows)[1..], tail].concat(), run)?);
        values = rest;
    }
    Ok(returned)
}

fn fetch(file: &Connection, sql: &str, params: &[Value]) -> Result<Vec<Row>, SqlError> {
    let mut statement = file.prepare_cached(sql)?;
    Ok(statement.query_map(params_from_iter(params), read)?.collect::<Result<_, _>>()?)
}

pub(crate) fn read(row: &rusqlite::Row) -> rusqlite::Result<Row> {
    let cells = (0..row.as_ref().column_count()).map(|column| {
        Ok(match row.get_ref(column)? {
            ValueRef::Null => Value::Int(None),
            ValueRef::Integer(number) => Value::Int(Some(number)),
            ValueRef::Real(number) => Value::Real(Some(number)),
            ValueRef::Blob(bytes) => Value::Bytes(Some(bytes.to_vec())),
            // What is not Unicode is no text, and whoever expects text will say so.
            ValueRef::Text(bytes) => match str::from_utf8(bytes) {
                Ok(text) => text.into(),
                Err(_) => Value::Bytes(Some(bytes.to_vec())),
            },
        })
    });
    cells.collect::<Result<_, _>>().map(Row)
}

impl ToSql for Value {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        Ok(ToSqlOutput::Borrowed(match self {
            Value::Int(number) => number.map_or(ValueRef::Null, ValueRef::Integer),
            Value::Real(number) => number.map_or(ValueRef::Null, ValueRef::Real),
            Value::Text(text) => text.as_deref().into(),
            Value::Bytes(bytes) => bytes.as_deref().into(),
        }))
    }
}
