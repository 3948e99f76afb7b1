//! The ways that a command can end badly, and the exit status of each.

use std::fmt::Display;
use std::io;

use cutcard_lab::LabError;
use cutcard_sim::SimError;

use crate::output;

/// A message may quote a file, and should still fit on a screen.
const MOST_LINES: usize = 40;
const LONGEST_LINE: usize = 600;

/// Why a command failed.
#[derive(Debug)]
pub enum Failure {
    /// Bad usage or bad input: status 2.
    Input(String),
    /// A check failed or a fault occurred: status 1.
    Fault(String),
    /// Whoever read the output has had enough, as `head` does: status 0.
    ReaderGone,
}

impl Failure {
    /// Bad input.
    pub fn input(cause: impl Display) -> Failure {
        Failure::Input(cause.to_string())
    }

    /// Bad input, and where it is.
    pub(crate) fn input_at(place: impl Display, cause: impl Display) -> Failure {
        Failure::Input(format!("{place}: {cause}"))
    }

    pub(crate) fn fault(cause: impl Display) -> Failure {
        Failure::Fault(cause.to_string())
    }

    /// The same failure, saying where the bad input is.
    pub(crate) fn at(self, place: impl Display) -> Failure {
        match self {
            Failure::Input(cause) => Failure::input_at(place, cause),
            other => other,
        }
    }

    /// What the user is told.
    pub fn message(&self) -> String {
        match self {
            Failure::Input(message) | Failure::Fault(message) => {
                output::printable(&abridged(message))
            }
            Failure::ReaderGone => String::new(),
        }
    }

    /// Tells the user, and gives the exit status.
    pub(crate) fn report(self) -> u8 {
        let status = match self {
            Failure::Input(_) => 2,
            Failure::Fault(_) => 1,
            Failure::ReaderGone => return 0,
        };
        output::note(format_args!("error: {}", self.message()));
        status
    }
}

/// A long line loses its middle, as the place is at one end and the cause at the other.
fn abridged(message: &str) -> String {
    let shorten = |line: &str| {
        if line.len() <= LONGEST_LINE {
            return line.to_owned();
        }
        let head = line.floor_char_boundary(LONGEST_LINE / 2);
        let tail = line.ceil_char_boundary(line.len() - LONGEST_LINE / 2);
        format!("{} … {}", &line[..head], &line[tail..])
    };
    let mut lines = message.lines();
    let mut kept: Vec<String> = lines.by_ref().take(MOST_LINES).map(shorten).collect();
    kept.extend(
        Some(lines.count()).filter(|&more| more > 0).map(|more| format!("and {more} more")),
    );
    kept.join("\n")
}

impl From<LabError> for Failure {
    fn from(error: LabError) -> Failure {
        match error {
            LabError::Simulation(
                SimError::Cancelled | SimError::Thread(_) | SimError::Refused { .. },
            ) => Failure::fault(error),
            _ => Failure::input(error),
        }
    }
}

/// For writing output. A file that cannot be read is bad input, and `input` says so.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Failure::ReaderGone,
            _ => Failure::Fault(format!("cannot write the output: {error}")),
        }
    }
}
