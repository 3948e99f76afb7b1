//! A table's task: take an input, store what it causes, and only then tell anyone.

use std::sync::Arc;
use std::time::Duration;

use cutcard_core::Seat;
use cutcard_floor::Bots;
use cutcard_table::fairness::Entropy;
use cutcard_table::record::{Chain, Head, Signer, Tip};
use cutcard_table::{Error, ErrorKind, HouseTable, Input, Millis, Restart, Status, Step, Update};
use serde_json::value::RawValue;
use tokio::sync::{Mutex, Notify, broadcast, mpsc, watch};
use tokio::task::spawn_blocking;
use tokio::time::{Instant, sleep};

use super::feed::SharedUpdate;
use super::handle::{Log, Message, Snapshot, TableHandle};
use super::practice_record::SharedPracticeRecord;
use super::rate_limit::RateLimit;
use super::room::RoomLink;
use crate::books::Guard;
use crate::database::with_timeout;
use crate::store::{Loaded, Store, UnindexedCommands, Write};
use crate::system;

/// Commands that may wait at one table. Past this they are refused.
const INBOX: usize = 64;
/// Updates that a watcher may fall behind by before it is served from the record.
const BACKLOG: usize = 8;
/// How long timers and bots wait after a failed write.
const RETRY: Duration = Duration::from_secs(1);
/// A table sleeps no longer than this, so that a machine that was suspended notices the time.
const LONGEST_SLEEP: Duration = Duration::from_secs(60);
/// A clock that goes back by more than this takes the timers with it.
const CLOCK_SLACK: Duration = Duration::from_secs(1);
/// How long a practice table lasts with nobody playing.
const PRACTICE_LIFE: Duration = Duration::from_secs(6 * 60 * 60);

pub(crate) struct Runner {
    pub(super) now: Arc<Snapshot>,
    pub(super) unindexed: UnindexedCommands,
    pub(super) bots: Bots,
    pub(super) log: Log,
    room: Option<RoomLink>,
    rate_limit: RateLimit,
    epoch: i64,
    signer: Arc<Signer>,
    pub(super) entropy: Entropy,
    restart: Option<Restart>,
    /// The time of day and the steady time when the clock was last looked at.
    clock: (Millis, Instant),
    /// When a write last failed, if the table has not been read back since. It may have landed.
    in_doubt: Option<Instant>,
    stop: Arc<Notify>,
    latest: watch::Sender<Arc<Snapshot>>,
    live: broadcast::Sender<Arc<SharedUpdate>>,
}

impl Runner {
    pub(crate) fn stored(store: Store, loaded: Loaded, entropy: Entropy) -> Runner {
        let (table, signer) = (Box::new(loaded.table.clone()), store.signer.clone());
        let mut runner = Runner::new(table, loaded.head, Log::Stored(store), signer, entropy);
        runner.adopt(loaded);
        runner
    }

    /// Brings a table that this node has taken up to where it may be shown.
    pub(crate) async fn prepare(&mut self) {
        self.catch_up(false).await;
        self.show(self.now.table.clone(), self.now.head, Vec::new()).await;
    }

    pub(crate) fn practice(first: Step, signer: Arc<Signer>) -> Result<Runner, Error> {
        let sealed = signer.seal(Chain::Table(first.table.id()), Tip::START, &first.entry)?;
        let (head, practice) = (sealed.head, SharedPracticeRecord::default());
        practice.lock().write(&first.table, &Bots::default(), &first.entry, sealed);
        Ok(Runner::new(first.table, head, Log::Practice(practice), signer, system::ENTROPY))
    }

    fn new(
        table: Box<HouseTable>,
        head: Head,
        log: Log,
        signer: Arc<Signer>,
        entropy: Entropy,
    ) -> Runner {
        let now = Arc::new(Snapshot { view: Arc::new(table.view()), table, head });
        let latest = watch::Sender::new(now.clone());
        let (live, bots) = (broadcast::Sender::new(BACKLOG), Bots::default());
        Runner {
            now,
            unindexed: UnindexedCommands::default(),
            bots,
            log,
            room: None,
            epoch: 0,
            signer,
            entropy,
            rate_limit: RateLimit::default(),
            restart: None,
            clock: (system::now(), Instant::now()),
            in_doubt: None,
            stop: Arc::default(),
            latest,
            live,
        }
    }

