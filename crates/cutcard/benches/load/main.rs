//! The load driver: real rounds over real WebSockets, against the real binary.
//!
//! `cargo bench -p cutcard --bench load -- --help`

mod attacks;
mod casino;
mod guest;
mod hostile;
mod http;
mod machine;
#[path = "../../tests/cli/postgres.rs"]
#[expect(dead_code, clippy::unwrap_used, reason = "it is shared with the tests")]
mod postgres;
mod scenarios;
mod socket;
mod table;

use std::num::NonZeroUsize;

use clap::{Parser, ValueEnum};

use crate::attacks::Attack;

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// Plays at servers of its own, and fails at the first refusal or lost message.
///
/// They use SQLite, or else a new database on the server that CUTCARD_TEST_POSTGRES names.
#[derive(Parser)]
struct Flags {
    /// What to measure [default: all]
    #[arg(value_enum)]
    scenarios: Vec<Scenario>,
    /// How many servers share the database; players are spread over them blindly
    #[arg(long, default_value = "1")]
    nodes: NonZeroUsize,
    /// The tables of the full casino, with seven players each
    #[arg(long, default_value_t = 1430)]
    tables: usize,
    /// What the hostile client does; may be repeated [default: each in turn]
    #[arg(long, value_enum)]
    attack: Vec<Attack>,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Scenario {
    /// One command at a time, against one synced write
    Idle,
    /// Every seat taken, at a human pace
    Full,
    /// Commands a second at 200 tables, against single commits
    FlatOut,
    /// The cost of a command with ten times the tables, and ten times the history
    Growth,
    /// What one client at its worst costs the others, against the same server at rest
    Hostile,
}

fn or_all<T: ValueEnum>(chosen: &[T]) -> &[T] {
    if chosen.is_empty() { T::value_variants() } else { chosen }
}

fn main() -> Outcome {
    let flags = Flags::parse();
    for scenario in or_all(&flags.scenarios) {
        let nodes = flags.nodes.get();
        match scenario {
            Scenario::Idle => scenarios::idle(nodes)?,
            Scenario::Full => scenarios::full(nodes, flags.tables)?,
            Scenario::FlatOut => scenarios::flat_out(nodes)?,
            Scenario::Growth => scenarios::growth(nodes)?,
            Scenario::Hostile => hostile::one_against_the_rest(nodes, or_all(&flags.attack))?,
        }
    }
    Ok(())
}
