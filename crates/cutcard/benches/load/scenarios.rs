//! What is measured, and against what.

use std::fmt::Arguments;
use std::io::{Write, stdout};
use std::time::{Duration, Instant};

use futures_util::TryStreamExt;
use futures_util::stream::FuturesUnordered;
use tokio::time::{MissedTickBehavior, interval_at};

use crate::Outcome;
use crate::casino::Casino;
use crate::http::Http;
use crate::machine::{percentile, synced_write};
use crate::table::Table;

/// A table of seven gets a command this often, and so deals some 130 rounds an hour.
const THINKING: Duration = Duration::from_secs(1);
const COMMANDS_A_ROUND: usize = 27;
const WATCH: Duration = Duration::from_secs(20);
const TABLES: usize = 200;

pub(crate) fn say(line: Arguments) -> Outcome {
    Ok(writeln!(stdout(), "{line}")?)
}

/// The driver keeps to one thread, and leaves the rest of the machine to the servers.
pub(crate) fn drive<T>(work: impl Future<Output = Outcome<T>>) -> Outcome<T> {
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(work)
}

pub(crate) async fn together<T>(
    tasks: impl Iterator<Item = impl Future<Output = Outcome<T>>>,
) -> Outcome<Vec<T>> {
    tasks.collect::<FuturesUnordered<_>>().try_collect().await
}

pub(crate) fn idle(nodes: usize) -> Outcome {
    let (casino, sync) = (Casino::start(nodes, &[])?, synced_write()?);
    drive(async {
        let mut tables = casino.seat(1, 1, "?view=true").await?;
        // The lobby's odds are the most that a quiet server ever works out.
        let lobby = "GET /api/v1/tables HTTP/1.1\r\nHost: localhost\r\n\r\n";
        Http::to(&casino.addresses[0]).await?.call(lobby).await?;
        let mut times = Vec::new();
        for _ in 0..200 {
            tokio::time::sleep(Duration::from_millis(5)).await;
            times.push(tables[0].step().await?);
        }
        let [median, worst] = [50, 99].map(|percent| percentile(&mut times, percent));
        let memory = casino.resident() / nodes as f64;
        say(format_args!(
            "idle: a command takes {median:.2?} (p99 {worst:.2?}), a synced write {sync:.2?}; {memory:.1} MB a node"
        ))
    })
}

pub(crate) fn full(nodes: usize, tables: usize) -> Outcome {
    let (casino, sync) = (Casino::start(nodes, &[])?, synced_write()?);
    drive(async {
        let mut seated = casino.seat(tables, 7, "?view=true").await?;
        // The tables start at every point of a round, and of a second.
        together(
            seated
                .iter_mut()
                .zip(0..)
                .map(|(table, number)| play(table, number % COMMANDS_A_ROUND)),
        )
        .await?;
        let rounds = |seated: &[Table]| seated.iter().map(|table| table.rounds).sum::<u64>() as f64;
        let (began, rounds_before, used) =
            (Instant::now(), rounds(&seated), casino.processor_time());
        let start = |number: u32| began + THINKING * number / tables as u32;
        let paced = seated.iter_mut().zip(0..).map(|(table, number)| {
            at_leisure(start(number), THINKING, async || table.step().await)
        });
        let mut times = together(paced).await?.concat();

        let (seconds, players, memory) =
            (began.elapsed().as_secs_f64(), tables * 7, casino.resident());
        let hourly = (rounds(&seated) - rounds_before) / tables as f64 / seconds * 3600.0;
        let (rate, cores) =
            (times.len() as f64 / seconds, (casino.processor_time() - used) / seconds);
        let [median, worst] = [50, 99].map(|percent| percentile(&mut times, percent));
        say(format_args!(
            "full: {players} players, {tables} tables at {hourly:.0} rounds an hour, {rate:.0} commands a second on {cores:.2} cores"
        ))?;
        say(format_args!(
            "  to the last of seven players in {median:.2?} (p99 {worst:.2?}), a synced write {sync:.2?}"
        ))?;
        say(format_args!(
            "  {memory:.0} MB in all, {:.1} kB a player",
            memory * 1e3 / players as f64
        ))
    })
}

