//! A table's retired shoes as JSON lines: a header, each record from the opening on, and a seal.

use futures_util::{Stream, StreamExt, future, stream};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::bytes::{Hash, Signature};
use crate::error::Error;
use crate::fairness::ALGORITHM;
use crate::house::House;
use crate::ids::TableId;
use crate::record::{Chain, Head, PitEvent, Sealed, TableEvent};
use crate::store::{Store, params, to_json};

/// The version of the export's layout.
pub(super) const FORMAT: u32 = 1;
/// How many records are read from the database at once.
const PAGE: u64 = 256;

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

impl House {
    /// The history of a table up to its last retired shoe, as pieces of JSON lines that a
    /// [`Verifier`](super::Verifier) checks. It holds nothing of a shoe in play.
    pub async fn export(
        &self,
        table: TableId,
    ) -> Result<impl Stream<Item = Result<String, Error>> + Send + use<>, Error> {
        let (store, chain) = (self.store.clone(), Chain::Table(table));
        let last = last_public(&store, table).await?;
        let header = line(&Header {
            cutcard_export: FORMAT,
            algorithm: ALGORITHM.to_owned(),
            table,
            house_key: self.public_key(),
        });
        let signature = store.signer.sign(&seal_statement(chain, &last));
        let seal = line(&Head { signature, ..last });
        // Records never change, so the pages need no snapshot, and a slow reader holds nothing.
        let records = stream::try_unfold(0, move |after| {
            let store = store.clone();
            async move {
                let mut page = store.entries(chain, after, PAGE).await?;
                page.retain(|sealed| sealed.head.seq <= last.seq);
                Ok(page.last().map(|end| (page.iter().map(record).collect(), end.head.seq)))
            }
        });
        Ok(stream::once(future::ready(header)).chain(records).chain(stream::iter([seal])))
    }
}

/// The latest record that opened the table, retired a shoe or closed the table.
async fn last_public(store: &Store, table: TableId) -> Result<Head, Error> {
    let sql = "SELECT seq, body, hash, signature FROM entries WHERE chain = ? AND seq < ?
        ORDER BY seq DESC LIMIT ?";
    let mut before = u64::MAX;
    loop {
        let page = store.readers.all(sql, &params![table.number()?, before, PAGE]).await?;
        if page.is_empty() {
            return Err(Error::no_such_table());
        }
        for row in page {
            let sealed = row.sealed()?;
            if ends_between_shoes(&sealed.open()?.events) {
                return Ok(sealed.head);
            }
            before = sealed.head.seq;
        }
    }
}

fn ends_between_shoes(events: &[TableEvent]) -> bool {
    let verdict = events.iter().rev().find_map(|event| match event {
        TableEvent::Pit(PitEvent::ShoeShuffled { .. }) => Some(false),
        TableEvent::Pit(
            PitEvent::Opened { .. } | PitEvent::ShoeRetired { .. } | PitEvent::Closed,
        ) => Some(true),
        _ => None,
    });
    verdict.unwrap_or(false)
}

fn line(value: &impl Serialize) -> Result<String, Error> {
    Ok(to_json(value)? + "\n")
}

/// The entry goes in as the very text that was hashed.
fn record(Sealed { body, head: Head { seq, hash, signature } }: &Sealed) -> String {
    format!(
        "{{\"seq\":{seq},\"hash\":\"{hash}\",\"signature\":\"{signature}\",\"entry\":{body}}}\n"
    )
}
