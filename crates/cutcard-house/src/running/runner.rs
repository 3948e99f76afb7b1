//! A table's task: take an input, store what it causes, and only then tell anyone.

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{Notify, broadcast, mpsc, watch};
use tokio::time::{Instant, sleep};

use super::bots::Bots;
use super::feed::Bulletin;
use super::handle::{Letter, Log, Request, TableHandle};
use super::notebook::{PracticeOrder, SharedNotebook};
use super::snapshot::Snapshot;
use crate::books;
use crate::clock::Millis;
use crate::error::{Error, ErrorKind};
use crate::fairness::Entropy;
use crate::ids::PlayerId;
use crate::record::{Actor, Chain, Head, Occupant, PublicEvent, Signer, Tip, Unfiled};
use crate::store::{Loaded, Store, Write, patiently};
use crate::table::{HouseTable, Input, PlayerCommand, Status, Step};
use crate::text::COMMAND_ID;

/// Commands that may wait at one table. Past this they are refused.
const INBOX: usize = 64;
/// Updates that a watcher may fall behind by before it is served from the record.
const BACKLOG: usize = 8;
/// How long timers and bots wait after a failed write.
const RETRY: Duration = Duration::from_secs(1);
/// A table sleeps no longer than this, so that a machine that was suspended notices the time.
const LONGEST_SLEEP: Duration = Duration::from_secs(60);
/// How long a practice table lasts with nobody playing.
const PRACTICE_LIFE: Duration = Duration::from_secs(6 * 60 * 60);

pub(crate) struct Runner {
    now: Arc<Snapshot>,
    unfiled: Unfiled,
    bots: Bots,
    log: Log,
    epoch: i64,
    signer: Arc<Signer>,
    entropy: Entropy,
    /// When a write last failed, if the table has not been read back since. It may have landed.
    in_doubt: Option<Millis>,
    stop: Arc<Notify>,
    latest: watch::Sender<Arc<Snapshot>>,
    live: broadcast::Sender<Arc<Bulletin>>,
}

impl Runner {
    pub(crate) fn stored(store: Store, loaded: Loaded, entropy: Entropy) -> Runner {
        let signer = store.signer.clone();
        let mut runner = Runner::new(
            Box::new(loaded.table.clone()),
            loaded.head,
            Log::Stored(store),
            signer,
            entropy,
        );
        runner.adopt(loaded);
        runner
    }

    pub(crate) fn practice(first: Step, signer: Arc<Signer>) -> Result<Runner, Error> {
        let sealed = signer.seal(Chain::Table(first.table.id()), Tip::START, &first.entry)?;
        let (head, notebook) = (sealed.head, SharedNotebook::default());
        notebook.lock().write(&first.table, &Bots::default(), &first.entry, sealed);
        Ok(Runner::new(first.table, head, Log::Practice(notebook), signer, Entropy::System))
    }

