//! A whole house on a clock of its own, with timeouts, retries, failed writes and restarts.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use cutcard_core::Money;
use cutcard_table::fairness::Entropy;
use cutcard_table::record::{Chain, Head, TableEvent};
use cutcard_table::verify::{Evidence, Receipts, Verifier};
use cutcard_table::{
    ErrorKind, HouseTable, Input, Limits, Millis, PitOrder, PlayerId, Status, TableId,
};
use futures_util::TryStreamExt;
use futures_util::future::join_all;

use super::TestDatabase;
use super::crowd::Crowd;
use crate::audit::audit;
use crate::store::{Loaded, Store, UnindexedCommands, Write};
use crate::{Credentials, House, system};

/// What becomes of a write.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fate {
    Acknowledged,
    /// It never reaches the disk.
    Lost,
    /// It is stored, but the table never hears so.
    Unheard,
    /// A stale copy of the table writes it again.
    Repeated,
}

/// A table as a server has it, and what its players have been told.
struct Running {
    table: HouseTable,
    head: Head,
    epoch: i64,
    unindexed: UnindexedCommands,
    /// An input that got no answer, and that its sender will try again.
    unanswered: Option<Input>,
    receipts: Vec<Head>,
    acknowledged: Vec<String>,
}

impl Running {
    async fn reload(&mut self, store: &Store) {
        let Loaded { table, head, epoch, unindexed, .. } =
            store.load(self.table.id().number().unwrap()).await.unwrap();
        (self.table, self.head, self.epoch, self.unindexed) = (table, head, epoch, unindexed);
    }

    async fn take(&mut self, store: &Store, input: Input, now: Millis, fate: Fate, seed: u64) {
        let id = self.table.id();
        let command = match &input {
            Input::Player(who, command) => Some((who.player, command.id.clone())),
            _ => None,
        };
        if let Some(command) = &command
            && (self.unindexed.has(command) || store.has_indexed(id, command).await.unwrap())
        {
            return self.acknowledged.push(command.1.clone());
        }
        let step = || self.table.step(input.clone(), now, Entropy::Seeded(seed));
        let Ok(mut first) = step() else { return };
        if first.entry.events.is_empty() {
            return;
        }
        // A client that has only the last view must be able to follow the events to the next.
        let (mut felt, after) = (self.table.view().felt(), first.table.view());
        first.entry.events.iter().for_each(|event| felt.watch(event));
        assert_eq!(after.frame(&felt, after.seq), after, "seed {seed}");
        let sealed = store.signer.seal(Chain::Table(id), self.head.tip(), &first.entry).unwrap();
        let write = |step| {
            Write::new(Some(&self.table), &self.unindexed, step, sealed.clone(), self.epoch)
                .unwrap()
        };
        if fate != Fate::Lost
            && let Err(refusal) = store.commit(write(&mut first)).await
        {
            return assert_eq!(refusal.code(), "insufficient_balance");
        }
        let mut again = step().unwrap();
        if fate == Fate::Repeated {
            let refusal = store.commit(write(&mut again)).await.unwrap_err();
            assert!(matches!(refusal.kind(), ErrorKind::Unavailable | ErrorKind::Conflict));
        }
        if matches!(fate, Fate::Lost | Fate::Unheard) {
            self.unanswered = Some(input);
            return self.reload(store).await;
        }
        self.unindexed.follow(&first.entry);
        (self.table, self.head) = (*first.table, sealed.head);
        self.receipts.push(sealed.head);
        self.acknowledged.extend(command.map(|(_, command)| command));
    }
}

pub(super) struct Simulation {
    pub(super) premises: TestDatabase,
    pub(super) house: House,
    seed: u64,
    crowd: Crowd,
    now: Millis,
    tables: Vec<Running>,
    fates: BTreeSet<Fate>,
}

