//! The `cutcard` program.

use std::process::ExitCode;

/// A table's step allocates on one thread and frees on another, at which glibc's allocator is slow.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    cutcard::run(std::env::args_os().collect()).into()
}