    fn new(
        table: Box<HouseTable>,
        head: Head,
        log: Log,
        signer: Arc<Signer>,
        entropy: Entropy,
    ) -> Runner {
        let now = Snapshot::new(table, head);
        let latest = watch::Sender::new(now.clone());
        let (live, bots) = (broadcast::Sender::new(BACKLOG), Bots::default());
        Runner {
            now,
            unfiled: Unfiled::default(),
            bots,
            log,
            epoch: 0,
            signer,
            entropy,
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
        let (inbox, letters) = mpsc::channel(INBOX);
        let handle = TableHandle {
            inbox,
            latest: self.latest.subscribe(),
            live: self.live.downgrade(),
            log: self.log.clone(),
            stop: self.stop.clone(),
        };
        (handle, self.run(letters, ended))
    }

    async fn run(mut self, mut letters: mpsc::Receiver<Letter>, ended: impl FnOnce()) {
        let (mut ended, stop) = (Some(ended), self.stop.clone());
        // Both outlive the loop, as putting off an alarm costs far less than setting one.
        let (mut stopped, mut alarm) = (pin!(stop.notified()), pin!(sleep(LONGEST_SLEEP)));
        loop {
            let is_abandoned = self.now.table.owner().is_some()
                && self.now.table.last_step() + PRACTICE_LIFE <= Millis::now();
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
                .map_or(LONGEST_SLEEP, |wake| wake.since(Millis::now()).min(LONGEST_SLEEP));
            alarm.as_mut().reset(Instant::now() + pause);
            tokio::select! {
                () = &mut stopped => return,
                letter = letters.recv() => {
                    let Some((request, reply)) = letter else { return };
                    let outcome = self.serve(*request).await;
                    if outcome.is_ok() {
                        self.catch_up(None).await;
                    }
                    // A caller who has hung up can send the same command again.
                    let _ = reply.send(outcome.map(|()| self.now.clone()));
                    // While letters keep coming, the sleep below never gets to end.
                    if self.next_wake().is_some_and(|wake| wake <= Millis::now()) {
                        self.catch_up(Some(Input::Tick)).await;
                    }
                }
                () = &mut alarm => self.catch_up(Some(Input::Tick)).await,
            }
        }
    }

    fn next_wake(&self) -> Option<Millis> {
        let bot = self.bots.next_due(&self.now.table).map(|(at, _)| at);
        self.in_doubt
            .map(|failed| failed + RETRY)
            .or_else(|| self.now.table.next_deadline().into_iter().chain(bot).min())
    }

    /// Lets the bots that are due act, and then takes `tick` if there is one.
    async fn catch_up(&mut self, tick: Option<Input>) {
        let outcome = async {
            self.settle_doubt().await?;
            while let Some((_, seat)) =
                self.bots.next_due(&self.now.table).filter(|(at, _)| *at <= Millis::now())
            {
                if let Some(input) = self.bots.decide(&self.now.table, seat) {
                    self.take(input).await?;
                }
            }
            if let Some(tick) = tick { self.take(tick).await } else { Ok(()) }
        };
        if let Err(error) = outcome.await {
            // A practice table's id lets its holder in, so it stays out of the log.
            tracing::warn!(table = self.now.table.id().number().ok(), %error, "the table cannot go on for now");
            self.in_doubt = Some(Millis::now());
        }
    }

    async fn serve(&mut self, request: Request) -> Result<(), Error> {
        self.settle_doubt().await?;
        match request {
            Request::Input(Input::Player(who, command)) => self.obey(who, command).await,
            Request::Input(input) => self.take(input).await,
            Request::Practice(player, order) => self.practise(player, order).await,
        }
    }

    /// Carries out a command, unless that has been done. The commit itself turns away a repeat
    /// of a filed command, so the file is searched only for a command that is refused.
    async fn obey(&mut self, who: Occupant, command: PlayerCommand) -> Result<(), Error> {
        COMMAND_ID.check(&command.id)?;
        let id @ (player, _) = &(who.player, command.id.clone());
        let allowed = match &self.log {
            Log::Practice(notebook) if notebook.lock().has_command(id) => return Ok(()),
            Log::Practice(_) => Ok(()),
            Log::Stored(_) if self.unfiled.has(id) => return Ok(()),
            Log::Stored(store) => {
                patiently(books::check_limits(store, &self.now.table, *player, &command.order))
                    .await
            }
        };
        let outcome = match allowed {
            Ok(()) => self.take(Input::Player(who, command)).await,
            refused => refused,
        };
        match (outcome, &self.log) {
            (Err(refusal), Log::Stored(store)) if refusal.kind() != ErrorKind::Unavailable => {
                let is_repeat = patiently(store.has_filed(self.now.table.id(), id)).await?;
                if is_repeat { Ok(()) } else { Err(refusal) }
            }
            (outcome, _) => outcome,
        }
    }

    async fn practise(&mut self, player: PlayerId, order: PracticeOrder) -> Result<(), Error> {
        let notebook = self.log.notebook()?;
        if self.now.table.owner() != Some(player) && !self.now.table.has_seated(player) {
            return Err(Error::forbidden("you have no seat at this table"));
        }
        let (by, now) = (Actor::Player(player), Millis::now());
        let step = match order {
            PracticeOrder::Choose(cards) => {
                self.now.table.choose_cards(cards, by, now, self.entropy)?
            }
            PracticeOrder::Undo | PracticeOrder::Redo => {
                let (then, bots) = notebook.lock().cross(
                    order == PracticeOrder::Undo,
                    HouseTable::clone(&self.now.table),
                    self.bots.clone(),
                )?;
                self.bots = bots;
                self.now.table.rewind_to(&then, by, now, self.entropy)?
            }
        };
        self.commit(step).await
    }

    async fn take(&mut self, input: Input) -> Result<(), Error> {
        let step = self.now.table.step(input, Millis::now(), self.entropy)?;
        self.commit(step).await
    }

    async fn commit(&mut self, mut step: Step) -> Result<(), Error> {
        if step.entry.events.is_empty() {
            return Ok(());
        }
        let sealed = self.signer.seal(
            Chain::Table(self.now.table.id()),
            self.now.head.tip(),
            &step.entry,
        )?;
        let head = sealed.head;
        match &self.log {
            Log::Practice(notebook) => {
                notebook.lock().write(&self.now.table, &self.bots, &step.entry, sealed)
            }
            Log::Stored(store) => {
                let outcome = store
                    .commit(Write::new(
                        Some(&self.now.table),
                        &self.unfiled,
                        &mut step,
                        sealed,
                        self.epoch,
                    )?)
                    .await;
                if outcome.as_ref().is_err_and(|error| error.kind() == ErrorKind::Unavailable) {
                    self.in_doubt = Some(Millis::now());
                }
                outcome?;
                self.unfiled.follow(&step.entry);
            }
        }
        self.now = Snapshot::new(step.table, head);
        self.bots.watch(&step.entry.events, &self.now.table);
        self.publish(step.entry.into_public_events().collect());
        Ok(())
    }

    /// After a failed write, believes the database over what is in memory.
    async fn settle_doubt(&mut self) -> Result<(), Error> {
        if let (Some(_), Log::Stored(store)) = (self.in_doubt, &self.log) {
            let loaded = patiently(store.load(self.now.table.id())).await?;
            if loaded.epoch != self.epoch {
                self.stop.notify_one();
                return Err(Error::unavailable("another node has taken the table"));
            }
            self.adopt(loaded);
        }
        self.in_doubt = None;
        Ok(())
    }

    fn adopt(&mut self, loaded: Loaded) {
        self.now = Snapshot::new(Box::new(loaded.table), loaded.head);
        (self.epoch, self.unfiled, self.bots) = (loaded.epoch, loaded.unfiled, Bots::default());
        self.bots.watch(loaded.entries.iter().flat_map(|entry| &entry.events), &self.now.table);
        self.publish(Vec::new());
    }

    fn publish(&self, events: Vec<PublicEvent>) {
        self.latest.send_replace(self.now.clone());
        let bulletin = Bulletin::new(events, self.now.head, Some(self.now.clone()));
        // Nobody need be watching.
        let _ = self.live.send(Arc::new(bulletin));
    }
}
