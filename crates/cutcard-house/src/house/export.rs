//! Reading a table's export out of the database.

use cutcard_table::record::{Chain, Head};
use cutcard_table::verify::export::{ends_between_shoes, header_and_seal, record};
use cutcard_table::{Error, TableId};
use futures_util::{Stream, StreamExt, stream};

use super::House;
use crate::database::{ENTRIES_BEFORE, params};
use crate::store::Store;

/// How many records are read from the database at once.
const PAGE: u64 = 256;

impl House {
    /// The history of a table up to its last retired shoe, as pieces of JSON lines that a
    /// [`Verifier`](cutcard_table::verify::Verifier) checks. It holds nothing of a shoe in play.
    pub async fn export(
        &self,
        table: TableId,
    ) -> Result<impl Stream<Item = Result<String, Error>> + Send + use<>, Error> {
        let (store, chain) = (self.store.clone(), Chain::Table(table));
        let last = last_public(&store, table).await?;
        let opening = store.entries(chain, 0, 1).await?.pop().ok_or_else(Error::no_such_table)?;
        let [header, seal] = header_and_seal(&store.signer, table, &opening.open()?.events, last);
        // Records never change, so the pages need no snapshot, and a slow reader holds nothing.
        let records = stream::try_unfold(0, move |after| {
            let store = store.clone();
            async move {
                let mut page = store.entries(chain, after, PAGE).await?;
                page.retain(|sealed| sealed.head.seq <= last.seq);
                Ok(page.last().map(|end| (page.iter().map(record).collect(), end.head.seq)))
            }
        });
        Ok(stream::iter([header]).chain(records).chain(stream::iter([seal])))
    }
}

/// The latest record that opened the table, retired a shoe or closed the table.
async fn last_public(store: &Store, table: TableId) -> Result<Head, Error> {
    let mut before = u64::MAX;
    loop {
        let page =
            store.readers.all(ENTRIES_BEFORE, &params![table.number()?, before, PAGE]).await?;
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
