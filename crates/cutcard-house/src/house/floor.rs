//! The tables that are running, and opening more.

use std::collections::HashMap;
use std::sync::Arc;

use cutcard_core::{Preset, Rules};
use cutcard_table::record::{Actor, HouseEvent, Timing};
use cutcard_table::text::{NAME, order_id};
use cutcard_table::{Error, HouseTable, Listing, Settings, Status, TableId};
use futures_util::{StreamExt, stream};
use parking_lot::Mutex;
use tokio::sync::{Mutex as Turn, MutexGuard as TurnGuard};
use tokio::task::JoinSet;

use super::House;
use crate::database::with_timeout;
use crate::running::{Runner, TableHandle};
use crate::store::{NodeId, Scope, next_table};
use crate::system;

/// The most tables of the house that are open at once.
const MOST_TABLES: u64 = 10_000;
/// No table like a full one is opened once this many have its rules.
const MOST_ALIKE: usize = 10;
/// The most tables that are read back from the database at once.
const TURNS: usize = 32;

#[derive(Default)]
pub(super) struct Floor {
    pub(super) running: Mutex<Running>,
    turns: [Turn<()>; TURNS],
}

/// Where a table of the house is run.
pub(super) enum Location {
    Here(TableHandle),
    There(NodeId),
}

#[derive(Default)]
pub(super) struct Running {
    /// A room's table is here under its number, like one of the house's.
    pub(super) tables: HashMap<TableId, TableHandle>,
    tasks: JoinSet<()>,
}

impl Floor {
    pub(super) fn get(&self, id: TableId) -> Option<TableHandle> {
        self.running.lock().tables.get(&id).cloned()
    }

    pub(super) fn running(&self, number: i64) -> Option<TableHandle> {
        self.get(TableId::House(number)).filter(TableHandle::is_running)
    }

    /// Whoever starts a table or hands it over holds its turn meanwhile.
    pub(super) async fn turn(&self, number: i64) -> TurnGuard<'_, ()> {
        self.turns[number as usize % TURNS].lock().await
    }

    /// Runs a task until the house closes.
    pub(super) fn spawn(&self, task: impl Future<Output = ()> + Send + 'static) {
        self.running.lock().tasks.spawn(task);
    }

    pub(super) fn abandon_house_tables(&self) {
        let mut running = self.running.lock();
        let of_the_house = running.tables.extract_if(|id, _| matches!(id, TableId::House(_)));
        of_the_house.for_each(|(_, table)| table.stop());
    }

    /// Runs a table. A closed one runs only while someone holds it.
    pub(super) fn run(self: &Arc<Floor>, id: TableId, runner: Runner) -> TableHandle {
        let floor = Arc::downgrade(self);
        let (handle, task) = runner.start(move || {
            drop(floor.upgrade().map(|floor| floor.running.lock().tables.remove(&id)))
        });
        let mut running = self.running.lock();
        if handle.snapshot().table.status() != Status::Closed {
            running.tables.insert(id, handle.clone());
        }
        while running.tasks.try_join_next().is_some() {}
        running.tasks.spawn(task);
        handle
    }

    pub(super) async fn stop(&self) {
        let mut running = std::mem::take(&mut *self.running.lock());
        running.tasks.shutdown().await;
    }
}

impl House {
    /// A table, open or closed. One that another node runs is as it stands now: it can be read,
    /// but it takes no commands and does not move on.
    pub async fn table(&self, id: TableId) -> Result<TableHandle, Error> {
        let Ok(number) = id.number() else {
            return self
                .floor
                .get(id)
                .ok_or_else(|| Error::not_found("that practice table has ended"));
        };
        let table = match self.find(number).await? {
            Location::Here(table) => table,
            Location::There(_) => {
                let loaded = self.store.load(number).await?;
                Runner::stored(self.store.clone(), loaded, self.entropy).start(|| {}).0
            }
        };
        // A room's table is not found by its number alone.
        (table.view().id == id).then_some(table).ok_or_else(Error::no_such_table)
    }

    /// How many tables this node runs, practice tables included.
    pub fn running_tables(&self) -> usize {
        self.floor.running.lock().tables.values().filter(|table| table.is_running()).count()
    }

    /// Finds a table of the house, and starts it here unless another node owns it.
    pub(super) async fn find(&self, number: i64) -> Result<Location, Error> {
        if let Some(cluster) = self.cluster.as_ref().filter(|cluster| !cluster.holds_lease()) {
            cluster.await_lease().await?;
        }
        match self.floor.running(number) {
            Some(table) => Ok(Location::Here(table)),
            // Boxed, or every request would carry room for this rare work.
            None => Box::pin(with_timeout(self.take_up(number))).await,
        }
    }

    async fn take_up(&self, number: i64) -> Result<Location, Error> {
        let (id, _turn) = (TableId::House(number), self.floor.turn(number).await);
        if let Some(table) = self.floor.running(number) {
            return Ok(Location::Here(table));
        }
        let mut claimed = None;
        if let Some(cluster) = &self.cluster {
            claimed = self.store.claim(number, cluster.me.id).await?;
            cluster.hear_of(number, claimed);
            if let Some(owner) = claimed.filter(|&owner| owner != cluster.me.id) {
                return Ok(Location::There(owner));
            }
        }
        let loaded = self.store.load(number).await?;
        if claimed.is_some() && loaded.owner != claimed {
            return Err(Error::unavailable(format_args!("table {id} was lost as it was taken up")));
        }
        let mut runner = Runner::stored(self.store.clone(), loaded, self.entropy);
        runner.prepare().await;
        Ok(Location::Here(self.floor.run(id, runner)))
    }

