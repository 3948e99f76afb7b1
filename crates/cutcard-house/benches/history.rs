//! How fast the audit is, and what ten times the history costs a server.
//!
//! It plays 100,000 rounds in one house and a million in another, which takes minutes and 3 GB,
//! and then measures each in fresh processes. `CUTCARD_BENCH_ROUNDS` sets the smaller number, and
//! `CUTCARD_BENCH_FOLDER` keeps the houses for the next run. Give `grow`, `serve` or `audit` to
//! run one part alone.

use std::error::Error;
use std::io::{Write, stdout};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;
use std::{env, fs};

use cutcard_core::{Money, Move, Rules, Seat, Wager};
use cutcard_house::{AuthenticatedPlayer, Database, House, HouseConfig, TableHandle, audit};
use cutcard_table::record::Pace;
use cutcard_table::verify::Evidence;
use cutcard_table::{Answer, PlayerCommand, PlayerOrder, Settings, View};
use futures_util::future::try_join_all;

type Outcome<T> = Result<T, Box<dyn Error>>;

/// Each has one player, which gives the fewest events for a signature, and so the slowest audit.
const TABLES: usize = 100;
const RUNS: usize = 9;
const TOKENS: &str = "tokens";

#[tokio::main]
async fn main() -> Outcome<()> {
    let arguments: Vec<String> = env::args().skip(1).filter(|word| word != "--bench").collect();
    match arguments.as_slice() {
        [part, house] if part == "--serve" => return serve(Path::new(house)).await,
        [part, house] if part == "--audit" => return check(Path::new(house)).await,
        _ => {}
    }
    let wants = |part: &str| arguments.is_empty() || arguments.iter().any(|word| word == part);
    let scratch = tempfile::tempdir()?;
    let folder = env::var_os("CUTCARD_BENCH_FOLDER").map_or(scratch.path().into(), PathBuf::from);
    let fewer: u64 = env::var("CUTCARD_BENCH_ROUNDS").map_or(Ok(100_000), |text| text.parse())?;
    let houses = [fewer, fewer * 10].map(|rounds| (rounds, folder.join(format!("{rounds}.db"))));
    for (rounds, house) in houses.iter().filter(|_| wants("grow")) {
        grow(house, *rounds).await?;
    }
    if wants("serve") {
        let names = ["start-up, ms", "memory, MB", "statistics page, ms"];
        compare(names, "--serve", RUNS, &houses)?;
    }
    if wants("audit") {
        compare(["audit, events a second", "audit's memory, MB"], "--audit", 1, &houses)?;
    }
    Ok(())
}

/// Prints the median of each figure for both houses, which take turns, and their ratio.
fn compare<const N: usize>(
    names: [&str; N],
    part: &str,
    runs: usize,
    houses: &[(u64, PathBuf); 2],
) -> Outcome<()> {
    let mut samples = names.map(|_| [Vec::new(), Vec::new()]);
    for (size, (_, house)) in houses.iter().enumerate().cycle().take(2 * runs) {
        let child = Command::new(env::current_exe()?).arg(part).arg(house).output()?;
        if !child.status.success() {
            return Err(String::from_utf8_lossy(&child.stderr).into());
        }
        for (of_name, figure) in samples.iter_mut().zip(str::from_utf8(&child.stdout)?.lines()) {
            of_name[size].push(figure.parse()?);
        }
    }
    writeln!(stdout(), "{:<24}{:>12}{:>12}{:>8}", "rounds", houses[0].0, houses[1].0, "ratio")?;
    for (name, of_name) in names.into_iter().zip(samples) {
        let [before, after] = of_name.map(median);
        writeln!(stdout(), "{name:<24}{before:>12.1}{after:>12.1}{:>8.2}", after / before)?;
    }
    Ok(())
}

fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

/// The most that this process has held, where the system tells.
fn peak_megabytes() -> f64 {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    let kilobytes = line.and_then(|line| line.trim_end_matches("kB").trim().parse().ok());
    kilobytes.unwrap_or(f64::NAN) / 1000.0
}

