//! How a house is stored: rows of JSON, of which a command changes a few.
//!
//! | Key | Row |
//! |---|---|
//! | `account` | an [`Account`] |
//! | `table/ID` | a [`Heading`] |
//! | `table/ID/SEQ` | a [`Record`], by the number of its last event in twelve digits |

use std::collections::BTreeMap;

use cutcard_api::{parse, written};
use cutcard_core::Money;
use cutcard_table::record::{Entry, TableEvent};
use cutcard_table::{ChosenCards, Error, Hash, TableId};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

/// The version of this layout.
pub(crate) const FORMAT: u32 = 1;
pub(crate) const ACCOUNT: &str = "account";

/// All that is stored of a house.
pub type Rows = BTreeMap<String, Box<RawValue>>;

/// The rows to store, with `None` for each that is to be deleted. They must be stored all or none.
#[derive(Debug, Default, Serialize)]
pub struct Changes(pub BTreeMap<String, Option<Box<RawValue>>>);

impl Changes {
    pub(crate) fn put(&mut self, key: String, row: &impl Serialize) {
        self.0.insert(key, Some(written(row)));
    }

    pub(crate) fn delete(&mut self, key: String) {
        self.0.insert(key, None);
    }
}

/// The player, and their money away from the tables.
#[derive(Serialize, Deserialize)]
pub(crate) struct Account {
    pub(crate) format: u32,
    pub(crate) name: String,
    pub(crate) balance: Money,
    /// The id of the latest top-up.
    pub(crate) top_up: Option<String>,
}

impl Account {
    pub(crate) fn read(rows: &Rows) -> Result<Account, Error> {
        #[derive(Deserialize)]
        struct Versioned {
            format: u32,
        }

        let row = rows.get(ACCOUNT).ok_or_else(|| Error::damaged("the account is missing"))?;
        if read::<Versioned>(ACCOUNT, row)?.format > FORMAT {
            return Err(Error::damaged("a newer cutcard saved this game; update to open it"));
        }
        let account: Account = read(ACCOUNT, row)?;
        let is_sound = account.balance >= Money::ZERO;
        is_sound.then_some(account).ok_or_else(|| Error::damaged("the balance is below zero"))
    }
}

/// What a table's records do not say.
#[derive(Serialize, Deserialize)]
pub(crate) struct Heading {
    /// The number of the event that the records are read from: the opening or a checkpoint.
    pub(crate) start: u64,
    /// The house's seed for each shoe since.
    pub(crate) seeds: BTreeMap<u64, Hash>,
    /// The id of the order that opened it.
    pub(crate) opened_by: Option<String>,
}

/// An entry, with what a practice table needs to read it back.
#[derive(Serialize, Deserialize)]
pub(crate) struct Record {
    pub(crate) entry: Entry<TableEvent>,
    /// The cards that were chosen for the next deal.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) chosen: Option<ChosenCards>,
    /// For a rewind, whether it was an undo rather than a redo.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) back: Option<bool>,
}

pub(crate) fn heading_key(table: TableId) -> String {
    format!("table/{table}")
}

pub(crate) fn record_key(table: TableId, record: &Record) -> String {
    format!("table/{table}/{:012}", record.entry.seq)
}

/// Each table's heading, and its records in order.
pub(crate) fn read_tables(rows: &Rows) -> Result<Vec<(TableId, Heading, Vec<Record>)>, Error> {
    let mut tables: Vec<(TableId, Heading, Vec<Record>)> = Vec::new();
    for (key, row) in rows.iter().filter(|(key, _)| *key != ACCOUNT) {
        let stray = || Error::damaged(format_args!("the row {key:.80} belongs to no table"));
        let place = key.strip_prefix("table/").ok_or_else(stray)?;
        match place.split_once('/') {
            None => tables.push((place.parse().map_err(|_| stray())?, read(key, row)?, Vec::new())),
            Some((id, _)) => {
                let table = tables.last_mut().filter(|(last, ..)| id.parse() == Ok(*last));
                table.ok_or_else(stray)?.2.push(read(key, row)?);
            }
        }
    }
    Ok(tables)
}

fn read<T: DeserializeOwned>(key: &str, row: &RawValue) -> Result<T, Error> {
    parse(row.get().as_bytes()).map_err(|problem| {
        Error::damaged(format_args!("the row {key:.80} cannot be read: {}", problem.message))
    })
}
