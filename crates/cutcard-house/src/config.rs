//! How to open a house.

use std::num::NonZeroUsize;
use std::time::Duration;

use cutcard_table::Hash;

use crate::database::Database;

/// The most writes in one transaction.
pub(crate) const LARGEST_GROUP: NonZeroUsize = NonZeroUsize::new(512).expect("it is not zero");

/// How to open a [`House`](crate::House).
#[derive(Clone)]
pub struct HouseConfig {
    /// Where the records are kept.
    pub database: Database,
    /// Makes every table repeatable, and marks it predictable.
    pub seed: Option<u64>,
    /// A token that is always the pit boss's.
    pub pit_token: Option<String>,
    /// The house's signing key, to keep it out of the database. A house founded with one needs it
    /// from then on.
    pub signing_key: Option<Hash>,
    /// On PostgreSQL, the host and port at which other nodes reach this one. `0.0.0.0` stands for
    /// the address from which it reaches the database.
    pub address: String,
    /// On PostgreSQL, how long a node may be silent before the others take its tables.
    pub lease: Duration,
    /// The most steps of tables that share a commit.
    pub largest_group: NonZeroUsize,
}

impl HouseConfig {
    /// A house in this database, with no seed and no fixed token.
    pub fn new(database: Database) -> HouseConfig {
        HouseConfig {
            database,
            seed: None,
            pit_token: None,
            signing_key: None,
            address: String::new(),
            lease: Duration::from_secs(5),
            largest_group: LARGEST_GROUP,
        }
    }
}
