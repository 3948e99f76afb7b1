//! The `cutcard` command: it parses, calls a library and prints.

mod analyse;
mod audit;
mod cli;
mod deal;
mod failure;
mod house;
mod input;
mod output;
mod play;
mod report;
mod rules;
mod simulate;
mod train;

use std::process::ExitCode;

use clap::error::ErrorKind;

use failure::Failure;

/// A table's step allocates on one thread and frees on another, at which glibc's allocator is slow.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let cli = cli::Cli::read().or_else(|error| match error.kind() {
        // A flag's own parser words this one.
        ErrorKind::ValueValidation => {
            let message = cutcard_core::in_plain_words(error);
            Err(Failure::input(message.trim_start_matches("error: ")))
        }
        _ => error.exit(),
    });
    match cli.and_then(cli::Cli::run) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}
