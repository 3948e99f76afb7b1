//! A player's latest rounds at a table, for a review.

use std::sync::Arc;

use cutcard_table::record::{Chain, TableEvent};
use cutcard_table::{Error, HouseTable, PlayerId, SeenRound, SeenRounds};

use super::handle::{Log, TableHandle};
use crate::store::Store;

/// The entries that are read at once.
const PAGE: u64 = 200;

impl TableHandle {
    /// A player's `most` latest rounds, oldest first, with any in progress. Void rounds are left
    /// out, and so is what was undone.
    pub async fn rounds_of(
        &self,
        player: PlayerId,
        most: usize,
    ) -> Result<Vec<Arc<SeenRound>>, Error> {
        let seen = match &self.log {
            Log::Practice(practice) => practice.lock().log.rounds(),
            Log::Stored(store) => stored(store, &self.snapshot().table, player, most).await?,
        };
        Ok(seen.latest_of(player, most))
    }
}

/// Reads each round from the checkpoint before it, and passes over what lies between.
async fn stored(
    store: &Store,
    table: &HouseTable,
    player: PlayerId,
    most: usize,
) -> Result<SeenRounds, Error> {
    let mut spans = store.rounds_played(table.id(), player, most as u64).await?;
    let in_progress = table.game().phase().in_round() && table.has_seated(player);
    spans.extend(in_progress.then(|| (table.round_start(), table.seq())));
    let (mut seen, mut read) = (SeenRounds::of_only(player), 0);
    for (first, last) in spans {
        if first > read + PAGE {
            let checkpoint = store.checkpoint_before(table.id(), first).await?;
            if checkpoint > read + 1 {
                seen.skip();
                read = checkpoint - 1;
            }
        }
        while read < last {
            let page = store.entries(Chain::Table(table.id()), read, PAGE).await?;
            let Some(end) = page.last().map(|sealed| sealed.head.seq) else { break };
            let watch = move || {
                for sealed in page {
                    sealed.open::<TableEvent>()?.events.iter().for_each(|event| seen.watch(event));
                }
                Ok::<_, Error>(seen)
            };
            (seen, read) =
                (tokio::task::spawn_blocking(watch).await.map_err(Error::unavailable)??, end);
        }
    }
    Ok(seen)
}
