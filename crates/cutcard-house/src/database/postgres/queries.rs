//! Running the shared SQL on PostgreSQL.

use sqlx::postgres::{PgArguments, PgRow};
use sqlx::query::Query;
use sqlx::{AssertSqlSafe, Column, PgConnection, PgExecutor, Postgres, Row as _, TypeInfo};

use crate::database::error::SqlError;
use crate::database::row::{Row, Value};

pub(crate) async fn all(
    executor: impl PgExecutor<'_>,
    sql: &str,
    params: &[Value],
) -> Result<Vec<Row>, SqlError> {
    let query = params.iter().fold(numbered(sql), |query, param| match param {
        Value::Int(number) => query.bind(number),
        Value::Real(number) => query.bind(number),
        Value::Text(text) => query.bind(text),
        Value::Bytes(bytes) => query.bind(bytes),
    });
    query.fetch_all(executor).await?.iter().map(read).collect()
}

/// Runs `sql` with rows of `width` values unnested where it says `VALUES {rows}`, under the same
/// column names. Each column travels as one array.
pub(crate) async fn for_rows(
    connection: &mut PgConnection,
    sql: &str,
    width: usize,
    values: &[Value],
) -> Result<Vec<Row>, SqlError> {
    let columns: Vec<_> = (1..=width).map(|place| format!("UNNEST(?) AS column{place}")).collect();
    let mut query =
        numbered(&sql.replace("VALUES {rows}", &format!("SELECT {}", columns.join(", "))));
    for (column, first) in values.iter().take(width).enumerate() {
        macro_rules! array_of {
            ($kind:path) => {{
                let value = |value: &Value| if let $kind(it) = value { it.clone() } else { None };
                query.bind(values[column..].iter().step_by(width).map(value).collect::<Vec<_>>())
            }};
        }
        query = match first {
            Value::Int(_) => array_of!(Value::Int),
            Value::Real(_) => array_of!(Value::Real),
            Value::Text(_) => array_of!(Value::Text),
            Value::Bytes(_) => array_of!(Value::Bytes),
        };
    }
    query.fetch_all(connection).await?.iter().map(read).collect()
}

pub(crate) async fn script(connection: &mut PgConnection, sql: &str) -> Result<(), SqlError> {
    sqlx::raw_sql(AssertSqlSafe(sql.replace(" WITHOUT ROWID", ""))).execute(connection).await?;
    Ok(())
}

pub(crate) fn read(row: &PgRow) -> Result<Row, SqlError> {
    let cells = row.columns().iter().enumerate().map(|(place, column)| {
        Ok(match column.type_info().name() {
            "INT4" => Value::Int(row.try_get::<Option<i32>, _>(place)?.map(i64::from)),
            "INT8" => Value::Int(row.try_get(place)?),
            "FLOAT8" => Value::Real(row.try_get(place)?),
            "BYTEA" => Value::Bytes(row.try_get(place)?),
            _ => Value::Text(row.try_get(place)?),
        })
    });
    cells.collect::<Result<_, _>>().map(Row)
}

/// The query with `$1`, `$2` and so on for its question marks.
fn numbered(sql: &str) -> Query<'static, Postgres, PgArguments> {
    let mut parts = sql.split('?');
    let start = parts.next().unwrap_or_default().to_owned();
    let sql = parts.zip(1..).fold(start, |text, (part, number)| text + &format!("${number}{part}"));
    sqlx::query(AssertSqlSafe(sql))
}
