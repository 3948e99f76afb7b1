//! Holding a table of the database against the rows that the records call for.

use cutcard_table::Error;
use cutcard_table::verify::Finding;

use crate::database::{Transaction, Value};

/// A table whose rows are looked up as the records call for them, and counted at the end, so
/// that none has to be remembered.
pub(super) struct Rows<const N: usize> {
    table: &'static str,
    columns: [&'static str; N],
    /// How many of the first columns make the primary key.
    key: usize,
    called_for: u64,
    first_wrong: Option<Finding>,
}

impl<const N: usize> Rows<N> {
    pub(super) fn new(table: &'static str, columns: [&'static str; N], key: usize) -> Rows<N> {
        Rows { table, columns, key, called_for: 0, first_wrong: None }
    }

    /// Checks that the table has each of these rows.
    pub(super) async fn expect(
        &mut self,
        tx: &mut Transaction,
        rows: Vec<[Value; N]>,
    ) -> Result<(), Error> {
        self.called_for += rows.len() as u64;
        if self.first_wrong.is_some() {
            return Ok(());
        }
        let same = self.columns.iter().zip(1..).map(|(column, place)| {
            let is = if place <= self.key { "=" } else { "IS NOT DISTINCT FROM" };
            format!("{column} {is} due.column{place}")
        });
        let key = self
            .columns
            .iter()
            .zip(1..=self.key)
            .map(|(column, place)| format!("'{column} ' || CAST(due.column{place} AS TEXT)"));
        let sql = format!(
            "SELECT {} FROM (VALUES {{rows}}) AS due WHERE NOT EXISTS (SELECT 1 FROM {} WHERE {})",
            key.collect::<Vec<_>>().join(" || ', ' || "),
            self.table,
            same.collect::<Vec<_>>().join(" AND "),
        );
        if let Some(row) = tx.for_rows(&sql, rows).await?.first() {
            let key: &str = row.get(0)?;
            let fault =
                format_args!("the row for {key} is missing or is not what the records give");
            self.first_wrong = Some(Finding::within(self.table, fault));
        }
        Ok(())
    }

    /// The first row that was wrong, or else whether there are others than those called for.
    pub(super) async fn finish(self, tx: &mut Transaction) -> Result<Option<Finding>, Error> {
        match self.first_wrong {
            None => surplus(tx, self.table, self.called_for).await,
            wrong => Ok(wrong),
        }
    }
}

/// A finding unless the table has just this many rows.
pub(super) async fn surplus(
    tx: &mut Transaction,
    table: &str,
    called_for: u64,
) -> Result<Option<Finding>, Error> {
    let counted = tx.one(&format!("SELECT COUNT(*) FROM {table}"), &[]).await?;
    let held = counted.map_or(Ok(0), |row| row.count(0))?;
    let fault = format!("it has {held} rows, and the records account for {called_for}");
    Ok((held != called_for).then(|| Finding::within(table, fault)))
}