    /// The table's handle, and the future that runs it until no handle is left. `ended` is called
    /// when the table closes or, for practice, is abandoned.
    pub(crate) fn start(
        self,
        ended: impl FnOnce() + Send,
    ) -> (TableHandle, impl Future<Output = ()> + Send) {
        let (inbox, messages) = mpsc::channel(INBOX);
        let handle = TableHandle {
            inbox,
            latest: self.latest.subscribe(),
            live: self.live.downgrade(),
            log: self.log.clone(),
            stop: self.stop.clone(),
        };
        (handle, self.run(messages, ended))
    }

    async fn run(mut self, mut messages: mpsc::Receiver<Message>, ended: impl FnOnce()) {
        let (mut ended, stop) = (Some(ended), self.stop.clone());
        loop {
            let is_abandoned = self.now.table.owner().is_some()
                && self.now.table.last_step() + PRACTICE_LIFE <= system::now();
            if let Some(ended) =
                ended.take_if(|_| is_abandoned || self.now.table.status() == Status::Closed)
            {
                ended();
            }
            if is_abandoned {
                return;
            }
            let pause = self
                .next_wake()
                .map_or(LONGEST_SLEEP, |wake| wake.since(system::now()).min(LONGEST_SLEEP));
            tokio::select! {
                () = stop.notified() => return,
                message = messages.recv() => {
                    let Some((request, reply)) = message else { return };
                    let outcome = self.serve(*request).await;
                    if outcome.is_ok() {
                        self.catch_up(false).await;
                    }
                    // A caller who has hung up can send the same command again.
                    let _ = reply.send(outcome.map(|()| self.now.view.clone()));
                    // While messages keep coming, the sleep below never gets to end.
                    if self.next_wake().is_some_and(|wake| wake <= system::now()) {
                        self.catch_up(true).await;
                    }
                }
                () = sleep(pause) => self.catch_up(true).await,
            }
        }
    }

    fn next_wake(&self) -> Option<Millis> {
        self.in_doubt.map(|failed| system::now() + RETRY.saturating_sub(failed.elapsed())).or_else(
            || self.bots.next_wake(&self.now.table).into_iter().chain(self.room_due()).min(),
        )
    }

    /// Does all that is due and takes nobody's choice, and then runs the timers if it `ticks`.
    async fn catch_up(&mut self, ticks: bool) {
        let outcome = async {
            self.settle().await?;
            while self.move_on().await? {}
            if ticks { self.take(Input::Tick).await } else { Ok(()) }
        };
        if let Err(error) = outcome.await {
            // A practice table's id lets its holder in, so it stays out of the log.
            tracing::warn!(table = self.now.table.id().number().ok(), %error, "the table cannot go on for now");
            self.in_doubt = Some(Instant::now());
        }
    }

