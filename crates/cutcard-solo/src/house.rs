//! The player, their bankroll, and their tables.

use std::time::Duration;

use cutcard_api::tables::{Lobby, LobbyTable};
use cutcard_core::{Money, Preset};
use cutcard_floor::{MOST_PRACTICE_TABLES_EACH, PracticeOrder, bankroll};
use cutcard_lab::OddsCache;
use cutcard_table::fairness::Entropy;
use cutcard_table::record::Occupant;
use cutcard_table::text::{COMMAND_ID, NAME, order_id};
use cutcard_table::{
    Error, Hash, Hex, HouseTable, Input, Millis, PlayerCommand, Profile, Settings, Step, TableId,
};

use crate::saved::{self, ACCOUNT, Account, Changes, FORMAT, Heading, Rows};
use crate::table::{PLAYER, SoloTable, owner_of};

/// A clock that goes back by more than this takes the timers with it.
const CLOCK_SLACK: Duration = Duration::from_secs(1);

/// A table's place in the house.
#[derive(Clone, Copy)]
pub(crate) struct Place(usize);

/// One player, the well-known games, and the player's practice tables.
pub struct SoloHouse {
    account: Account,
    tables: Vec<SoloTable>,
    odds: OddsCache,
    changes: Changes,
    random: fn() -> Result<Hash, Error>,
    /// The time of the request in hand.
    pub(crate) now: Millis,
}

impl SoloHouse {
    /// The house that these rows hold, or with none a new one. `random` must be a secure generator.
    pub fn open(
        rows: &Rows,
        now: Millis,
        random: fn() -> Result<Hash, Error>,
    ) -> Result<SoloHouse, Error> {
        let mut changes = Changes::default();
        let account = if rows.is_empty() {
            let (name, balance) = ("Player".to_owned(), bankroll::GRANT);
            let account = Account { format: FORMAT, name, balance, top_up: None };
            changes.put(ACCOUNT.into(), &account);
            account
        } else {
            Account::read(rows)?
        };
        let tables = saved::read_tables(rows)?.into_iter().map(|it| SoloTable::restored(it, now));
        let tables = tables.collect::<Result<_, _>>()?;
        let mut house =
            SoloHouse { account, tables, odds: OddsCache::default(), changes, random, now };
        for (&preset, id) in Preset::ALL.iter().zip((1..).map(TableId::House)) {
            if house.find(id).is_err() {
                house.open_table(id, &Settings::of_preset(preset))?;
            }
        }
        Ok(house)
    }

    /// What has changed since this was last called.
    pub fn take_changes(&mut self) -> Changes {
        std::mem::take(&mut self.changes)
    }

    pub(crate) fn profile(&self) -> Profile {
        let holdings = self.tables.iter().map(|solo| (solo.table.id(), solo.holding()));
        let (tables, held): (Vec<_>, Vec<_>) = holdings.filter(|(_, held)| !held.is_zero()).unzip();
        let (name, balance) = (self.account.name.clone(), self.account.balance);
        let at_tables: Money = held.into_iter().sum();
        let can_top_up = bankroll::is_short(balance + at_tables);
        Profile { id: PLAYER, name, login: None, balance, at_tables, tables, can_top_up }
    }

    pub(crate) fn rename(&mut self, name: &str) -> Result<(), Error> {
        self.account.name = NAME.check(name)?;
        self.changes.put(ACCOUNT.into(), &self.account);
        Ok(())
    }

    pub(crate) fn top_up(&mut self, id: Option<String>) -> Result<(), Error> {
        if order_id(id.as_deref())?.is_none() || id != self.account.top_up {
            self.account.balance += bankroll::top_up(&self.profile())?;
            self.account.top_up = id;
            self.changes.put(ACCOUNT.into(), &self.account);
        }
        Ok(())
    }

    pub(crate) fn lobby(&self) -> Lobby {
        let mut open = Vec::from_iter(self.tables.iter().map(|solo| &solo.table));
        open.retain(|table| table.owner().is_none());
        open.sort_by_key(|table| table.id().number().ok());
        let listed = open
            .into_iter()
            .map(HouseTable::listing)
            .map(|listing| LobbyTable { odds: self.odds.work_out(&listing.rules).ok(), listing });
        Lobby { tables: listed.collect() }
    }

    pub(crate) fn find(&self, id: TableId) -> Result<Place, Error> {
        let place = self.tables.iter().position(|solo| solo.table.id() == id);
        place.map(Place).ok_or_else(Error::no_such_table)
    }

    pub(crate) fn at(&self, Place(place): Place) -> &SoloTable {
        &self.tables[place]
    }

