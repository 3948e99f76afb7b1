//! The commands, and which module runs each.

use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;

use crate::failure::Failure;
use crate::{analyse, audit, deal, house, output, play, report, rules, simulate, train};

/// Blackjack for play money: a casino table, a house that anyone can check, and a lab.
///
/// With no command, cutcard serves the table and opens it in your browser.
#[derive(Parser)]
#[command(name = "cutcard", version, max_term_width = 100, args_conflicts_with_subcommands = true)]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: house::Serve,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    House(house::Command),
    Play(play::Play),
    #[command(flatten)]
    Train(train::Command),
    Report(report::ReportCommand),
    #[command(flatten)]
    Audit(audit::Command),
    #[command(flatten)]
    Analyse(analyse::Command),
    #[command(flatten)]
    Simulate(simulate::Command),
    Deal(deal::Deal),
    Rules(rules::ShowRules),
    /// Print a completion script for your shell
    #[command(
        after_help = "Example:\n  cutcard completions bash > ~/.local/share/bash-completion/completions/cutcard"
    )]
    Completions {
        /// The shell to write it for
        shell: Shell,
    },
}

impl Cli {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let Some(command) = self.command else { return self.serve.run() };
        match command {
            Command::Train(command) => command.run(),
            Command::Audit(command) => command.run(),
            Command::Report(report) => report.run(),
            Command::House(command) => command.run(),
            Command::Play(play) => play.run(),
            Command::Analyse(command) => command.run(),
            Command::Simulate(command) => command.run(),
            Command::Deal(deal) => deal.run(),
            Command::Rules(show) => show.run(),
            Command::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "cutcard", &mut script);
                output::line(String::from_utf8_lossy(&script))
            }
        }
    }
}
