//! Why the house did not do as it was asked.

use std::fmt::Display;

use cutcard_core::{Refusal, RuleFault, RuleFaults};

/// A refusal or a fault. After a refusal nothing has changed.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    code: &'static str,
    message: String,
    faults: Vec<RuleFault>,
}

/// What the caller can do about an [`Error`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ErrorKind {
    /// The request is wrong in itself.
    Invalid,
    /// The caller must sign in.
    Unauthorised,
    /// The request is not this caller's to make.
    Forbidden,
    /// There is no such thing.
    NotFound,
    /// The request does not fit how things stand.
    Conflict,
    /// The caller has asked too much, and may ask again later.
    TooMany,
    /// The house cannot tell now. The same command, with the same id, is safe to send again.
    Unavailable,
    /// A stored record cannot be read; `cutcard audit` will say more.
    Damaged,
}

impl Error {
    /// An error with a fixed word for programs and a message for people.
    pub fn new(kind: ErrorKind, code: &'static str, message: impl Display) -> Error {
        Error { kind, code, message: message.to_string(), faults: Vec::new() }
    }

    /// A request that is wrong in itself.
    pub fn invalid(message: impl Display) -> Error {
        Error::new(ErrorKind::Invalid, "invalid_request", message)
    }

    /// A request that is not this caller's to make.
    pub fn forbidden(message: impl Display) -> Error {
        Error::new(ErrorKind::Forbidden, "forbidden", message)
    }

    /// A request for something that is not there.
    pub fn not_found(message: impl Display) -> Error {
        Error::new(ErrorKind::NotFound, "not_found", message)
    }

    /// A passing fault. Its cause goes to the log, as it may say more than a player should hear.
    pub fn unavailable(cause: impl Display) -> Error {
        tracing::warn!(%cause, "cannot serve a request");
        let message = "the house cannot keep its records just now; try again";
        Error::new(ErrorKind::Unavailable, "unavailable", message)
    }

    /// A request that does not fit how things stand.
    pub fn conflict(code: &'static str, message: impl Display) -> Error {
        Error::new(ErrorKind::Conflict, code, message)
    }

    pub(crate) fn stale(message: impl Display) -> Error {
        Error::conflict("stale", message)
    }

    /// A stored record that cannot be read.
    pub fn damaged(message: impl Display) -> Error {
        Error::new(ErrorKind::Damaged, "damaged", message)
    }

    /// A request for a table that is not there.
    pub fn no_such_table() -> Error {
        Error::not_found("there is no such table")
    }

    /// A request that only a practice table takes, made of another.
    pub fn not_for_practice() -> Error {
        Error::forbidden("only a practice table can do that")
    }

    /// What the caller can do about it.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// A fixed word for programs, such as `stale`.
    pub fn code(&self) -> &'static str {
        self.code
    }

    /// Each fault of the rules, where the code is `invalid_rules`.
    pub fn faults(&self) -> &[RuleFault] {
        &self.faults
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Error {
        let kind =
            if refusal.code() == "invalid_bet" { ErrorKind::Invalid } else { ErrorKind::Conflict };
        Error::new(kind, refusal.code(), refusal)
    }
}

impl From<RuleFaults> for Error {
    fn from(faults: RuleFaults) -> Error {
        Error {
            faults: faults.faults().to_vec(),
            ..Error::new(ErrorKind::Invalid, "invalid_rules", &faults)
        }
    }
}

/// Why a record cannot be right.
pub type Verdict = Result<(), String>;

/// Passes if the condition holds.
pub fn require(holds: bool, otherwise: impl Display) -> Verdict {
    if holds { Ok(()) } else { Err(otherwise.to_string()) }
}