    /// Opens a practice table, in place of the one that was played longest ago if there are enough.
    pub(crate) fn open_practice(&mut self, settings: &Settings) -> Result<Place, Error> {
        let is_repeat = |solo: &SoloTable| solo.heading.opened_by == settings.id;
        if order_id(settings.id.as_deref())?.is_some()
            && let Some(place) = self.tables.iter().position(is_repeat)
        {
            return Ok(Place(place));
        }
        let Hex(random) = (self.random)()?;
        let id = TableId::Practice(Hex(std::array::from_fn(|byte| random[byte])));
        let settings = Settings { name: Some(settings.name_or("Practice")?), ..settings.clone() };
        let earlier = self.practice_tables();
        self.open_table(id, &settings)?;
        if earlier.len() >= MOST_PRACTICE_TABLES_EACH {
            self.tables.remove(earlier[0].0).keys().for_each(|key| self.changes.delete(key));
        }
        self.find(id)
    }

    /// The practice tables, with the one that was played last at the end.
    pub(crate) fn practice_tables(&self) -> Vec<Place> {
        let places = (0..self.tables.len()).map(Place);
        let mut own = Vec::from_iter(places.filter(|&it| self.at(it).table.owner().is_some()));
        own.sort_by_key(|&place| self.at(place).table.last_step());
        own
    }

    fn open_table(&mut self, id: TableId, settings: &Settings) -> Result<(), Error> {
        let first = HouseTable::open(id, owner_of(id), settings, self.now, self.entropy())?;
        let opened_by = settings.id.clone();
        let mut solo = SoloTable::new(id, Heading { start: 1, seeds: [].into(), opened_by });
        solo.take(first, None, &mut self.changes);
        self.tables.push(solo);
        Ok(())
    }

    pub(crate) fn command(&mut self, place: Place, command: PlayerCommand) -> Result<(), Error> {
        let who = Occupant { player: PLAYER, name: self.account.name.clone(), bot: None };
        self.once(place, Input::Player(who, command))
    }

    /// Takes an input, unless its id shows that this has been done.
    pub(crate) fn once(&mut self, place: Place, input: Input) -> Result<(), Error> {
        if let Some(id) = input.command_id() {
            COMMAND_ID.check(&id.1)?;
            if self.at(place).has_done(&id) {
                return Ok(());
            }
        }
        self.take(place, input)
    }

    pub(crate) fn practise(
        &mut self,
        place: Place,
        order: PracticeOrder,
        id: Option<String>,
    ) -> Result<(), Error> {
        if order_id(id.as_deref())?.is_some_and(|id| self.at(place).has_done(&(PLAYER, id.into())))
        {
            return Ok(());
        }
        let back =
            (!matches!(order, PracticeOrder::Choose(_))).then(|| order == PracticeOrder::Undo);
        let entropy = self.entropy();
        let SoloTable { table, bots, log, .. } = &mut self.tables[place.0];
        let mut step = log.carry_out(order, PLAYER, (table, bots), self.now, entropy)?;
        step.entry.command = id;
        self.commit(place, step, back)
    }

    /// Lets the bots and the timers that are due act.
    pub(crate) fn catch_up(&mut self, place: Place) -> Result<(), Error> {
        let lag = self.at(place).table.last_step().since(self.now);
        if lag > CLOCK_SLACK {
            self.take(place, Input::ClockSetBack(lag))?;
        }
        loop {
            let SoloTable { table, bots, .. } = &mut self.tables[place.0];
            let Some((_, seat)) = bots.next_due(table).filter(|(at, _)| *at <= self.now) else {
                let is_early_move = table.early_move_due().is_some();
                self.take(place, Input::Tick)?;
                if is_early_move {
                    continue;
                }
                return Ok(());
            };
            if let Some(lesson) = bots.lesson(table, seat) {
                bots.teach(table, seat, lesson.work_out()?);
            }
            if let Some(input) = bots.decide(table, seat) {
                self.take(place, input)?;
            }
        }
    }

    fn take(&mut self, place: Place, input: Input) -> Result<(), Error> {
        let step = self.at(place).table.step(input, self.now, self.entropy())?;
        self.commit(place, step, None)
    }

    fn commit(&mut self, place: Place, step: Step, back: Option<bool>) -> Result<(), Error> {
        if step.entry.events.is_empty() {
            return Ok(());
        }
        let moves = step.transfers.iter().filter_map(|transfer| transfer.balance_change());
        let own = moves.filter(|(player, _)| *player == PLAYER && step.table.owner().is_none());
        let change: Money = own.map(|(_, change)| change).sum();
        if !change.is_zero() {
            self.account.balance = bankroll::withdraw(self.account.balance, -change)?;
            self.changes.put(ACCOUNT.into(), &self.account);
        }
        self.tables[place.0].take(step, back, &mut self.changes);
        Ok(())
    }

    fn entropy(&self) -> Entropy {
        Entropy::Random(self.random)
    }
}