async fn play(table: &mut Table, commands: usize) -> Outcome {
    for _ in 0..commands {
        table.step().await?;
    }
    Ok(())
}

/// A command that starts late, because the last was slow, is charged with its wait.
pub(crate) async fn at_leisure(
    start: Instant,
    every: Duration,
    mut step: impl AsyncFnMut() -> Outcome<Duration>,
) -> Outcome<Vec<Duration>> {
    let (mut times, mut ticks) = (Vec::new(), interval_at(start.into(), every));
    ticks.set_missed_tick_behavior(MissedTickBehavior::Burst);
    for _ in 0..WATCH.div_duration_f64(every) as usize {
        let free = Instant::now();
        let due = ticks.tick().await.into_std();
        times.push(free.saturating_duration_since(due) + step().await?);
    }
    Ok(times)
}

/// Plays this many commands as fast as the tables go, and returns how many that is a second.
async fn race(tables: &mut [Table], commands: usize) -> Outcome<f64> {
    let (began, each) = (Instant::now(), commands / tables.len());
    together(tables.iter_mut().map(|table| play(table, each))).await?;
    Ok((each * tables.len()) as f64 / began.elapsed().as_secs_f64())
}

/// The two rates take turns, so that a change in the machine's speed falls on both.
pub(crate) fn flat_out(nodes: usize) -> Outcome {
    const TURNS: usize = 8;
    const COMMANDS: usize = 5_000;
    let (casino, singly) =
        (Casino::start(nodes, &[])?, Casino::start(nodes, &["--commit-group", "1"])?);
    let (seconds_each, cost) = drive(async {
        let (mut tables, mut slow_tables) =
            (casino.seat(TABLES, 1, "").await?, singly.seat(TABLES, 1, "").await?);
        race(&mut tables, 2_000).await?;
        let (mut seconds_each, mut cost) = ([0.0; 2], 0.0);
        for _ in 0..TURNS {
            let used = casino.processor_time();
            seconds_each[0] += race(&mut tables, COMMANDS).await?.recip();
            cost += (casino.processor_time() - used) / COMMANDS as f64;
            seconds_each[1] += race(&mut slow_tables, 3 * TABLES).await?.recip();
        }
        Ok((seconds_each, cost / TURNS as f64 * 1e6))
    })?;
    let [grouped, single] = seconds_each.map(|seconds| TURNS as f64 / seconds);
    say(format_args!(
        "flat out: {grouped:.0} commands a second at {TABLES} tables, {cost:.0} µs of a node's processor each"
    ))?;
    say(format_args!("  {:.1} times the {single:.0} of single commits", grouped / single))
}

pub(crate) fn growth(nodes: usize) -> Outcome {
    // The middle of the last stretch has ten times the history of the middle of the first.
    const STRETCH: usize = 10_000;
    let casino = Casino::start(nodes, &[])?;
    let (young, old) = drive(async {
        let mut tables = casino.seat(TABLES, 1, "").await?;
        race(&mut tables, STRETCH / 2).await?;
        let young = race(&mut tables, STRETCH).await?;
        race(&mut tables, STRETCH * 8).await?;
        Ok((young, race(&mut tables, STRETCH).await?))
    })?;
    drop(casino);
    let casino = Casino::start(nodes, &[])?;
    let wide = drive(async {
        let mut tables = casino.seat(TABLES * 10, 1, "").await?;
        race(&mut tables, STRETCH).await?;
        race(&mut tables, STRETCH * 2).await
    })?;
    say(format_args!(
        "growth: a command costs {:.0} µs at {TABLES} tables after {STRETCH} others",
        1e6 / young
    ))?;
    say(format_args!(
        "  {:.2} times that with ten times the history, {:.2} with ten times the tables",
        young / old,
        young / wide
    ))
}
