//! What a table tells those who watch it.

use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};
use tokio::sync::broadcast::{self, error::RecvError};
use utoipa::ToSchema;

use super::TableHandle;
use super::snapshot::Snapshot;
use crate::clock::Millis;
use crate::error::Error;
use crate::record::{Head, PublicEvent, to_json};
use crate::table::{Status, View};

/// Some of a table's events, all of them durable.
#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct Update {
    /// The events, in order.
    pub events: Vec<PublicEvent>,
    /// The signed head of the table's chain at the last of them: the player's receipt.
    pub head: Head,
    /// The server's time, against which to read deadlines.
    pub now: Millis,
    /// The table after these events, where it was asked for and they are the latest.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<View>)]
    pub view: Option<Arc<View>>,
}

/// An update on its way to watchers, who share its JSON however many they are.
pub(super) struct Bulletin {
    events: Vec<PublicEvent>,
    head: Head,
    now: Millis,
    /// The table after these events, if they are the latest.
    after: Option<Arc<Snapshot>>,
    /// Without the view, and with it.
    json: [OnceLock<Arc<str>>; 2],
}

impl Bulletin {
    pub(super) fn new(
        events: Vec<PublicEvent>,
        head: Head,
        after: Option<Arc<Snapshot>>,
    ) -> Bulletin {
        Bulletin { events, head, now: Millis::now(), after, json: Default::default() }
    }

    fn json(&self, with_view: bool) -> Arc<str> {
        #[derive(Serialize)]
        struct Wire<'a> {
            events: &'a [PublicEvent],
            head: Head,
            now: Millis,
            #[serde(skip_serializing_if = "Option::is_none")]
            view: Option<Arc<View>>,
        }
        let write = || {
            let view = self.after.as_ref().filter(|_| with_view).map(|after| after.view());
            let wire = Wire { events: &self.events, head: self.head, now: self.now, view };
            let json = to_json(&wire, self.events.len());
            json.expect("an update holds nothing that JSON cannot").into()
        };
        self.json[usize::from(with_view)].get_or_init(write).clone()
    }
}

impl From<Bulletin> for Update {
    fn from(Bulletin { events, head, now, after, .. }: Bulletin) -> Update {
        Update { events, head, now, view: after.map(|after| after.view()) }
    }
}

/// Every event of a table from some number on, once each and in order. One who falls behind is
/// served from the record, and so holds nobody up.
pub struct Subscription {
    table: TableHandle,
    live: broadcast::Receiver<Arc<Bulletin>>,
    /// The number of the last event given.
    seen: u64,
    has_begun: bool,
}

impl Subscription {
    pub(super) fn new(
        table: TableHandle,
        live: broadcast::Receiver<Arc<Bulletin>>,
        after: Option<u64>,
    ) -> Subscription {
        let latest = table.snapshot().head.seq;
        Subscription {
            table,
            live,
            seen: after.map_or(latest, |after| after.min(latest)),
            has_begun: false,
        }
    }

    /// The next [`Update`] as JSON, or `None` once the table has closed or stopped. The first comes
    /// at once, even if it has no events. Cancelling this call loses nothing.
    pub async fn next(&mut self, with_view: bool) -> Result<Option<Arc<str>>, Error> {
        let bulletin = loop {
            let (latest, status) = {
                let snapshot = self.table.latest.borrow();
                (snapshot.head.seq, snapshot.table.status())
            };
            match self.live.try_recv() {
                Ok(bulletin) if self.is_next(&bulletin) => break bulletin,
                Ok(bulletin) if bulletin.head.seq <= self.seen => continue,
                Ok(_) => break Arc::new(self.table.page(self.seen).await?),
                Err(_) => {}
            }
            if !self.has_begun || latest > self.seen {
                break Arc::new(self.table.page(self.seen).await?);
            }
            if status == Status::Closed {
                return Ok(None);
            }
            match self.live.recv().await {
                Ok(bulletin) if self.is_next(&bulletin) => break bulletin,
                Ok(_) | Err(RecvError::Lagged(_)) => {}
                Err(RecvError::Closed) => return Ok(None),
            }
        };
        (self.seen, self.has_begun) = (bulletin.head.seq, true);
        Ok(Some(bulletin.json(with_view)))
    }

    fn is_next(&self, bulletin: &Bulletin) -> bool {
        bulletin.events.first().is_some_and(|first| first.seq == self.seen + 1)
    }
}