    /// The tables of the house that have not closed, in the order of opening.
    pub async fn lobby(&self) -> Result<Vec<Listing>, Error> {
        self.store.listings(false, MOST_TABLES).await
    }

    /// The newest 10,000 tables that have closed, in the order of opening.
    pub async fn closed_tables(&self) -> Result<Vec<Listing>, Error> {
        self.store.listings(true, MOST_TABLES).await
    }

    /// Opens a table of the house.
    pub async fn open_table(&self, settings: &Settings) -> Result<TableHandle, Error> {
        let table = self.add_table(settings, Actor::Pit, None).await?;
        self.table(table.ok_or_else(Error::no_such_table)?).await
    }

    /// An open table with these rules, which is opened as "House Rules" if there is none.
    pub async fn table_with(&self, rules: &Rules) -> Result<TableId, Error> {
        let lobby = self.lobby().await?;
        match lobby.iter().find(|table| table.rules == *rules && !table.has_newer_rules) {
            Some(table) => Ok(table.id),
            None => {
                let opened = self.open_table(&Settings::new("House Rules", rules)).await?;
                Ok(opened.snapshot().table.id())
            }
        }
    }

    /// Another table with this one's rules that has a seat. If this one is full and there is none,
    /// the house opens one.
    pub async fn table_like(&self, id: TableId) -> Result<TableId, Error> {
        loop {
            let next = next_table(&mut self.store.readers.snapshot().await?).await?;
            let lobby = self.lobby().await?;
            let is_open = |table: &&Listing| table.status == Status::Open && !table.has_newer_rules;
            let own = lobby.iter().filter(is_open).find(|table| table.id == id);
            let own = own.ok_or_else(|| Error::not_found("the lobby has no such open table"))?;
            let alike = Vec::from_iter(lobby.iter().filter(|table| table.rules == own.rules));
            let with_a_seat = alike.iter().copied().filter(is_open).filter(|it| it.vacancies() > 0);
            if let Some(table) = with_a_seat.min_by_key(|table| table.id == id) {
                return Ok(table.id);
            }
            if alike.len() >= MOST_ALIKE {
                let message = format_args!("the house has {MOST_ALIKE} such tables, all full");
                return Err(Error::conflict("too_many_tables", message));
            }
            let name = NAME.with_ending(&alike[0].name, &format!(" {}", alike.len() + 1));
            let Timing { bet_seconds, turn_seconds, pace } = own.timing;
            let settings = Settings {
                bet_seconds: Some(bet_seconds),
                turn_seconds: Some(turn_seconds),
                pace: Some(pace),
                ..Settings::new(&name, &own.rules)
            };
            // If any table has opened since the look at the lobby, it may be the one wanted.
            if let Some(opened) = self.add_table(&settings, Actor::House, Some(next)).await? {
                return Ok(opened);
            }
        }
    }

    /// Opens a table of each well-known game, if the house has never had any other.
    pub async fn open_default_tables(&self) -> Result<(), Error> {
        for (&preset, number) in Preset::ALL.iter().zip(1..) {
            let Some(id) =
                self.add_table(&Settings::of_preset(preset), Actor::Pit, Some(number)).await?
            else {
                break;
            };
            self.table(id).await?;
        }
        Ok(())
    }

    /// Stores a new table, provided that it would have the number `only_as` where that is given.
    async fn add_table(
        &self,
        settings: &Settings,
        by: Actor,
        only_as: Option<i64>,
    ) -> Result<Option<TableId>, Error> {
        let (id, mut change) =
            (order_id(settings.id.as_deref())?, self.store.change_house().await?);
        if let Some(HouseEvent::TableOpened { table }) = change.earlier(Scope::Tables, id).await? {
            return Ok(Some(table));
        }
        let number = next_table(&mut change.tx).await?;
        if only_as.is_some_and(|wanted| wanted != number) {
            return Ok(None);
        }
        let sql = "SELECT COUNT(*) FROM tables WHERE closed = 0 AND room IS NULL";
        if change.tx.one(sql, &[]).await?.map_or(Ok(0), |row| row.count(0))? >= MOST_TABLES {
            let message = format_args!("a house has {MOST_TABLES} open tables at most");
            return Err(Error::conflict("too_many_tables", message));
        }
        let table = TableId::House(number);
        let mut first = HouseTable::open(table, None, settings, system::now(), self.entropy)?;
        first.entry.by = by;
        change.add_table(first, None).await?;
        change.record(by, HouseEvent::TableOpened { table }).await?;
        Ok(Some(table))
    }

    /// Starts the open tables in the background, so that their timers run. A request that comes
    /// sooner starts its own table.
    pub(super) async fn resume_tables(&self) -> Result<(), Error> {
        let house = self.clone();
        if let Some(cluster) = self.cluster.clone() {
            cluster.refresh_nodes(&self.store).await?;
            let (keeper, its_cluster) = (self.clone(), cluster.clone());
            self.floor.spawn(async move { keeper.keep_lease(&its_cluster).await });
            self.floor.spawn(async move {
                tokio::join!(house.watch_nodes(&cluster), house.keep_share(&cluster));
            });
        } else {
            let open = self.store.owners().await?;
            self.floor.spawn(async move {
                let resume = |(number, _)| house.resume(number);
                stream::iter(open).for_each_concurrent(TURNS, resume).await;
            });
        }
        Ok(())
    }

    pub(super) async fn resume(&self, number: i64) {
        if let Err(error) = self.find(number).await {
            tracing::error!(table = number, %error, "cannot resume a table");
        }
    }
}
