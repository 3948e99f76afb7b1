//! `cutcard sim` plays a run, and `cutcard merge` puts saved runs together.

use std::path::{Path, PathBuf};

use clap::Args;
use cutcard_lab::{Ask, LabError, MergeQuestion, Monitor, RunLength, SimulationQuestion};
use cutcard_sim::{Run, Shard, SimulationReport};

use super::flags::{RiskFlags, RunFlags, check_destination};
use super::players::TableFlags;
use super::progress;
use super::report::ReportFlags;
use crate::failure::Failure;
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
    table: TableFlags,
    #[command(flatten)]
    length: RunFlags,
    #[command(flatten)]
    risk: RiskFlags,
    #[command(flatten)]
    report: ReportFlags,
}

impl Sim {
    pub(crate) fn run(self) -> Result<(), Failure> {
        check_destination(self.save.as_deref()).and(self.report.check())?;
        let question = SimulationQuestion {
            table: self.table.seat("basic")?,
            length: RunLength { shard: self.shard, ..self.length.load()? },
            circumstances: self.risk.circumstances(),
            keep_run: self.save.is_some(),
        };
        let played = progress::ask(question, &self.length.threads, "rounds")?;
        if played.report.rounds == 0 {
            output::note("note: the run is too short to give this shard any rounds");
        }
        finish(self.save.as_deref().zip(played.run), &played.report, &self.report)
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
    pub(crate) fn run(self) -> Result<(), Failure> {
        check_destination(self.save.as_deref()).and(self.report.check())?;
        let runs = self.runs.iter().map(|path| input::text(path)).collect::<Result<_, _>>()?;
        let question = MergeQuestion { runs, circumstances: self.risk.circumstances() };
        let whole = question.ask(&Monitor::default()).map_err(|error| match error {
            LabError::At(place, cause) => Failure::input_at(input::name(&self.runs[place]), cause),
            _ => error.into(),
        })?;
        if whole.run.lacks_shards() {
            output::note("note: some shards of the run are missing");
        }
        finish(self.save.as_deref().zip(Some(whole.run)), &whole.report, &self.report)
    }
}

/// Hours of work are at stake, so a failure to save or to print does not prevent the other.
fn finish(
    save: Option<(&Path, Run)>,
    report: &SimulationReport,
    flags: &ReportFlags,
) -> Result<(), Failure> {
    let saved = save.map_or(Ok(()), |(path, run)| output::save(path, run.to_json()));
    saved.and(flags.show(report))
}
