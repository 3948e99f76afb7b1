//! Playing a table's record again on the bare engine, and holding the house to its promises.

mod envelopes;
mod game;
mod older_engine;
mod pit;
mod room;
mod shoes;
mod standing;

use cutcard_core::{Event, Rules, Seat, Table};

use super::receipts::PendingReceipts;
use super::report::{Finding, Totals, Verdict, require};
use crate::bytes::Hash;
use crate::clock::Millis;
use crate::fairness::HouseSeed;
use crate::ids::{PlayerId, TableId};
use crate::ledger::{TableLedger, Transfer};
use crate::record::{
    Actor, Bans, Chain, Departure, ENGINE_SINCE, Entry, Envelope, Head, Occupant, PitEvent, Queue,
    Sight, TableEvent, Timing, Tournament,
};
use crate::table::{FinishedRound, Status};
use shoes::Shoes;

/// Whether a finding may say which card was due.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Seeds {
    /// They come from the database, and their shoe may be in play.
    Secret,
    /// The house has revealed them.
    Public,
}

/// A table as its records so far say that it stands.
pub struct Replay {
    id: TableId,
    name: String,
    timing: Timing,
    status: Status,
    sight: Sight,
    ordered_rules: Option<Rules>,
    sitters: [Option<Sitter>; Seat::COUNT],
    bans: Bans,
    queue: Queue,
    tournament: Option<Tournament>,
    /// The house's commitment to the seed that seals a room's bets.
    sealed_by: Option<Hash>,
    shoes: Shoes,
    ledger: TableLedger,
    receipts: PendingReceipts,
    /// The numbers of the latest checkpoint and of the latest round's first event.
    checkpoint: u64,
    round_start: u64,
    /// What the engine gave for the latest command and the record has yet to show, last first.
    due: Vec<Event>,
    /// Whether the button has moved since the last deal.
    has_button_moved: bool,
    /// The latest record's time.
    at: Millis,
    /// The latest record's format.
    format: u32,
    /// [`ENGINE_SINCE`], unless a test stands in for a later release.
    pub(super) engine_since: u32,
}

struct Sitter {
    occupant: Occupant,
    ready: bool,
    leaving: Option<Departure>,
    away: bool,
    envelope: Option<Envelope>,
    asked_at: Millis,
}

/// What follows from some records, for the books to be held against.
#[derive(Default)]
pub struct Effects {
    /// The money that moved.
    pub transfers: Vec<Transfer>,
    /// The rounds that ended.
    pub rounds: Vec<FinishedRound>,
}

/// Where an event stands in its entry.
#[derive(Clone, Copy)]
struct Context<'a> {
    seq: u64,
    at: Millis,
    format: u32,
    by: Actor,
    before: Option<&'a PitEvent>,
    /// Whether it is in the table's first entry.
    is_opening: bool,
    /// This event and those after it.
    rest: &'a [TableEvent],
}

impl Replay {
    /// A table before its first record.
    pub fn new(id: TableId, seeds: Seeds, receipts: PendingReceipts) -> Replay {
        Replay {
            id,
            name: String::new(),
            timing: Timing::default(),
            status: Status::Open,
            sight: Sight::default(),
            ordered_rules: None,
            sitters: Default::default(),
            bans: Bans::default(),
            queue: Queue::default(),
            tournament: None,
            sealed_by: None,
            shoes: Shoes::new(seeds),
            ledger: TableLedger::new(id),
            receipts,
            checkpoint: 0,
            round_start: 0,
            due: Vec::new(),
            has_button_moved: false,
            at: Millis(0),
            format: 0,
            engine_since: ENGINE_SINCE,
        }
    }

    /// Gives the house's seed for a shoe, which must come before the shoe's shuffle.
    pub fn learn_seed(&mut self, shoe: u64, seed: HouseSeed) {
        self.shoes.known.insert(shoe, seed);
    }

