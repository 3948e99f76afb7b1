//! Somebody who can write to the database, but has no signing key.

use super::simulation::Simulation;
use crate::database::Row;

/// What no record vouches for: secrets, and which server runs a table.
const UNVOUCHED: [&str; 9] = [
    "house.pit_code",
    "players.login",
    "players.password",
    "tokens.hash",
    "tokens.issued",
    "tables.epoch",
    "tables.owner",
    "tables.restart",
    "schema_version.version",
];

async fn small_house() -> Simulation {
    let mut simulation = Simulation::new(7, 2).await;
    for _ in 0..70 {
        simulation.step().await;
    }
    simulation.close_a_table().await;
    simulation.visit_the_desk().await;
    assert_eq!(simulation.premises.audit().await.findings, []);
    simulation
}

impl Simulation {
    async fn sql(&self, sql: &str) -> Vec<Row> {
        self.house
            .store
            .readers
            .all(sql, &[])
            .await
            .unwrap_or_else(|error| panic!("{sql}: {error}"))
    }

    /// The first finding while `change` holds for this table of the database.
    async fn finding_after(&self, table: &str, change: &str) -> Option<String> {
        self.sql(&format!("CREATE TABLE kept AS SELECT * FROM {table}")).await;
        self.sql(change).await;
        let report = self.premises.audit().await;
        self.sql(&format!("DELETE FROM {table}")).await;
        self.sql(&format!("INSERT INTO {table} SELECT * FROM kept")).await;
        self.sql("DROP TABLE kept").await;
        report.findings.first().map(ToString::to_string)
    }

    async fn names(&self, sql: &str) -> Vec<String> {
        self.sql(sql).await.iter().map(|row| row.get(0).unwrap()).collect()
    }

    /// A condition that picks the middle row of those that have a value in this column.
    async fn middle_row(&self, table: &str, column: &str) -> Option<String> {
        let columns = self.names(&format!("SELECT name FROM pragma_table_info('{table}')")).await;
        let same: Vec<_> =
            columns.iter().map(|name| format!("'{name} IS ' || quote({name})")).collect();
        let weighty = match (table, column) {
            ("accounts", _) => "AND cents <> 0",
            // Only the exposure of a single bet is a fact, and rests on no correlation.
            (_, "exposure") => "AND exposure = wagered * wagered",
            _ => "",
        };
        let same = same.join(" || ' AND ' || ");
        let sql = format!("SELECT {same} FROM {table} WHERE {column} IS NOT NULL {weighty}");
        let rows = self.names(&sql).await;
        rows.get(rows.len() / 2).cloned()
    }
}

/// It goes by the schema, so a new table or column that the audit overlooks fails here.
#[tokio::test]
async fn an_edit_to_any_column_or_a_row_dropped_from_any_table_is_found() {
    let (house, mut unnoticed, mut tried) = (small_house().await, Vec::new(), 0);
    for table in house.names("SELECT name FROM sqlite_schema WHERE type = 'table'").await {
        let mut changes = Vec::new();
        for column in house.names(&format!("SELECT name FROM pragma_table_info('{table}')")).await {
            let row = house.middle_row(&table, &column).await;
            let Some(row) = row.filter(|_| !UNVOUCHED.contains(&&*format!("{table}.{column}")))
            else {
                continue;
            };
            let edited = format!(
                "CASE typeof({column}) WHEN 'integer' THEN {column} + 1000000
                WHEN 'text' THEN 'x' || {column}
                ELSE unhex(IIF(hex({column}) LIKE '0%', '1', '0') || substr(hex({column}), 2)) END"
            );
            changes.push(format!("UPDATE {table} SET {column} = {edited} WHERE {row}"));
            // Dropping a token only signs somebody out.
            if changes.len() == 1 && table != "tokens" {
                changes.push(format!("DELETE FROM {table} WHERE {row}"));
            }
        }
        for change in changes {
            tried += 1;
            if house.finding_after(&table, &change).await.is_none() {
                unnoticed.push(change);
            }
        }
    }
    assert!(unnoticed.is_empty() && tried > 80, "of {tried}: {unnoticed:#?}");
    assert_eq!(house.premises.audit().await.findings, []);
}

