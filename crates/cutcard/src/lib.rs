//! The `cutcard` command: it parses, calls a library and prints.
//!
//! It is a library only so that the Python package can carry it, and may change in any release.

mod analyse;
mod audit;
mod cli;
mod deal;
pub mod embed;
mod failure;
mod house;
mod input;
mod output;
mod play;
mod report;
mod rules;
mod simulate;
mod train;

use std::ffi::OsString;

use clap::error::ErrorKind;

use failure::Failure;

/// Runs a command line, the program's name first, and gives its exit status. It may end the process.
pub fn run(words: Vec<OsString>) -> u8 {
    let cli = cli::Cli::read(words).or_else(|error| match error.kind() {
        // A flag's own parser words this one.
        ErrorKind::ValueValidation => {
            let message = cutcard_core::in_plain_words(error);
            Err(Failure::input(message.trim_start_matches("error: ")))
        }
        _ => error.exit(),
    });
    cli.and_then(cli::Cli::run).map_or_else(Failure::report, |()| 0)
}
