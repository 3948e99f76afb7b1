//! The way to a running table.

use std::sync::Arc;

use cutcard_floor::{Decision, PracticeOrder};
use cutcard_table::record::{Chain, Head};
use cutcard_table::{
    Error, ErrorKind, HouseTable, Input, OwnSecrets, PitCommand, PlayerCommand, PlayerId, Sight,
    Update, View,
};
use tokio::sync::mpsc::error::TrySendError;
use tokio::sync::{Notify, broadcast, mpsc, oneshot, watch};

use super::feed::SharedUpdate;
use super::practice_record::SharedPracticeRecord;
use crate::caller::AuthenticatedPlayer;
use crate::store::Store;
use crate::system;

/// The most entries in a page of events. An entry is never cut in two.
const PAGE: u64 = 200;

/// A table as one durable step left it.
pub(crate) struct Snapshot {
    pub(crate) table: Box<HouseTable>,
    pub(super) head: Head,
    pub(super) view: Arc<View>,
}

pub(super) enum Request {
    Input(Input),
    Practice(PlayerId, PracticeOrder, Option<String>),
    /// A player has changed their own limits.
    ReviewLimits,
    /// The table's room has changed.
    FollowRoom,
}

pub(super) type Message = (Box<Request>, oneshot::Sender<Result<Arc<View>, Error>>);

/// Where a table's entries are kept.
#[derive(Clone)]
pub(super) enum Log {
    Stored(Store),
    Practice(SharedPracticeRecord),
}

impl Log {
    pub(super) fn practice(&self) -> Result<&SharedPracticeRecord, Error> {
        match self {
            Log::Practice(practice) => Ok(practice),
            Log::Stored(_) => Err(Error::not_for_practice()),
        }
    }
}

/// A running table. Clones reach the same one.
#[derive(Clone)]
pub struct TableHandle {
    pub(super) inbox: mpsc::Sender<Message>,
    pub(super) latest: watch::Receiver<Arc<Snapshot>>,
    pub(super) live: broadcast::WeakSender<Arc<SharedUpdate>>,
    pub(super) log: Log,
    pub(super) stop: Arc<Notify>,
}

impl TableHandle {
    /// The table as it stands.
    pub fn view(&self) -> Arc<View> {
        self.snapshot().view.clone()
    }

    /// What someone who watched every card knows of the table now.
    pub fn sight(&self) -> Sight {
        self.snapshot().table.sight()
    }

    /// What this player alone may know of the table.
    pub fn secrets_of(&self, player: PlayerId) -> OwnSecrets {
        self.snapshot().table.secrets_of(player)
    }

    /// Carries out a player's command, and answers with the view once that is durable.
    pub async fn command(
        &self,
        player: &AuthenticatedPlayer,
        command: PlayerCommand,
    ) -> Result<Arc<View>, Error> {
        self.input(Input::Player(player.occupant(), command)).await
    }

    /// Carries out an order of the pit boss, or of a practice table's owner.
    pub async fn order(&self, order: impl Into<PitCommand>) -> Result<Arc<View>, Error> {
        self.input(Input::Pit(order.into())).await
    }

    /// Does what only a practice table can, once for any one `id`. A table of the house refuses.
    pub async fn practise(
        &self,
        player: PlayerId,
        order: PracticeOrder,
        id: Option<String>,
    ) -> Result<Arc<View>, Error> {
        self.ask(Request::Practice(player, order, id)).await
    }

    /// The decisions of a practice table's round, with those that have been undone.
    pub fn decisions(&self) -> Result<Vec<Decision>, Error> {
        Ok(self.log.practice()?.lock().log.decisions())
    }

    /// A page of the events after number `after`, with the view if it reaches the latest.
    pub async fn events(&self, after: u64) -> Result<Update, Error> {
        let latest = self.snapshot();
        let page = match &self.log {
            _ if after >= latest.head.seq => Vec::new(),
            Log::Stored(store) => {
                store.entries(Chain::Table(latest.table.id()), after, PAGE).await?
            }
            Log::Practice(practice) => practice.lock().entries(after, PAGE as usize),
        };
        let (mut events, mut head) = (Vec::new(), latest.head);
        for sealed in page.iter().take_while(|sealed| sealed.head.seq <= latest.head.seq) {
            events.append(&mut sealed.events_after(after)?);
            head = sealed.head;
        }
        let view = (head.seq == latest.head.seq).then(|| latest.view.clone());
        Ok(Update { events: events.into(), head, now: system::now(), view })
    }

    pub(crate) async fn input(&self, input: Input) -> Result<Arc<View>, Error> {
        self.ask(Request::Input(input)).await
    }

    pub(crate) async fn review_limits(&self) {
        // The limits hold all the same, at the next stake and at the deal.
        let _ = self.ask(Request::ReviewLimits).await;
    }

    pub(crate) async fn follow_room(&self) -> Result<(), Error> {
        self.ask(Request::FollowRoom).await.map(drop)
    }

    pub(crate) fn snapshot(&self) -> Arc<Snapshot> {
        self.latest.borrow().clone()
    }

    /// Has the table finish the step in hand and stop. Its watchers are let go.
    pub(crate) fn stop(&self) {
        self.stop.notify_one();
    }

    pub(crate) async fn stopped(&self) {
        self.inbox.closed().await;
    }

    pub(crate) fn is_running(&self) -> bool {
        !self.inbox.is_closed()
    }

    async fn ask(&self, request: Request) -> Result<Arc<View>, Error> {
        let stopped = || {
            Error::new(ErrorKind::Unavailable, "unavailable", "the table has stopped; try again")
        };
        let (reply, answer) = oneshot::channel();
        self.inbox.try_send((Box::new(request), reply)).map_err(|refused| match refused {
            TrySendError::Full(_) => {
                metrics::counter!("cutcard_shed_total", "limit" => "table_inbox").increment(1);
                Error::new(ErrorKind::Unavailable, "busy", "the table is busy; try again")
            }
            TrySendError::Closed(_) => stopped(),
        })?;
        answer.await.map_err(|_| stopped())?
    }
}
