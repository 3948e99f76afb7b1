//! What a check found.

use std::fmt::{self, Display};

use serde::Serialize;

use crate::bytes::Hash;
pub use crate::error::{Verdict, require};
use crate::record::Chain;

/// The outcome of an audit, or of verifying an export.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
pub struct AuditReport {
    /// What is wrong: the first bad record of each chain, or else rows that the records belie.
    pub findings: Vec<Finding>,
    /// The key that the signatures were checked against.
    pub house_key: Option<Hash>,
    /// How much was checked.
    #[serde(flatten)]
    pub totals: Totals,
}

/// How much a check went through.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
pub struct Totals {
    /// Tables.
    pub tables: u64,
    /// Rooms, with their standings.
    pub rooms: u64,
    /// Signed records.
    pub records: u64,
    /// The events in them.
    pub events: u64,
    /// Finished rounds.
    pub rounds: u64,
    /// Those of them that the pit boss called off, or that were open in a restored backup.
    pub voided_rounds: u64,
    /// Cards that were turned up.
    pub cards: u64,
    /// Shoes that were dealt from.
    pub shoes: u64,
    /// Those of them with no player's seed, which the house alone could have chosen.
    pub unseeded_shoes: u64,
    /// Those of them that the pit boss had shuffled before their cut card.
    pub early_shuffles: u64,
    /// Times that a table gave up its shoes because the house started again.
    pub restarts: u64,
    /// Movements of money.
    pub transfers: u64,
    /// Players' signed heads that the records agree with.
    pub receipts: u64,
    /// Commands that an older engine played differently. Their cards and chips were checked, but
    /// not that they keep to the rules.
    pub older_engine_commands: u64,
}

/// One thing that is wrong, and where. It never holds a card or a seed of a live shoe.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Finding {
    /// A chain, such as `table 3` or `house`, or a table of the database, such as `accounts`.
    pub place: String,
    /// The number of the bad record in that chain, which is that of its last event.
    pub record: Option<u64>,
    /// What is wrong there.
    pub message: String,
}

impl Finding {
    /// A fault in one record of a chain.
    pub fn at(chain: Chain, record: u64, message: impl Display) -> Finding {
        Finding { record: Some(record), ..Finding::within(chain, message) }
    }

    /// A fault that is in no one record.
    pub fn within(place: impl Display, message: impl Display) -> Finding {
        Finding { place: place.to_string(), record: None, message: message.to_string() }
    }
}

impl Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Finding { place, message, .. } = self;
        match self.record {
            Some(record) => write!(f, "{place}, record {record}: {message}"),
            None => write!(f, "{place}: {message}"),
        }
    }
}
