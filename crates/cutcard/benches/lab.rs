//! What a busy lab does to the tables: the time that a command takes, with the lab idle and busy.
//!
//! The two take turns, so that whatever else the machine does falls on both alike. It fails if the
//! 99th percentile more than doubles.

#![expect(clippy::unwrap_used, reason = "a benchmark fails by panicking")]

#[path = "../tests/cli/harness.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod harness;
#[path = "../tests/cli/postgres.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod postgres;

use std::io::{BufRead, BufReader, Write, stdout};
use std::process::ExitCode;
use std::thread;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::harness::{Client, Database, Server};

const TABLES: u32 = 16;
/// The time from one command at a table to the next.
const PACE: Duration = Duration::from_millis(50);
const TURNS: usize = 4;
const TURN: Duration = Duration::from_secs(2);
/// Those who ask the analyser its hardest question, again and again.
const ANALYSTS: usize = 3;

/// Someone alone at a table, who stands on everything.
struct Player {
    client: Client,
    table: String,
    next: Value,
}

impl Player {
    fn seated(server: &Server) -> Player {
        let (client, table) = (server.guest("Ada"), server.table(json!({"rules": {"min_bet": 1}})));
        client.sit(&table, 1, 1000);
        Player { client, table, next: Player::bet() }
    }

    fn bet() -> Value {
        json!({"type": "bet", "seat": 1, "amount": 1})
    }

    fn act(&mut self) {
        let view = self.client.command(&self.table, self.next.clone()).ok();
        self.next = match view["prompts"].get(0) {
            _ if self.next["type"] == "bet" => json!({"type": "deal", "seat": 1}),
            None => Player::bet(),
            Some(prompt) => {
                let action = if view["phase"] == "player_turns" { "stand" } else { "decline" };
                json!({"type": action, "seat": 1, "turn": prompt["turn"]})
            }
        };
    }

    /// Each command is timed from when it was due, so that a stall counts against all it delays.
    fn play(&mut self, start: Instant) -> Vec<Duration> {
        let times = (0..).map(|command| start + PACE * command);
        let time = |due: Instant| {
            thread::sleep(due.saturating_duration_since(Instant::now()));
            self.act();
            due.elapsed()
        };
        times.take_while(|&due| due < start + TURN).map(time).collect()
    }
}

fn play(players: &mut [Player]) -> Vec<Duration> {
    let start = Instant::now();
    thread::scope(|scope| {
        let playing = (0..)
            .zip(players)
            .map(|(place, player)| scope.spawn(move || player.play(start + PACE * place / TABLES)));
        Vec::from_iter(playing).into_iter().flat_map(|times| times.join().unwrap()).collect()
    })
}

/// Simulates for a turn, and returns the rounds played.
fn simulate(client: &Client, until: Instant) -> u64 {
    let player = json!({"count": "hi-lo", "deviations": ["illustrious-18", "fab-4"]});
    let asked = json!({"table": {"player": player}, "rounds": 100_000_000_000_u64});
    let url = format!("{}/api/v1/lab/simulation", client.url);
    let updates = client.agent.post(url).send_json(asked).unwrap().into_body().into_reader();
    let last = BufReader::new(updates).lines().find(|_| Instant::now() >= until).unwrap();
    let last: Value = serde_json::from_str(&last.unwrap()).unwrap();
    last["answer"]["report"]["rounds"].as_u64().unwrap_or(0)
}

/// Asks for a turn, and returns the number of answers.
fn analyse(client: &Client, until: Instant) -> usize {
    let asks =
        || (Instant::now() < until).then(|| client.post("/lab/rule-effects", json!({})).ok());
    std::iter::from_fn(asks).count()
}

fn percentile(times: &mut [Duration], percent: usize) -> f64 {
    times.sort_unstable();
    times[(times.len() - 1) * percent / 100].as_secs_f64() * 1000.0
}

fn main() -> std::io::Result<ExitCode> {
    let server = Server::start(Database::sqlite(), &[]);
    let mut players = Vec::from_iter((0..TABLES).map(|_| Player::seated(&server)));
    let (mut idle, mut busy, mut rounds, mut analyses) = (Vec::new(), Vec::new(), 0, 0);
    // The first shoes and the first pages of the database are not typical.
    play(&mut players);
    for _ in 0..TURNS {
        idle.extend(play(&mut players));
        let (client, until) = (&server.stranger(), Instant::now() + TURN);
        thread::scope(|scope| {
            let simulation = scope.spawn(|| simulate(client, until));
            let analysts = [(); ANALYSTS].map(|()| scope.spawn(|| analyse(client, until)));
            busy.extend(play(&mut players));
            rounds += simulation.join().unwrap();
            analyses += analysts.into_iter().map(|it| it.join().unwrap()).sum::<usize>();
        });
    }

    let mut out = stdout();
    writeln!(out, "{TABLES} tables, {} commands with the lab idle and as many busy", idle.len())?;
    writeln!(out, "the busy lab played {rounds} rounds and valued every rule {analyses} times")?;
    for (state, times) in [("idle", &mut idle), ("busy", &mut busy)] {
        let [p50, p99] = [50, 99].map(|percent| percentile(times, percent));
        writeln!(out, "{state}: p50 {p50:.2} ms, p99 {p99:.2} ms")?;
    }
    let ratio = percentile(&mut busy, 99) / percentile(&mut idle, 99);
    writeln!(out, "p99 busy / idle: {ratio:.2}")?;
    Ok(if ratio <= 2.0 && rounds > 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
