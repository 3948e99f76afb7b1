//! The simulator's commands.

mod compare;
mod figures;
mod flags;
mod indices;
mod players;
mod plot;
mod progress;
mod ramp;
mod report;
mod save;
mod sessions;
mod sim;

use clap::Subcommand;

use crate::failure::Failure;

#[derive(Subcommand)]
pub(crate) enum Command {
    Sim(sim::Sim),
    Ramp(ramp::FindRamp),
    Indices(indices::FindIndices),
    Sessions(sessions::Sessions),
    Compare(compare::Compare),
    Merge(sim::Merge),
}

impl Command {
    pub(crate) fn run(self) -> Result<(), Failure> {
        match self {
            Command::Sim(command) => command.run(),
            Command::Ramp(command) => command.run(),
            Command::Indices(command) => command.run(),
            Command::Sessions(command) => command.run(),
            Command::Compare(command) => command.run(),
            Command::Merge(command) => command.run(),
        }
    }
}
