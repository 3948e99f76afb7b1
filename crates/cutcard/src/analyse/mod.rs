//! The analyser's commands.

mod chart;
mod edge;
mod figures;
mod flags;
mod grade;
mod hand;
mod removal;
mod rule_effects;
mod side_bets;

use clap::Subcommand;

use crate::failure::Failure;

#[derive(Subcommand)]
pub(crate) enum Command {
    Edge(edge::Edge),
    Ev(hand::ValueHand),
    Chart(chart::ShowChart),
    Grade(grade::GradeChart),
    RuleEffects(rule_effects::RuleEffects),
    Removal(removal::Removal),
    SideBets(side_bets::ShowSideBets),
}

impl Command {
    pub(crate) fn run(self) -> Result<(), Failure> {
        match self {
            Command::Edge(command) => command.run(),
            Command::Ev(command) => command.run(),
            Command::Chart(command) => command.run(),
            Command::Grade(command) => command.run(),
            Command::RuleEffects(command) => command.run(),
            Command::Removal(command) => command.run(),
            Command::SideBets(command) => command.run(),
        }
    }
}
