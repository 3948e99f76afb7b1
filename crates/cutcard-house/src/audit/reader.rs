//! Reading a chain out of the database, with its links checked on other threads.

use std::collections::VecDeque;
use std::num::NonZero;
use std::thread;

use cutcard_table::Error;
use cutcard_table::record::{Chain, PublicKey, Sealed, Tip};
use cutcard_table::verify::{Finding, Links};
use serde::de::DeserializeOwned;
use tokio::task::{self, JoinHandle};

use super::database::Stop;
use crate::database::{ENTRIES_AFTER, Row, Transaction, params};

/// How many records are handed to a thread at once.
const RUN: usize = 1024;
/// Past this many runs at once, the replay could not keep up.
const MOST_AHEAD: usize = 4;

pub(super) struct Reader<E> {
    key: PublicKey,
    chain: Chain,
    /// The last record read, which is the chain's end once there are no more runs.
    pub(super) tip: Tip,
    has_more: bool,
    ahead: VecDeque<JoinHandle<Links<E>>>,
    most_ahead: usize,
}

impl<E: DeserializeOwned + Send + 'static> Reader<E> {
    pub(super) fn new(key: PublicKey, chain: Chain) -> Reader<E> {
        let most_ahead = thread::available_parallelism().map_or(1, NonZero::get).min(MOST_AHEAD);
        Reader { key, chain, tip: Tip::START, has_more: true, ahead: VecDeque::new(), most_ahead }
    }

    /// The next run of records.
    pub(super) async fn next(&mut self, tx: &mut Transaction) -> Result<Option<Links<E>>, Stop> {
        self.read_ahead(tx).await?;
        let Some(run) = self.ahead.pop_front() else { return Ok(None) };
        Ok(Some(run.await.map_err(Error::unavailable)?))
    }

    /// Reads as many runs as there are threads to check them, and sets those going.
    async fn read_ahead(&mut self, tx: &mut Transaction) -> Result<(), Stop> {
        while self.has_more && self.ahead.len() <= self.most_ahead {
            let (key, chain, tip) = (self.key, self.chain, self.tip);
            let rows =
                tx.all(ENTRIES_AFTER, &params![chain.number()?, tip.seq, RUN as u64]).await?;
            let end = rows.last().and_then(|row| row.sealed().ok());
            self.has_more = rows.len() == RUN && end.is_some();
            self.tip = end.map_or(tip, |end| end.head.tip());
            self.ahead.push_back(task::spawn_blocking(move || check(key, chain, tip, &rows)));
        }
        Ok(())
    }
}

fn check<E: DeserializeOwned>(key: PublicKey, chain: Chain, tip: Tip, rows: &[Row]) -> Links<E> {
    let run: Vec<Sealed> = rows.iter().map_while(|row| row.sealed().ok()).collect();
    let mut links = Links::<E>::check(key, chain, tip, &run);
    if let (None, Some(row)) = (&links.broken, rows.get(run.len())) {
        let seq = row.count(0).unwrap_or(run.last().map_or(tip.seq, |last| last.head.seq) + 1);
        links.broken = Some(Finding::at(chain, seq, "its row is damaged"));
    }
    links
}
