//! One table, its bots, and the records from which they are read back.

use std::collections::{HashMap, VecDeque};

use cutcard_core::{Money, Seat};
use cutcard_floor::{Bots, PracticeLog};
use cutcard_table::record::{CommandId, PitEvent, PublicEvent, TableEvent};
use cutcard_table::{Error, HouseTable, MOST_ROUNDS_REVIEWED, Millis, PlayerId, Step, TableId};

use crate::saved::{Changes, Heading, Record, heading_key, record_key};

/// The only person in the house.
pub(crate) const PLAYER: PlayerId = PlayerId(1);

pub(crate) fn owner_of(id: TableId) -> Option<PlayerId> {
    matches!(id, TableId::Practice(_)).then_some(PLAYER)
}

pub(crate) struct SoloTable {
    pub(crate) table: HouseTable,
    pub(crate) bots: Bots,
    pub(crate) log: PracticeLog,
    pub(crate) heading: Heading,
    records: VecDeque<Record>,
}

impl SoloTable {
    /// A table before the first of its records.
    pub(crate) fn new(id: TableId, heading: Heading) -> SoloTable {
        let table = HouseTable::before_event(id, owner_of(id), heading.start);
        let (bots, log, records) = Default::default();
        SoloTable { table, bots, log, heading, records }
    }

    /// The table as its records leave it, with its timers starting afresh at `now`.
    pub(crate) fn restored(
        (id, heading, records): (TableId, Heading, Vec<Record>),
        now: Millis,
    ) -> Result<SoloTable, Error> {
        let seeds = HashMap::from_iter(heading.seeds.iter().map(|(&n, &seed)| (n, seed.into())));
        let mut solo = SoloTable::new(id, heading);
        for record in records {
            let SoloTable { table, bots, log, heading, .. } = &mut solo;
            if let Some(back) = record.back {
                *table = table.gone_back_to(log.cross(back, table, bots)?);
            }
            table.recall_chosen(record.chosen.clone());
            log.write(table, bots, &record.entry);
            table.read_entry(&record.entry, heading.start, &seeds)?;
            bots.watch(&record.entry.events, table);
            solo.records.push_back(record);
        }
        if solo.table.checkpoint() == 0 {
            return Err(Error::damaged(format_args!("the records of table {id} are missing")));
        }
        solo.table.restart_timers(now);
        Ok(solo)
    }

    /// Takes a step. For a rewind, `back` says which way it went.
    pub(crate) fn take(&mut self, step: Step, back: Option<bool>, changes: &mut Changes) {
        let id = self.table.id();
        self.log.write(&self.table, &self.bots, &step.entry);
        self.bots.watch(&step.entry.events, &step.table);
        let chosen = step.table.chosen().or(self.table.chosen()).cloned();
        let record = Record { entry: step.entry, chosen, back };
        changes.put(record_key(id, &record), &record);
        self.records.push_back(record);
        self.table = *step.table;
        if !step.seeds.is_empty() {
            self.heading.seeds.extend(step.seeds.iter().map(|(n, seed)| (*n, seed.exposed())));
            self.forget_old_rounds(changes);
            changes.put(heading_key(id), &self.heading);
        }
    }

    /// Starts the records at the latest shuffle's checkpoint that leaves enough for a review.
    fn forget_old_rounds(&mut self, changes: &mut Changes) {
        let oldest = self.table.game().round().saturating_sub(MOST_ROUNDS_REVIEWED as u64);
        let start_in = |(place, record): (usize, &Record)| {
            record.entry.numbered().find_map(|(seq, event)| match event {
                TableEvent::Pit(PitEvent::Checkpoint(at)) if at.waiting.is_none() => {
                    (at.round < oldest).then_some((place, seq, at.promise.shoe))
                }
                _ => None,
            })
        };
        if let Some((place, start, shoe)) = self.records.iter().enumerate().rev().find_map(start_in)
        {
            let id = self.table.id();
            self.records.drain(..place).for_each(|record| changes.delete(record_key(id, &record)));
            self.heading.start = start;
            self.heading.seeds.retain(|&number, _| number >= shoe);
        }
    }

    /// Each of its rows, to be deleted.
    pub(crate) fn keys(&self) -> impl Iterator<Item = String> {
        let id = self.table.id();
        self.records.iter().map(move |record| record_key(id, record)).chain([heading_key(id)])
    }

    pub(crate) fn has_done(&self, command: &CommandId) -> bool {
        self.records.iter().any(|record| record.entry.command_id().as_ref() == Some(command))
    }

    /// The events after number `after`, or none if they are not all kept.
    pub(crate) fn events(&self, after: u64) -> Vec<PublicEvent> {
        let first = self.records.partition_point(|record| record.entry.seq <= after);
        let entries = self.records.range(first..).map(|record| record.entry.clone());
        let events = entries.flat_map(|entry| entry.into_public_events());
        let events = Vec::from_iter(events.filter(|event| event.seq > after));
        if events.first().is_some_and(|first| first.seq - 1 == after) { events } else { Vec::new() }
    }

    /// When a bot or a timer is next due.
    pub(crate) fn next_wake(&self) -> Option<Millis> {
        self.bots.next_wake(&self.table)
    }

    /// The player's chips and open stakes here, unless they are a practice table's.
    pub(crate) fn holding(&self) -> Money {
        let sight = self.table.sight();
        let is_own = |seat: Seat| sight.players[seat.index()] == Some(PLAYER);
        let spots =
            sight.game.spots().filter(|(seat, _)| is_own(*seat) && self.table.owner().is_none());
        spots.map(|(_, spot)| spot.chips() + spot.staked()).sum()
    }
}
