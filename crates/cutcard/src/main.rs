//! The `cutcard` command: it parses, calls a library and prints.

mod analyse;
mod audit;
mod books;
mod cli;
mod deal;
mod failure;
mod house;
mod input;
mod output;
mod rules;
mod simulate;
mod terminal;
mod train;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    match cli::Cli::parse().run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}
