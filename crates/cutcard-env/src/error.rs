//! Why there is no such task or environment.

use cutcard_core::RuleFaults;
use cutcard_strategy::PlayerError;

/// Settings that do not fit the rules, or text that is no saved environment.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each is the error that it holds, or its message")]
pub enum EnvError {
    #[error(transparent)]
    Rules(#[from] RuleFaults),
    #[error(transparent)]
    Count(#[from] PlayerError),
    #[error("there must be 1 to {0} bets to choose from")]
    BetCount(usize),
    #[error("a bet is 0, or from 1 to {most} times the table's minimum, not {bet}")]
    Bet { bet: f64, most: f64 },
    #[error("insurance is switched on, but these rules do not offer it")]
    NoInsurance,
    #[error("this is not a saved environment: {0}")]
    NotSaved(#[from] serde_json::Error),
    #[error("the saved environment has version {version}, and this cutcard reads {known}")]
    Version { version: u32, known: u32 },
}