    /// Takes the next step that is due from the room, an early move or a bot. Says whether one was.
    async fn move_on(&mut self) -> Result<bool, Error> {
        let (table, now) = (&self.now.table, system::now());
        if self.room_due().is_some_and(|at| at <= now) {
            self.follow_room().await?;
        } else if table.early_move_due().is_some() {
            self.take(Input::Tick).await?;
        } else if let Some((_, seat)) = self.bots.next_due(table).filter(|(at, _)| *at <= now) {
            self.teach_bot(seat).await?;
            if let Some(input) = self.bots.decide(&self.now.table, seat) {
                self.take(input).await?;
            }
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    fn room_due(&self) -> Option<Millis> {
        self.room.as_ref()?.due(&self.now.table)
    }

    pub(super) async fn follow_room(&mut self) -> Result<(), Error> {
        let (Some(link), Log::Stored(store)) = (&self.room, &self.log) else { return Ok(()) };
        let (orders, link) = link.read(store, self.now.table.id()).await?;
        for order in orders {
            self.take(Input::Room(order)).await?;
        }
        self.room = Some(link);
        Ok(())
    }

    /// Gives a bot its chart and indices for the rules in force, if it lacks them.
    async fn teach_bot(&mut self, seat: Seat) -> Result<(), Error> {
        // The tables that players open take turns at this, and hold up no table of the house.
        static TURNS: [Mutex<()>; 2] = [Mutex::const_new(()), Mutex::const_new(())];
        let table = &self.now.table;
        let Some(lesson) = self.bots.lesson(table, seat) else { return Ok(()) };
        let _turn = TURNS[usize::from(!table.is_for_money())].lock().await;
        let player = spawn_blocking(move || lesson.work_out()).await;
        self.bots.teach(table, seat, player.map_err(Error::unavailable)??);
        Ok(())
    }

    /// Stores a step, and then takes it and tells the watchers.
    pub(super) async fn commit(
        &mut self,
        mut step: Step,
        guard: Option<Guard>,
    ) -> Result<(), Error> {
        if step.entry.events.is_empty() {
            return Ok(());
        }
        self.rate_limit.admit(&step.entry)?;
        let before = &self.now.table;
        let sealed =
            self.signer.seal(Chain::Table(before.id()), self.now.head.tip(), &step.entry)?;
        let (head, events) = (sealed.head, sealed.events_after(0)?);
        match &self.log {
            Log::Practice(practice) => {
                practice.lock().write(before, &self.bots, &step.entry, sealed)
            }
            Log::Stored(store) => {
                let mut write =
                    Write::new(Some(before), &self.unindexed, &mut step, sealed, self.epoch)?;
                write.guard = guard;
                let outcome = store.commit(write).await;
                if outcome.as_ref().is_err_and(|error| error.kind() == ErrorKind::Unavailable) {
                    self.in_doubt = Some(Instant::now());
                }
                outcome?;
                self.unindexed.follow(&step.entry);
            }
        }
        self.bots.watch(&step.entry.events, &step.table);
        self.show(step.table, head, events).await;
        Ok(())
    }

    /// Does what must come before any input. After a failed write, it believes the database over
    /// what is in memory.
    pub(super) async fn settle(&mut self) -> Result<(), Error> {
        if let (Some(_), Log::Stored(store)) = (self.in_doubt, &self.log) {
            let loaded = with_timeout(store.load(self.now.table.id().number()?)).await?;
            if loaded.epoch != self.epoch {
                self.stop.notify_one();
                return Err(Error::unavailable("another node has taken the table"));
            }
            let (table, head) = self.adopt(loaded);
            self.show(table, head, Vec::new()).await;
        }
        self.in_doubt = None;
        let (then, instant) = self.clock;
        let lag = (then + instant.elapsed()).since(system::now());
        if lag > CLOCK_SLACK && self.now.table.status() != Status::Closed {
            self.take(Input::ClockSetBack(lag)).await?;
        }
        self.clock = (system::now(), Instant::now());
        if let Some(restart) = self.restart {
            self.take(Input::Restart(restart)).await?;
            self.restart = None;
        }
        Ok(())
    }

    fn adopt(&mut self, loaded: Loaded) -> (Box<HouseTable>, Head) {
        (self.epoch, self.unindexed, self.bots) = (loaded.epoch, loaded.unindexed, Bots::default());
        (self.restart, self.clock) = (loaded.restart, (loaded.table.last_step(), Instant::now()));
        self.room = loaded.room.map(RoomLink::new);
        self.bots.watch(loaded.entries.iter().flat_map(|entry| &entry.events), &loaded.table);
        (Box::new(loaded.table), loaded.head)
    }

    /// Makes this the table that everyone sees.
    pub(super) async fn show(
        &mut self,
        table: Box<HouseTable>,
        head: Head,
        events: Vec<Box<RawValue>>,
    ) {
        let asked = table.people_with(|seat| table.game().question(seat).is_some());
        // If the read fails, a move is offered that its commit may refuse.
        let headroom = self.headroom(asked).await.unwrap_or_default();
        let view = Arc::new(table.view_within(|player, stake| {
            headroom.get(&player).map_or(Ok(()), |room| room.admit(stake))
        }));
        self.now = Arc::new(Snapshot { table, head, view: view.clone() });
        self.latest.send_replace(self.now.clone());
        let update = Update { events: events.into(), head, now: system::now(), view: Some(view) };
        // Nobody need be watching.
        let _ = self.live.send(SharedUpdate::new(update));
    }
}
