//! Times the analyser on one core, and a peer beside it.
//!
//! `CUTCARD` may name the `cutcard` program, whose `edge` is then timed as a whole process.
//! `CUTCARD_EXACT_PEER` may name a program that analyses the default rules by CDZ-, and prints the
//! edge first. The two are run in turn. Run the benchmark under `taskset` to hold both to one core.

use std::error::Error;
use std::hint::black_box;
use std::io::{Write, stdout};
use std::process::Command;
use std::time::Instant;
use std::{env, fs};

use cutcard_core::{Card, Preset, Rules};
use cutcard_exact::{Analyser, AnalysisError, Play, Splits};

type Outcome<T> = Result<T, Box<dyn Error>>;

const RUNS: usize = 21;
const PRESETS: [Preset; 2] = [Preset::Spanish21, Preset::FreeBet];

fn main() -> Outcome<()> {
    let analyser = Analyser::new(&Rules::default());
    let best = Play::CompositionDependent;
    let (low, pair, two) = (Card::parse_many("A 2")?, Card::parse_many("2 2")?, "2S".parse()?);
    let (chart, parallel) = (analyser.basic_strategy()?, analyser.clone().parallel());
    let unsplit = analyser.clone().with_splits(Splits::Cdz);
    let edge = time("edge", || analyser.edge(best))?;
    for preset in PRESETS {
        let analyser = Analyser::new(&preset.rules());
        ratio(
            time(&format!("edge of {}", preset.name()), || analyser.edge(best))? / edge,
            "the ordinary",
        )?;
    }
    time("edge, on every core", || parallel.edge(best))?;
    time("edge by CDZ-", || unsplit.edge(best))?;
    time("edge by a chart", || analyser.edge(Play::Chart(&chart)))?;
    time("basic strategy", || analyser.basic_strategy())?;
    for preset in PRESETS {
        let analyser = Analyser::new(&preset.rules());
        time(&format!("basic strategy of {}", preset.name()), || analyser.basic_strategy())?;
    }
    time("the slowest hand, A 2 against 2", || analyser.hand(&low, two))?;
    time("the slowest pair, 2 2 against 2", || analyser.hand(&pair, two))?;
    time("effects of removal", || analyser.effects_of_removal(Play::Chart(&chart)))?;
    time("what each rule adds", || analyser.rule_effects(best))?;
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    if let Some(peak) = status.lines().find_map(|line| line.strip_prefix("VmHWM:")) {
        writeln!(stdout(), "{:<36}{:>12}", "peak memory", peak.trim())?;
    }
    side_by_side(unsplit.edge(best)?)
}

fn time<T>(name: &str, work: impl Fn() -> Result<T, AnalysisError>) -> Outcome<f64> {
    let mut seconds = Vec::new();
    for _ in 0..RUNS {
        let start = Instant::now();
        black_box(work()?);
        seconds.push(start.elapsed().as_secs_f64());
    }
    report(name, seconds)
}

/// Times whole processes, once the peer is seen to give this edge.
fn side_by_side(edge: f64) -> Outcome<()> {
    let Some(cutcard) = env::var_os("CUTCARD") else { return Ok(()) };
    let program = |arguments: &[&str]| {
        let mut program = Command::new(&cutcard);
        program.args(arguments);
        (format!("cutcard {}", arguments.join(" ")), program, Vec::new())
    };
    let mut programs = vec![program(&["edge"])];
    programs.extend(PRESETS.map(|preset| program(&["edge", "--rules", &preset.name()])));
    if let Some(peer) = env::var_os("CUTCARD_EXACT_PEER") {
        let mut peer = Command::new(peer);
        let printed = String::from_utf8(peer.output()?.stdout)?;
        let theirs: f64 = printed.split_whitespace().next().ok_or("expected an edge")?.parse()?;
        assert!((edge - theirs).abs() < 1e-9, "the peer gives {theirs}, not {edge}");
        programs.push(("the peer".to_owned(), peer, Vec::new()));
    }
    for _ in 0..RUNS {
        for (name, program, seconds) in &mut programs {
            let start = Instant::now();
            assert!(program.output()?.status.success(), "{name} failed");
            seconds.push(start.elapsed().as_secs_f64());
        }
    }
    let mut programs = programs.into_iter().map(|(name, _, seconds)| report(&name, seconds));
    let ordinary = programs.next().ok_or("nothing was run")??;
    programs.try_for_each(|seconds| ratio(seconds? / ordinary, "cutcard edge"))
}

/// Prints the median, and gives it.
fn report(name: &str, mut seconds: Vec<f64>) -> Outcome<f64> {
    seconds.sort_by(f64::total_cmp);
    let median = seconds[seconds.len() / 2];
    writeln!(stdout(), "{name:<36}{:>9.2} ms", median * 1e3)?;
    Ok(median)
}

fn ratio(times: f64, other: &str) -> Outcome<()> {
    Ok(writeln!(stdout(), "{:<36}{times:>9.1} x {other}", "")?)
}
