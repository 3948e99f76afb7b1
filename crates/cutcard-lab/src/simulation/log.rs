//! A run, round by round.

use cutcard_sim::{Monitor, RoundLog};
use serde::Deserialize;

use super::seating::{Seating, warnings};
use crate::ask::LabError;

/// Asks for every round of a run. Its answer may not fit in memory, so it is a log to draw from.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LogQuestion {
    /// The rules and the players.
    pub table: Seating,
    /// The least number of rounds.
    pub rounds: u64,
    /// Decides every shoe.
    pub seed: u64,
}

impl LogQuestion {
    /// Seats the players, and gives the log with what they are unlikely to have meant.
    pub fn open(self, monitor: &Monitor) -> Result<(RoundLog, Vec<String>), LabError> {
        let (setup, _) = self.table.seat(monitor)?;
        let warnings = warnings(std::slice::from_ref(&setup));
        Ok((setup.log(self.rounds, self.seed)?, warnings))
    }
}
