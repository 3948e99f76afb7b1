//! The commands that report on a house.

mod report;

use clap::Subcommand;

use crate::failure::Failure;

#[derive(Subcommand)]
pub(crate) enum Command {
    Report(report::ReportCommand),
}

impl Command {
    pub(crate) fn run(self) -> Result<(), Failure> {
        match self {
            Command::Report(report) => report.run(),
        }
    }
}
