//! Times the analyser on one core, and a peer beside it.
//!
//! `CUTCARD_EXACT_PEER` may name a program that analyses the default rules by composition-dependent
//! play, and prints the edge and the seconds that it took. It is run in turn with a fresh process of
//! this benchmark, so that neither side starts with anything worked out.

use std::error::Error;
use std::hint::black_box;
use std::io::{Write, stdout};
use std::process::Command;
use std::time::Instant;
use std::{env, fs};

use cutcard_core::{Card, Rules};
use cutcard_exact::{Analyser, AnalysisError, Play};

type Outcome<T> = Result<T, Box<dyn Error>>;

const RUNS: usize = 9;
const ONCE: &str = "--once";

fn main() -> Outcome<()> {
    let analyser = Analyser::new(&Rules::default());
    let best = Play::CompositionDependent;
    if env::args().any(|argument| argument == ONCE) {
        let start = Instant::now();
        let edge = analyser.edge(best)?;
        return Ok(writeln!(stdout(), "{edge} {}", start.elapsed().as_secs_f64())?);
    }
    let (low, pair, two) = (Card::parse_many("A 2")?, Card::parse_many("2 2")?, "2S".parse()?);
    let (chart, parallel) = (analyser.basic_strategy()?, analyser.clone().parallel());
    time("edge", || analyser.edge(best))?;
    time("edge, on every core", || parallel.edge(best))?;
    time("edge by a chart", || analyser.edge(Play::Chart(&chart)))?;
    time("basic strategy", || analyser.basic_strategy())?;
    time("the slowest hand, A 2 against 2", || analyser.hand(&low, two))?;
    time("the slowest pair, 2 2 against 2", || analyser.hand(&pair, two))?;
    time("effects of removal", || analyser.effects_of_removal(Play::Chart(&chart)))?;
    time("what each rule adds", || analyser.rule_effects(best))?;
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    if let Some(peak) = status.lines().find_map(|line| line.strip_prefix("VmHWM:")) {
        writeln!(stdout(), "{:<36}{:>12}", "peak memory", peak.trim())?;
    }
    side_by_side()
}

fn time<T>(name: &str, work: impl Fn() -> Result<T, AnalysisError>) -> Outcome<()> {
    let mut seconds = Vec::new();
    for _ in 0..RUNS {
        let start = Instant::now();
        black_box(work()?);
        seconds.push(start.elapsed().as_secs_f64());
    }
    report(name, median(seconds))
}

fn side_by_side() -> Outcome<()> {
    let peer = env::var_os("CUTCARD_EXACT_PEER");
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    for _ in 0..RUNS {
        let (edge, seconds) = run(Command::new(env::current_exe()?).arg(ONCE))?;
        ours.push(seconds);
        if let Some(peer) = &peer {
            let (their_edge, seconds) = run(&mut Command::new(peer))?;
            assert!((edge - their_edge).abs() < 1e-9, "the peer gives {their_edge}, not {edge}");
            theirs.push(seconds);
        }
    }
    let ours = median(ours);
    report("edge, in a fresh process", ours)?;
    if peer.is_some() {
        let theirs = median(theirs);
        report("the peer, in a fresh process", theirs)?;
        writeln!(stdout(), "{:<36}{:>9.1} x", "faster by", theirs / ours)?;
    }
    Ok(())
}

/// The edge and the seconds that a program prints.
fn run(program: &mut Command) -> Outcome<(f64, f64)> {
    let printed = String::from_utf8(program.output()?.stdout)?;
    let (edge, seconds) = printed.trim().split_once(' ').ok_or("expected an edge and seconds")?;
    Ok((edge.parse()?, seconds.parse()?))
}

fn median(mut seconds: Vec<f64>) -> f64 {
    seconds.sort_by(f64::total_cmp);
    seconds[seconds.len() / 2]
}

fn report(name: &str, seconds: f64) -> Outcome<()> {
    Ok(writeln!(stdout(), "{name:<36}{:>9.2} ms", seconds * 1e3)?)
}