async fn open(path: &Path) -> Outcome<(House, Vec<TableHandle>)> {
    let house = House::open(HouseConfig::new(Database::Sqlite(path.into()))).await?;
    let lobby = house.lobby().await?;
    let tables = try_join_all(lobby.iter().map(|listing| house.table(listing.id))).await?;
    Ok((house, tables))
}

/// Times a start until every table runs, and all that the statistics page asks for.
async fn serve(path: &Path) -> Outcome<()> {
    let start = Instant::now();
    let (house, tables) = open(path).await?;
    let start_up = start.elapsed().as_secs_f64() * 1e3;
    let (books, mut pages) = (house.books(), Vec::new());
    for seat in tables.iter().filter_map(|table| table.view().seats.first().cloned()) {
        let start = Instant::now();
        books.statistics(seat.player_id).await?;
        books.history(seat.player_id, None).await?;
        books.statement(seat.player_id, 0).await?;
        pages.push(start.elapsed().as_secs_f64() * 1e3);
    }
    house.close().await;
    Ok(writeln!(stdout(), "{start_up}\n{}\n{}", peak_megabytes(), median(pages))?)
}

async fn check(path: &Path) -> Outcome<()> {
    let start = Instant::now();
    let report = audit(&Database::Sqlite(path.into()), Evidence::default()).await?;
    let rate = report.totals.events as f64 / start.elapsed().as_secs_f64();
    match report.findings.first() {
        Some(finding) => Err(finding.to_string().into()),
        None => Ok(writeln!(stdout(), "{rate}\n{}", peak_megabytes())?),
    }
}

/// Plays on in a house, new or not, until it has dealt this many rounds.
async fn grow(path: &Path, rounds: u64) -> Outcome<()> {
    let (house, mut tables) = open(path).await?;
    let list = path.with_extension(TOKENS);
    if tables.is_empty() {
        let mut settings = Settings::new("Benchmark", &Rules::default());
        settings.pace = Some(Pace::Instant);
        let mut tokens = String::new();
        for _ in 0..TABLES {
            let session = house.join("Guest").await?;
            house.adjust(session.profile.id, Money::units(1_000_000), "to last", None).await?;
            tables.push(house.open_table(&settings).await?);
            tokens += &(session.token + "\n");
        }
        fs::write(&list, tokens)?;
    }
    let mut players = tokio::task::JoinSet::new();
    for (table, token) in tables.into_iter().zip(fs::read_to_string(&list)?.lines()) {
        let cutcard_house::Caller::Player(player) = house.authenticate(token).await? else {
            return Err("a guest's token is the pit boss's".into());
        };
        players.spawn(play(table, player, rounds / TABLES as u64));
    }
    players.join_all().await.into_iter().collect::<Result<(), _>>()?;
    house.close().await;
    Ok(())
}

async fn play(
    table: TableHandle,
    player: AuthenticatedPlayer,
    rounds: u64,
) -> Result<(), cutcard_table::Error> {
    let mut view = table.view();
    while view.round < rounds || view.phase.in_round() {
        let command = PlayerCommand { id: view.seq.to_string(), order: next_order(&view) };
        view = table.command(&player, command).await?;
    }
    Ok(())
}

/// Seeds each shoe as a browser does, bets the least, and hits below 15.
fn next_order(view: &View) -> PlayerOrder {
    let seat = Seat::FIRST;
    match (view.seats.first(), view.prompts.first()) {
        (None, _) => PlayerOrder::Sit { seat, buy_in: Money::units(100_000) },
        (Some(held), Some(prompt)) => {
            let wanted = if held.hands[prompt.hand].total < 15 { Move::Hit } else { Move::Stand };
            let chosen = if prompt.legal.contains(&wanted) { wanted } else { Move::Decline };
            PlayerOrder::answering(chosen, Answer { seat, turn: prompt.turn, amount: None })
        }
        _ if view.shoe.seeded_by.is_empty() => PlayerOrder::Seed {
            commitment: view.shoe.next_commitment,
            seed: view.seq.to_string(),
            seat: None,
        },
        (Some(held), _) if held.hands.is_empty() && held.wager.is_some() => {
            PlayerOrder::Deal { seat: None }
        }
        _ => PlayerOrder::betting(seat, Wager::ante(view.rules.min_bet)),
    }
}
