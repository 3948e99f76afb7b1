//! Whole runs, as `cutcard sim` plays them: what threads gain, and what the table engine costs.
//!
//! `cargo bench -p cutcard-sim --bench runs`

use std::error::Error;
use std::io::{Write, stdout};
use std::process::Command;
use std::time::Instant;

use cutcard_core::Rules;
use cutcard_exact::Analyser;
use cutcard_sim::{Engine, Monitor, RunOptions, Setup, indices};
use cutcard_strategy::Player;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

const ROUNDS: u64 = 1_000_000_000;
const TURNS: u32 = 4;
const TABLE_ROUNDS: u64 = 2_000_000;
/// Makes this program play half of the rounds and exit.
const AS_CHILD: &str = "--half";

fn main() -> Outcome {
    let rules = Rules::default();
    let counter = Player::hi_lo(Analyser::new(&rules).basic_strategy()?);
    let setup = Setup::new(rules.clone(), [counter.clone()])?;
    let play = |rounds, threads, engine| -> Outcome {
        let mut options = RunOptions::new(rounds, 1);
        options.engine = Some(engine);
        Ok(setup.run(&options, &Monitor::with_threads(threads)).map(drop)?)
    };
    if std::env::args().any(|argument| argument == AS_CHILD) {
        return play(ROUNDS / 2, 1, Engine::Fast);
    }

    let one = seconds(|| play(ROUNDS, 1, Engine::Fast))?;
    // They take turns, so that whatever else the machine does falls on both alike.
    let (mut threads, mut processes) = (0.0, 0.0);
    for _ in 0..TURNS {
        threads += seconds(|| play(ROUNDS, 2, Engine::Fast))? / f64::from(TURNS);
        processes += seconds(two_processes)? / f64::from(TURNS);
    }
    let table = seconds(|| play(TABLE_ROUNDS, 1, Engine::Table))? / TABLE_ROUNDS as f64;
    let generated =
        seconds(|| Ok(indices(&rules, &counter, &Monitor::with_threads(1)).map(drop)?))?;

    let mut out = stdout();
    writeln!(out, "1e9 rounds of Hi-Lo")?;
    writeln!(out, "  one thread     {one:.2} s")?;
    writeln!(out, "  two processes  {processes:.2} s")?;
    writeln!(
        out,
        "  two threads    {threads:.2} s, {:.2} of the processes' speed",
        processes / threads
    )?;
    let ratio = table * ROUNDS as f64 / one;
    writeln!(
        out,
        "the table engine {:.0} ns a round, {ratio:.0} times the fast one's",
        table * 1e9
    )?;
    Ok(writeln!(out, "Hi-Lo's indices  {generated:.2} s on one thread")?)
}

fn seconds(work: impl FnOnce() -> Outcome) -> Outcome<f64> {
    let start = Instant::now();
    work().map(|()| start.elapsed().as_secs_f64())
}

fn two_processes() -> Outcome {
    let mut command = Command::new(std::env::current_exe()?);
    for mut child in [command.arg(AS_CHILD).spawn()?, command.spawn()?] {
        child.wait()?.success().then_some(()).ok_or("a process failed")?;
    }
    Ok(())
}
