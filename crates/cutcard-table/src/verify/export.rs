//! A table's retired shoes as JSON lines: a header, each record from the opening on, and a seal.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::bytes::{Hash, Signature};
use crate::error::Error;
use crate::fairness::algorithm;
use crate::ids::TableId;
use crate::record::{Chain, Head, PitEvent, Sealed, Signer, TableEvent};

/// The version of the export's layout.
pub(super) const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Header {
    pub(super) cutcard_export: u32,
    pub(super) algorithm: String,
    pub(super) table: TableId,
    pub(super) house_key: Hash,
}

/// A record, or the seal, which has no `entry`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Line<'a> {
    pub(super) seq: u64,
    pub(super) hash: Hash,
    pub(super) signature: Signature,
    #[serde(borrow)]
    pub(super) entry: Option<&'a RawValue>,
}

/// What the house signs to say that an export ends here. No record's signature can pass for it.
pub(super) fn seal_statement(chain: Chain, Head { seq, hash, .. }: &Head) -> String {
    format!("cutcard-export-1\n{chain}\n{seq}\n{hash}")
}

/// The algorithm that a header names: that of the rules with which the table opened.
pub(super) fn first_algorithm(events: &[TableEvent]) -> Option<&'static str> {
    events.iter().find_map(|event| match event {
        TableEvent::Pit(PitEvent::Opened { rules, .. }) => Some(algorithm(rules)),
        _ => None,
    })
}

/// The first and the last line of an export that runs from the events `opening` to the record `last`.
pub fn header_and_seal(
    signer: &Signer,
    table: TableId,
    opening: &[TableEvent],
    last: Head,
) -> [Result<String, Error>; 2] {
    let algorithm = first_algorithm(opening).unwrap_or_default().to_owned();
    let house_key = signer.public_key().bytes();
    let header = Header { cutcard_export: FORMAT, algorithm, table, house_key };
    let seal = Head { signature: signer.sign(&seal_statement(Chain::Table(table), &last)), ..last };
    let lines = [serde_json::to_string(&header), serde_json::to_string(&seal)];
    lines.map(|line| Ok(line.map_err(Error::unavailable)? + "\n"))
}

/// Whether an export may end with these events, as no shoe is in play after them.
pub fn ends_between_shoes(events: &[TableEvent]) -> bool {
    let verdict = events.iter().rev().find_map(|event| match event {
        TableEvent::Pit(PitEvent::ShoeShuffled { .. }) => Some(false),
        TableEvent::Pit(
            PitEvent::Opened { .. } | PitEvent::ShoeRetired { .. } | PitEvent::Closed,
        ) => Some(true),
        _ => None,
    });
    verdict.unwrap_or(false)
}

/// A record's line. The entry goes in as the very text that was hashed.
pub fn record(Sealed { body, head: Head { seq, hash, signature } }: &Sealed) -> String {
    format!(
        "{{\"seq\":{seq},\"hash\":\"{hash}\",\"signature\":\"{signature}\",\"entry\":{body}}}\n"
    )
}