#[tokio::test]
async fn a_joining_time_that_is_a_moment_out_is_found() {
    let house = small_house().await;
    for change in ["joined + 1", "joined - 1"] {
        let change = format!("UPDATE players SET joined = {change} WHERE id = 2");
        assert!(house.finding_after("players", &change).await.is_some(), "{change}");
    }
}

#[tokio::test]
async fn the_first_bad_record_is_named() {
    let house = small_house().await;
    let rows = house.sql("SELECT seq FROM entries WHERE chain = 2 ORDER BY seq").await;
    let seqs: Vec<u64> = rows.iter().map(|row| row.count(0).unwrap()).collect();
    let ([bad, next], [before_last, last]) = ([seqs[10], seqs[11]], *seqs.last_chunk().unwrap());
    let other = |column| {
        format!(
            "{column} = (SELECT {column} FROM kept WHERE chain = 2 AND seq = {} - entries.seq)",
            bad + next
        )
    };
    let swap = ["body", "hash", "signature"].map(other).join(", ");
    for (change, rows, record, words) in [
        (
            "UPDATE entries SET body = replace(body, '\"at\":1', '\"at\":2')",
            format!(">= {bad}"),
            bad,
            "changed",
        ),
        ("UPDATE entries SET signature = zeroblob(64)", format!(">= {bad}"), bad, "forged"),
        ("UPDATE entries SET hash = 'short'", format!("= {bad}"), bad, "damaged"),
        (&format!("UPDATE entries SET {swap}"), format!("IN ({bad}, {next})"), bad, "out of order"),
        ("DELETE FROM entries", format!("= {bad}"), next, "missing"),
        ("DELETE FROM entries", format!("= {last}"), before_last, "the chain ends here"),
    ] {
        let change = format!("{change} WHERE chain = 2 AND seq {rows}");
        let finding = house.finding_after("entries", &change).await.unwrap();
        assert!(finding.starts_with(&format!("table 2, record {record}: ")), "{change}: {finding}");
        assert!(finding.contains(words), "{change}: {finding}");
    }
}

#[tokio::test]
async fn rows_that_no_record_calls_for_are_found() {
    let house = small_house().await;
    for (table, row) in [
        (
            "accounts",
            "(player, table_id, kind, cents) VALUES (2, 9, 'chips', 5), (0, 9, 'takings', -5)",
        ),
        ("statements", "SELECT player, at + 1, chain, seq, kind, cents FROM kept LIMIT 1"),
        (
            "entries",
            "(chain, seq, body, hash, signature) SELECT 9, seq, body, hash, signature FROM kept LIMIT 1",
        ),
        ("commands", "VALUES (2, 2, 'never given')"),
        ("seeds", "VALUES (2, 999, zeroblob(32))"),
        ("players", "(id, name, bot, joined) VALUES (999, 'Nobody', 0, 0)"),
        ("tokens", "(hash, player, issued) VALUES (zeroblob(32), 0, 0)"),
    ] {
        let finding = house.finding_after(table, &format!("INSERT INTO {table} {row}")).await;
        assert!(
            finding.as_ref().is_some_and(|text| text.starts_with(table)),
            "{table}: {finding:?}"
        );
    }
}

#[tokio::test]
async fn takings_that_assumed_another_correlation_pass_but_impossible_ones_do_not() {
    let house = small_house().await;
    // What the whole table's row would hold if players' bets were taken to be independent.
    let independent = "(SELECT SUM(exposure) FROM takings AS own WHERE own.player > 0
        AND (own.slot, own.table_id, own.rules, own.bet, own.quarter)
        = (takings.slot, takings.table_id, takings.rules, takings.bet, takings.quarter))";
    let differing = format!("SELECT 1 FROM takings WHERE player = 0 AND exposure > {independent}");
    assert!(!house.sql(&differing).await.is_empty());
    for (exposure, passes) in [(independent, true), ("wagered * wagered + 1", false), ("0", false)]
    {
        let change = format!("UPDATE takings SET exposure = {exposure} WHERE player = 0");
        assert_eq!(house.finding_after("takings", &change).await.is_none(), passes, "{exposure}");
    }
}