    /// Checks the next record.
    pub fn take(
        &mut self,
        head: &Head,
        entry: &Entry<TableEvent>,
        effects: &mut Effects,
        totals: &mut Totals,
    ) -> Result<(), Finding> {
        let chain = Chain::Table(self.id);
        let found = |fault| Finding::at(chain, entry.seq, fault);
        self.at = entry.at;
        let previous = std::mem::replace(&mut self.format, entry.format);
        require(previous <= entry.format, "its format is older than the last one's")
            .map_err(found)?;
        let transfers = effects.transfers.len();
        for (index, (seq, event)) in entry.numbered().enumerate() {
            let before = match entry.events[..index].last() {
                Some(TableEvent::Pit(event)) => Some(event),
                _ => None,
            };
            let rest = &entry.events[index..];
            let (&Entry { at, format, by, .. }, is_opening) = (entry, entry.previous_seq() == 0);
            let context = Context { seq, at, format, by, before, is_opening, rest };
            self.take_event(event, context, effects, totals)
                .map_err(|fault| found(format!("at event {seq}, {fault}")))?;
            self.sight.watch(event);
            self.ledger.post(seq, event, &mut effects.transfers);
        }
        self.require_nothing_due().and_then(|()| self.check_room_at_rest()).map_err(found)?;
        self.shoes
            .check_at_rest(self.game().phase().in_round(), self.is_closed())
            .map_err(found)?;
        self.receipts.meet(head, &mut totals.receipts).map_err(found)?;
        totals.records += 1;
        totals.events += entry.events.len() as u64;
        totals.transfers += (effects.transfers.len() - transfers) as u64;
        Ok(())
    }

    fn take_event(
        &mut self,
        event: &TableEvent,
        context: Context<'_>,
        effects: &mut Effects,
        totals: &mut Totals,
    ) -> Verdict {
        let opens = matches!(event, TableEvent::Pit(PitEvent::Opened { .. }));
        require(opens == (context.seq == 1), "a table opens once, with its first event")?;
        require(self.status != Status::Closed, "the table has closed")?;
        match event {
            TableEvent::Game(event) => self.take_game_event(event, context, effects, totals),
            TableEvent::Pit(event) => {
                self.require_nothing_due()?;
                self.take_pit_event(event, context, totals)?;
                self.queue.watch(event, context.at);
                Tournament::watch(&mut self.tournament, event, &self.sight.game);
                Ok(())
            }
        }
    }

    /// Checks that no player holds a receipt from after the last record.
    pub fn check_receipts_are_met(&self) -> Verdict {
        self.receipts.end()
    }

    /// Whether the table has closed.
    pub fn is_closed(&self) -> bool {
        self.status == Status::Closed
    }

    /// The number of the last event that a reader could start from.
    pub fn checkpoint(&self) -> u64 {
        self.checkpoint
    }

    fn game(&self) -> &Table {
        &self.sight.game
    }

    fn sitter(&mut self, seat: Seat) -> Result<&mut Sitter, String> {
        self.sitters[seat.index()].as_mut().ok_or_else(|| format!("nobody sits in seat {seat}"))
    }

    fn sitters(&self) -> impl Iterator<Item = (Seat, &Sitter)> {
        Seat::ALL.into_iter().filter_map(|seat| Some((seat, self.sitters[seat.index()].as_ref()?)))
    }

    fn occupants(&self) -> impl Iterator<Item = (Seat, &Occupant)> {
        self.sitters().map(|(seat, sitter)| (seat, &sitter.occupant))
    }

    fn has_seated(&self, player: PlayerId) -> bool {
        self.sitters().any(|(_, sitter)| sitter.occupant.player == player)
    }

    fn require_owner(&mut self, seat: Seat, by: Actor) -> Verdict {
        let owner = self.sitter(seat)?.occupant.player;
        require(
            by == Actor::Player(owner),
            format_args!("someone other than player {owner} acts for their seat {seat}"),
        )
    }
}
