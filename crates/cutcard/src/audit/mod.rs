//! The commands that check a house and back it up.

pub(crate) mod backup;
mod evidence;
mod verdict;

use std::path::PathBuf;

use clap::Args;
use cutcard_house::audit;
use cutcard_table::verify::Verifier;

use crate::failure::Failure;
use crate::house::{DatabaseFlag, block_on};
use crate::input;
use evidence::CheckFlags;

/// Replay every table of a database, and reconcile its books
///
/// It can run beside a live server. If anything is out of place it names the first bad record
/// and exits with status 1.
#[derive(Args)]
#[command(after_help = "Example:\n  cutcard audit --db house.db --receipts receipts-3.json")]
pub(crate) struct Audit {
    #[command(flatten)]
    database: DatabaseFlag,
    #[command(flatten)]
    flags: CheckFlags,
}

impl Audit {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let report = block_on(audit(&self.database.database()?, self.flags.evidence()?))?;
        let report = report.map_err(|error| self.database.refused(error))?;
        verdict::print(&report, "Every card and every cent is in place.", &self.flags)
    }
}

/// Check a table's export: commitments, every card, every move, every payout
///
/// It needs no server and no database. On a changed card or a missing line it names the first
/// bad record and exits with status 1.
#[derive(Args)]
#[command(
    after_help = "Example:\n  curl -s http://127.0.0.1:2121/api/v1/tables/1/export | cutcard verify -"
)]
pub(crate) struct Verify {
    /// The export, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    flags: CheckFlags,
}

impl Verify {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let mut verifier = Verifier::new(self.flags.evidence()?);
        for line in input::lines(&self.file)? {
            let refuse = |cause| Failure::input_at(input::name(&self.file), cause);
            verifier.line(&line?.1).map_err(refuse)?;
            if verifier.has_found_fault() {
                break;
            }
        }
        let report = verifier.finish();
        let all_is_well = match report.totals.shoes {
            0 => "The export is sound, but no shoe has been retired yet.",
            _ => "Every shoe was dealt as promised, and every bet paid by the rules.",
        };
        verdict::print(&report, all_is_well, &self.flags)
    }
}