impl Simulation {
    pub(super) async fn new(seed: u64, tables: usize) -> Simulation {
        let premises = TestDatabase::new();
        let house = premises.open(seed).await;
        let mut players = Vec::new();
        for _ in 0..6 {
            players.push(house.join("Guest").await.unwrap().profile.id);
        }
        let (mut crowd, mut running) = (Crowd::new(seed, &players), Vec::new());
        for _ in 0..tables {
            let id = house.open_table(&crowd.settings()).await.unwrap().view().id;
            let Loaded { table, head, epoch, unindexed, .. } =
                house.store.load(id.number().unwrap()).await.unwrap();
            let (receipts, acknowledged) = Default::default();
            running.push(Running {
                table,
                head,
                epoch,
                unindexed,
                unanswered: None,
                receipts,
                acknowledged,
            });
        }
        // Ahead of the real clock, from which a table that is read back restarts its timers.
        let now = system::now() + Duration::from_secs(86_400);
        Simulation { premises, house, seed, crowd, now, tables: running, fates: BTreeSet::new() }
    }

    /// Gives every table one input, all at once, so that their writes share commits.
    pub(super) async fn step(&mut self) {
        let away = if self.crowd.one_in(150) { 40 * 60 } else { self.crowd.below(3) };
        self.now = self.now + Duration::from_secs(away as u64);
        let (store, crowd, now) = (&self.house.store, &mut self.crowd, self.now);
        let mut steps = Vec::new();
        for running in &mut self.tables {
            let is_due = running.table.next_deadline().is_some_and(|deadline| deadline <= now);
            let input = match running.unanswered.take() {
                Some(again) => again,
                None if is_due => Input::Tick,
                None => crowd.input(&running.table.view()),
            };
            let faults = [Fate::Lost, Fate::Unheard, Fate::Repeated];
            let fate = faults.get(crowd.below(60)).copied().unwrap_or(Fate::Acknowledged);
            self.fates.insert(fate);
            steps.push(running.take(store, input, now, fate, self.seed));
        }
        join_all(steps).await;
        if self.crowd.one_in(40) {
            self.restart().await;
        }
        if self.crowd.one_in(10) {
            let player = self.somebody();
            self.house.adjust(player, Money::units(500), "to play on", None).await.unwrap();
        }
    }

    /// Plays at the first table while the clock stands at `now`.
    pub(super) async fn play_at(&mut self, now: Millis) {
        let (running, store) = (&mut self.tables[0], &self.house.store);
        let back = Input::ClockSetBack(Duration::from_millis(self.now.0.abs_diff(now.0)));
        running.take(store, back, now, Fate::Acknowledged, self.seed).await;
        for _ in 0..150 {
            let input = self.crowd.input(&running.table.view());
            running.take(store, input, now, Fate::Acknowledged, self.seed).await;
        }
    }

    fn somebody(&mut self) -> PlayerId {
        let index = self.crowd.below(self.crowd.people.len());
        self.crowd.people[index].player
    }

    /// Every table must come back just as it stood, but for its timers.
    async fn restart(&mut self) {
        let timeless = |table: &HouseTable| {
            let mut view = table.view();
            view.deal_at = None;
            view.prompts.iter_mut().for_each(|prompt| prompt.deadline = None);
            view
        };
        for running in &mut self.tables {
            let before = timeless(&running.table);
            running.reload(&self.house.store).await;
            assert_eq!(timeless(&running.table), before, "seed {}", self.seed);
        }
    }

    /// Does the rest of what a house's chain can record.
    pub(super) async fn visit_the_desk(&mut self) {
        let (player, house) = (self.somebody(), &self.house);
        let credentials = Credentials { login: "ada".into(), password: "long enough".into() };
        house.add_login(player, credentials.clone()).await.unwrap();
        let session = house.sign_in(credentials, "here".into()).await.unwrap();
        house.sign_out(&session.token).await.unwrap();
        house.rename(player, "Ada").await.unwrap();
        let limits = Limits { loss: Some(Money::units(50)), minutes: None };
        house.set_limits(player, limits).await.unwrap();
        let code = house.first_pit_code().await.unwrap().unwrap();
        house.sign_in_pit("a guess", "here".into()).await.unwrap_err();
        house.sign_in_pit(&code, "here".into()).await.unwrap();
        let broke = house.join("Broke").await.unwrap().profile;
        house.adjust(broke.id, -broke.balance, "a drill", Some("once")).await.unwrap();
        house.top_up(broke.id, Some("once")).await.unwrap();
    }

