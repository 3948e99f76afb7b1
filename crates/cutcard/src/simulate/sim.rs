//! `cutcard sim` plays a run, and `cutcard merge` puts saved runs together.

use std::path::{Path, PathBuf};

use clap::Args;
use cutcard_sim::{Circumstances, Run, Shard};

use super::flags::{RiskFlags, RunFlags, check_destination};
use super::players::{Lobby, PlayerFlags};
use super::progress;
use super::report::ReportFlags;
use crate::failure::Failure;
use crate::rules::RulesFlags;
use crate::{input, output};

const SIM_EXAMPLES: &str = "Examples:
  cutcard sim --rounds 1e9
  cutcard sim --player basic --player hi-lo --rule penetration=0.83 --bankroll 10000
  cutcard sim --player me.toml --rounds 1e12 --seed 7 --shard 2/8 --save part-2.json";

/// Simulate players at a table: win rate, spread, risk, and the edge at each count
#[derive(Args)]
#[command(after_help = SIM_EXAMPLES)]
pub(crate) struct Sim {
    /// Save the run, for `cutcard merge` and `cutcard ramp --from`
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Play only this share of the run, from 1/N to N/N
    #[arg(long, value_name = "I/N", requires = "seed", conflicts_with = "precision")]
    shard: Option<Shard>,
    #[command(flatten)]
    players: PlayerFlags,
    #[command(flatten)]
    rules: RulesFlags,
    #[command(flatten)]
    length: RunFlags,
    #[command(flatten)]
    risk: RiskFlags,
    #[command(flatten)]
    report: ReportFlags,
}

impl Sim {
    pub(super) fn run(self) -> Result<(), Failure> {
        let given = self.risk.circumstances()?;
        check_destination(self.save.as_deref()).and(self.report.check())?;
        let lobby = Lobby::new(self.rules.load()?);
        let setup = lobby.seat(self.players.load(&lobby, "basic")?)?;
        let mut options = self.length.options(std::slice::from_ref(&setup))?;
        if let Some(shard) = self.shard {
            // Shards cannot agree on when to stop early.
            (options.shard, options.relative_precision) = (shard, None);
        }
        let monitor = self.length.threads.monitor();
        let run = progress::show(&monitor, "rounds", |monitor| setup.run(&options, monitor))?;
        if run.rounds() == 0 {
            output::note("note: the run is too short to give this shard any rounds");
        }
        finish(&run, self.save.as_deref(), &given, &self.report)
    }
}

/// Report on saved runs together: the shards of one run, or runs with different seeds
#[derive(Args)]
#[command(after_help = "Example:\n  cutcard merge part-*.json --bankroll 10000 --save whole.json")]
pub(crate) struct Merge {
    /// Runs saved by `cutcard sim --save`
    #[arg(required = true, value_name = "RUN")]
    runs: Vec<PathBuf>,
    /// Save the merged run
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    risk: RiskFlags,
    #[command(flatten)]
    report: ReportFlags,
}

impl Merge {
    pub(super) fn run(self) -> Result<(), Failure> {
        let given = self.risk.circumstances()?;
        check_destination(self.save.as_deref()).and(self.report.check())?;
        let mut whole = load(&self.runs[0])?;
        for path in &self.runs[1..] {
            whole
                .merge(&load(path)?)
                .map_err(|error| Failure::input_at(input::name(path), error))?;
        }
        if whole.lacks_shards() {
            output::note("note: some shards of the run are missing");
        }
        finish(&whole, self.save.as_deref(), &given, &self.report)
    }
}

pub(super) fn load(path: &Path) -> Result<Run, Failure> {
    Run::from_json(&input::text(path)?).map_err(|error| Failure::input_at(input::name(path), error))
}

/// Hours of work are at stake, so a failure to save or to print does not prevent the other.
fn finish(
    run: &Run,
    save: Option<&Path>,
    given: &Circumstances,
    flags: &ReportFlags,
) -> Result<(), Failure> {
    let saved = save.map_or(Ok(()), |path| output::save(path, run.to_json()));
    saved.and(flags.show(&run.report(given)?))
}
