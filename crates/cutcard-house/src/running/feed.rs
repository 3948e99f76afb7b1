//! What a table tells those who watch it.

use std::sync::{Arc, OnceLock};

use cutcard_table::{Error, Status, Update};
use tokio::sync::broadcast;
use tokio::sync::broadcast::error::RecvError;

use super::TableHandle;

/// An update on its way to watchers, who share its JSON however many they are.
pub(super) struct SharedUpdate {
    update: Update,
    /// Without the view, and with it.
    json: [OnceLock<Arc<str>>; 2],
}

impl SharedUpdate {
    pub(super) fn new(update: Update) -> Arc<SharedUpdate> {
        Arc::new(SharedUpdate { update, json: Default::default() })
    }

    fn json(&self, with_view: bool) -> Arc<str> {
        let write = || {
            let mut update = self.update.clone();
            update.view.take_if(|_| !with_view);
            serde_json::to_string(&update).expect("an update holds nothing that JSON cannot").into()
        };
        self.json[usize::from(with_view)].get_or_init(write).clone()
    }
}

/// Every event of a table from some number on, once each and in order. One who falls behind is
/// served from the record, and so holds nobody up.
pub struct Subscription {
    table: TableHandle,
    live: broadcast::Receiver<Arc<SharedUpdate>>,
    /// The number of the last event given.
    seen: u64,
    has_begun: bool,
}

impl TableHandle {
    /// Follows the table from after event number `after`, or from now.
    pub fn subscribe(&self, after: Option<u64>) -> Subscription {
        let live = self.live.upgrade().unwrap_or_else(|| broadcast::Sender::new(1)).subscribe();
        let latest = self.snapshot().head.seq;
        let seen = after.map_or(latest, |after| after.min(latest));
        Subscription { table: self.clone(), live, seen, has_begun: false }
    }
}

impl Subscription {
    /// The next [`Update`] as JSON, or `None` once the table has closed or stopped. The first comes
    /// at once, even if it has no events. Cancelling this call loses nothing.
    pub async fn next(&mut self, with_view: bool) -> Result<Option<Arc<str>>, Error> {
        let shared = loop {
            let (latest, status) = {
                let snapshot = self.table.latest.borrow();
                (snapshot.head.seq, snapshot.table.status())
            };
            match self.live.try_recv() {
                Ok(shared) if self.is_next(&shared) => break shared,
                Ok(shared) if shared.update.head.seq <= self.seen => continue,
                Ok(_) => break SharedUpdate::new(self.table.events(self.seen).await?),
                Err(_) => {}
            }
            if !self.has_begun || latest > self.seen {
                break SharedUpdate::new(self.table.events(self.seen).await?);
            }
            if status == Status::Closed {
                return Ok(None);
            }
            match self.live.recv().await {
                Ok(shared) if self.is_next(&shared) => break shared,
                Ok(_) | Err(RecvError::Lagged(_)) => {}
                Err(RecvError::Closed) => return Ok(None),
            }
        };
        (self.seen, self.has_begun) = (shared.update.head.seq, true);
        Ok(Some(shared.json(with_view)))
    }

    fn is_next(&self, shared: &SharedUpdate) -> bool {
        let Update { events, head, .. } = &shared.update;
        !events.is_empty() && head.seq == self.seen + events.len() as u64
    }
}