    /// Closes the first table, where only the bots still answer.
    pub(super) async fn close_a_table(&mut self) {
        let (running, mut input) = (&mut self.tables[0], Input::Pit(PitOrder::Close.into()));
        for _ in 0..100 {
            if running.table.status() == Status::Closed {
                return;
            }
            running.take(&self.house.store, input, self.now, Fate::Acknowledged, self.seed).await;
            input = self.crowd.bots_answer(&running.table.view()).unwrap_or(Input::Tick);
            self.now = self.now + Duration::from_secs(60);
        }
        panic!("the table never closed: {:?}", running.table.view());
    }

    fn evidence(&self) -> Evidence {
        let (mut evidence, house_key) = (Evidence::default(), self.house.public_key());
        for Running { table, receipts, .. } in &self.tables {
            let (table, heads) = (table.id(), receipts.clone());
            evidence.add(Receipts { format: 1, house_key, table, heads }).unwrap();
        }
        evidence
    }

    /// Checks that each acknowledged command is there once, and gives the kinds of event seen.
    async fn check_commands(&self) -> BTreeSet<String> {
        let mut kinds = BTreeSet::new();
        for running in &self.tables {
            let chain = Chain::Table(running.table.id());
            let mut stored = BTreeMap::<String, u32>::new();
            for sealed in self.house.store.entries(chain, 0, u64::MAX).await.unwrap() {
                let entry = sealed.open::<TableEvent>().unwrap();
                entry.command.into_iter().for_each(|id| *stored.entry(id).or_default() += 1);
                kinds.extend(entry.events.iter().map(kind));
            }
            for id in &running.acknowledged {
                assert_eq!(stored.get(id), Some(&1), "command {id}, seed {}", self.seed);
            }
        }
        kinds
    }

    async fn verify(&self, table: TableId) -> u64 {
        let pieces: Vec<_> = self.house.export(table).await.unwrap().try_collect().await.unwrap();
        let mut verifier = Verifier::new(self.evidence());
        pieces.concat().lines().for_each(|line| verifier.line(line).unwrap());
        let report = verifier.finish();
        assert_eq!(report.findings, [], "seed {}", self.seed);
        report.totals.rounds
    }
}

fn kind(event: &TableEvent) -> String {
    let event = serde_json::to_value(event).unwrap();
    let words = [&event["type"], event.get("bet").unwrap_or(&event["why"])]
        .map(|word| word.as_str().unwrap_or_default());
    words.join(" ").trim().to_owned()
}

/// `CUTCARD_SIMULATIONS=100` runs more seeds.
#[tokio::test]
async fn a_house_beset_by_faults_keeps_every_card_and_cent_in_place() {
    let seeds = std::env::var("CUTCARD_SIMULATIONS").map_or(2, |count| count.parse().unwrap());
    let (mut kinds, mut fates) = (BTreeSet::new(), BTreeSet::new());
    for seed in 0..seeds {
        let mut simulation = Simulation::new(seed, 6).await;
        for _ in 0..400 {
            simulation.step().await;
        }
        simulation.close_a_table().await;
        let report = audit(&simulation.premises.database, simulation.evidence()).await.unwrap();
        assert_eq!(report.findings, [], "seed {seed}");
        let (mut dealt, mut exported, mut receipts) = (0, 0, 0);
        for Running { table, receipts: kept, .. } in &simulation.tables {
            dealt += table.game().round() - u64::from(table.game().phase().in_round());
            exported += simulation.verify(table.id()).await;
            receipts += kept.len() as u64;
        }
        assert_eq!((report.totals.rounds, report.totals.receipts), (dealt, receipts));
        assert!((dealt / 2..=dealt).contains(&exported) && dealt > 50, "{exported} of {dealt}");
        kinds.append(&mut simulation.check_commands().await);
        fates.append(&mut simulation.fates);
    }
    assert_eq!(fates.len(), 4);
    let wanted = "timed_out,checkpoint,discards_shuffled,round_voided,rules_changed,renamed,paused,\
        shoe_retired spent,shoe_retired ordered,shoe_retired void,leaving asked,leaving idle,\
        leaving removed,leaving gave_way,seed_given,chips_added,closed,answered_for removed,\
        away,back,unsealed,called,unqueued,reacted,settled free_double,settled free_split,\
        settled buster,settled sevens";
    let missed: Vec<_> = wanted.split(',').filter(|kind| !kinds.contains(*kind)).collect();
    assert!(missed.is_empty(), "the simulation never came to {missed:?}");
}
