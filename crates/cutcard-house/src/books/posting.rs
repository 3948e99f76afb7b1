//! Entering finished rounds: five statements for a whole group commit.

use std::collections::HashMap;
use std::sync::LazyLock;

use cutcard_core::Money;
use cutcard_table::{Error, FinishedRound, PlayerId};

use super::rows::{Play, RoundRow, Totals};
use super::takings::{self, MOST_EXPOSURE};
use super::tally::{self, ALL_TIME};
use crate::database::{Transaction, params, to_json};

static ADD_TALLIES: LazyLock<String> = LazyLock::new(|| {
    let sums =
        ["rounds", "won", "lost", "pushed", "naturals", "doubles", "splits", "wagered", "net"];
    let extremes = [("first_at", '<'), ("last_at", '>'), ("best", '>'), ("worst", '<')];
    format!(
        "INSERT INTO tallies AS kept ({}) VALUES {{rows}}
        ON CONFLICT (player, slot) DO UPDATE SET {} RETURNING player, slot, rounds, net",
        tally::COLUMNS,
        assignments(&sums, &extremes),
    )
});

static ADD_TAKINGS: LazyLock<String> = LazyLock::new(|| {
    let exposure = "kept.exposure + excluded.exposure";
    format!(
        "INSERT INTO takings AS kept ({}, quarter) VALUES {{rows}}
        ON CONFLICT (slot, player, table_id, rules, bet, quarter) DO UPDATE SET {},
            exposure = CASE WHEN {exposure} < {MOST_EXPOSURE} THEN {exposure} ELSE {MOST_EXPOSURE} END",
        takings::COLUMNS,
        assignments(&["rounds", "wagered", "paid"], &[("first_at", '<'), ("last_at", '>')]),
    )
});

/// An upsert's assignments. The two databases share no name for the lesser of two values.
fn assignments(sums: &[&str], extremes: &[(&str, char)]) -> String {
    let sums = sums.iter().map(|sum| format!("{sum} = kept.{sum} + excluded.{sum}"));
    let extremes = extremes.iter().map(|(column, beats)| {
        let (new, kept) = (format!("excluded.{column}"), format!("kept.{column}"));
        format!("{column} = CASE WHEN {new} {beats} {kept} THEN {new} ELSE {kept} END")
    });
    sums.chain(extremes).collect::<Vec<_>>().join(", ")
}

/// Enters finished rounds, in the transaction that records them.
pub(crate) async fn post(tx: &mut Transaction, finished: &[&FinishedRound]) -> Result<(), Error> {
    if finished.is_empty() {
        return Ok(());
    }
    let (mut totals, mut rounds, mut plays) = (Totals::default(), Vec::new(), Vec::new());
    for round in finished {
        let (row, its_plays) = totals.add(round)?;
        rounds.push((to_json(&row.seats)?, row));
        plays.extend(its_plays);
    }

    let rows: Vec<_> = totals.rule_sets.iter().map(|(id, it)| params![*id, it.json()]).collect();
    tx.for_rows("INSERT INTO rule_sets (id, rules) VALUES {rows} ON CONFLICT DO NOTHING", rows)
        .await?;

    let rows = rounds.iter().map(|(seats, row)| {
        params![row.table, row.round, row.at, row.events.0, row.events.1, row.rules, seats]
    });
    let sql = format!("INSERT INTO rounds ({}) VALUES {{rows}}", RoundRow::COLUMNS);
    tx.for_rows(&sql, rows.collect()).await?;

    let rows = totals.takings.iter().map(|(key, takings)| takings.params(key));
    tx.for_rows(&ADD_TAKINGS, rows.collect()).await?;

    let standings = add_tallies(tx, &totals).await?;
    add_plays(tx, &plays, standings).await
}

/// Returns each player's rounds and net for all time, with these tallies added.
async fn add_tallies(
    tx: &mut Transaction,
    totals: &Totals,
) -> Result<HashMap<PlayerId, (u64, Money)>, Error> {
    let rows = totals.tallies.iter().map(|(&(player, slot), tally)| tally.params(player, slot));
    let added = tx.for_rows(&ADD_TALLIES, rows.collect()).await?;
    let all_time = added.iter().filter(|row| row.get(1) == Ok(ALL_TIME));
    all_time.map(|row| Ok((PlayerId(row.get(0)?), (row.count(2)?, row.money(3)?)))).collect()
}

/// Numbers the plays by counting back from where each player stands after them all.
async fn add_plays(
    tx: &mut Transaction,
    plays: &[Play],
    mut standings: HashMap<PlayerId, (u64, Money)>,
) -> Result<(), Error> {
    let rows = plays.iter().rev().map(|play| {
        let standing = standings.entry(play.player).or_default();
        let (ordinal, running) = *standing;
        *standing = (ordinal.saturating_sub(1), running - play.net);
        params![play.player, ordinal, play.at, play.table, play.round, running]
    });
    let sql = "INSERT INTO plays (player, ordinal, at, table_id, round, running) VALUES {rows}";
    tx.for_rows(sql, rows.collect()).await?;
    Ok(())
}
