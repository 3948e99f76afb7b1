//! One step of a table: an input, and the dealer's routine that follows it.

use std::time::Duration;

use cutcard_core::{Command, Event, Phase, Rules, Seat};

use super::timers::IDLE_ROUNDS;
use super::{FinishedRound, HouseTable, PitCommand, PlayerCommand, RoomOrder, Settings, Status};
use crate::clock::Millis;
use crate::error::Error;
use crate::fairness::{Entropy, HouseSeed, same_shoe, with_limits_of};
use crate::ids::{PIT_BOSS, PlayerId, TableId};
use crate::ledger::Transfer;
use crate::record::{
    Actor, CommandId, Departure, Entry, Occupant, Pace, PitEvent, TableEvent, Timing,
};

/// Whatever can move a table.
#[derive(Debug, Clone)]
pub enum Input {
    /// A player's or a bot's command.
    Player(Occupant, PlayerCommand),
    /// An order of the pit boss, or of a practice table's owner.
    Pit(PitCommand),
    /// An order of the table's room.
    Room(RoomOrder),
    /// Time has passed.
    Tick,
    /// The house has started again.
    Restart(Restart),
    /// The clock has gone back by this much.
    ClockSetBack(Duration),
    /// This player's own limits forbid the bets that they have down, or their early move.
    OverLimit(PlayerId),
}

impl Input {
    /// What makes it safe to send again, if it has an id.
    pub fn command_id(&self) -> Option<CommandId> {
        match self {
            Input::Player(who, command) => Some((who.player, command.id.clone())),
            Input::Pit(command) => Some((PIT_BOSS, command.id.clone()?)),
            _ => None,
        }
    }
}

/// How the house came to start with no other node running.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Restart {
    /// From its database, or from a copy that cannot be told from it.
    Plain = 1,
    /// From a file that `cutcard backup` made.
    FromBackup = 2,
}

/// What an input would do. The table that took it is unchanged until the caller, having stored
/// the entry, puts `table` in its place.
#[derive(Debug)]
pub struct Step {
    /// The table afterwards. It has some kilobytes, and a step is handed on many times.
    pub table: Box<HouseTable>,
    /// It has no events if the input changed nothing.
    pub entry: Entry<TableEvent>,
    /// The money that moves.
    pub transfers: Vec<Transfer>,
    /// The secrets of the shoes promised in this step.
    pub seeds: Vec<(u64, HouseSeed)>,
    /// The round that ends, if one does.
    pub finished: Option<FinishedRound>,
    pub(super) entropy: Entropy,
}

impl HouseTable {
    /// The first step of a new table. One with an `owner` is for practice.
    pub fn open(
        id: TableId,
        owner: Option<PlayerId>,
        settings: &Settings,
        now: Millis,
        entropy: Entropy,
    ) -> Result<Step, Error> {
        let name = settings.name_or("")?;
        let (rules, timing) =
            (settings.rules_over(&Rules::default())?, settings.timing_over(Timing::default())?);
        let mut step = Step::new(HouseTable::blank(id, owner), Actor::Pit, now, entropy);
        step.emit(PitEvent::Opened { name, rules, timing });
        step.promise(1)?;
        step.finish()
    }

    /// What this input would do at this time, unless it is refused.
    pub fn step(&self, input: Input, now: Millis, entropy: Entropy) -> Result<Step, Error> {
        let by = match &input {
            Input::Player(who, _) => Actor::Player(who.player),
            Input::Pit(_) => Actor::Pit,
            _ => Actor::House,
        };
        let mut step = Step::new(self.clone(), by, now, entropy);
        match input {
            Input::Player(who, command) => step.take_player_command(who, command)?,
            Input::Pit(command) => step.take_pit_command(command)?,
            Input::Room(order) => step.take_room_order(order),
            Input::Restart(restart) => step.restart(restart)?,
            Input::ClockSetBack(by) => {
                let millis = by.as_millis().try_into().unwrap_or(u64::MAX);
                step.emit(PitEvent::ClockSetBack { millis });
            }
            Input::OverLimit(player) => step.return_bets(player)?,
            Input::Tick => step.tick()?,
        }
        step.finish()
    }

    /// Whether the cards would come if everyone were ready.
    pub(super) fn may_deal(&self) -> bool {
        let has_bets = match self.tournament {
            Some(_) => self.clocks.first_bet.is_some(),
            None => self.game().has_bets(),
        };
        self.status == Status::Open && has_bets
    }

    /// The number of the event that a restart reads from.
    pub fn checkpoint(&self) -> u64 {
        self.checkpoint
    }
}

impl Step {
    pub(super) fn new(table: HouseTable, by: Actor, now: Millis, entropy: Entropy) -> Step {
        let mut table = Box::new(table);
        table.begin(now);
        let entry = Entry::after(table.seq, now, by, None, Vec::new());
        Step { table, entry, transfers: Vec::new(), seeds: Vec::new(), finished: None, entropy }
    }

    pub(super) fn finish(mut self) -> Result<Step, Error> {
        self.tidy()?;
        if self.all_are_ready() {
            self.deal()?;
            self.tidy()?;
        }
        if !self.entry.events.is_empty() {
            self.checkpoint_while_waiting();
        }
        self.entry.seq = self.table.seq;
        self.table.end(self.entry.by, &self.entry.events);
        Ok(self)
    }

    pub(super) fn emit(&mut self, event: impl Into<TableEvent>) {
        let event = event.into();
        self.table.note(&event, &mut self.transfers);
        self.entry.events.push(event);
    }

    /// Asks the engine what follows from a command, and takes that in like any other events.
    pub(super) fn play(&mut self, command: Command) -> Result<(), Error> {
        let dealer = self.table.shoes.in_play.as_mut().map(|shoe| &mut shoe.dealer);
        let events = self.table.sight.outcome_of(command, dealer)?;
        let ends_round =
            events.last() == Some(&Event::PhaseChanged { phase: Phase::RoundComplete });
        events.into_iter().for_each(|event| self.emit(event));
        if ends_round {
            self.end_round();
        }
        Ok(())
    }

    fn all_are_ready(&self) -> bool {
        let table = &self.table;
        table.may_deal()
            && table.awaited().next().is_some()
            && table.awaited().all(|(_, sitter)| sitter.ready)
    }

    pub(super) fn deal(&mut self) -> Result<(), Error> {
        if self.table.shoes.in_play.is_none() {
            self.checkpoint_before_a_shuffle();
            self.shuffle()?;
        }
        self.show_bets()?;
        self.table.stack_chosen_cards();
        self.play(Command::Deal)
    }

    /// Stands or declines for a seat that will not answer, after the event that says why.
    pub(super) fn answer_for(&mut self, seat: Seat, why: PitEvent) -> Result<(), Error> {
        let Some(question) = self.table.game().question(seat) else { return Ok(()) };
        self.emit(why);
        self.play(Command::Act { seat, action: question.default_action() })
    }

    fn restart(&mut self, restart: Restart) -> Result<(), Error> {
        let from_backup = restart == Restart::FromBackup;
        self.emit(PitEvent::Restarted { from_backup });
        if from_backup && self.table.game().phase().in_round() {
            self.play(Command::Void)?;
        }
        Ok(())
    }

    /// Marks a seat to be cashed out as soon as it can be.
    pub(super) fn dismiss(&mut self, seat: Seat, why: Departure, reason: Option<String>) {
        self.emit(PitEvent::Leaving { seat, why, reason });
    }

    fn end_round(&mut self) {
        let table = &self.table;
        let (Entry { at, format, .. }, events) = (&self.entry, (table.round_start, table.seq));
        self.finished = Some(FinishedRound::new(
            table.id,
            table.game(),
            table.occupants(),
            *at,
            *format,
            events,
        ));
        let is_acting = |player| self.entry.by == Actor::Player(player);
        let idle = table.people().filter(|(_, sitter)| {
            sitter.idle_rounds >= IDLE_ROUNDS
                && table.tournament.is_none()
                && sitter.leaving.is_none()
                && !is_acting(sitter.occupant.player)
        });
        for seat in idle.map(|(seat, _)| seat).collect::<Vec<_>>() {
            self.dismiss(seat, Departure::Idle, None);
        }
        if self.table.timing.pace == Pace::Instant {
            self.emit(PitEvent::BetsOpened);
        }
    }

    /// Does whatever has been waiting for the round, or a seat's part in it, to end.
    fn tidy(&mut self) -> Result<(), Error> {
        if self.table.status == Status::Closed {
            return Ok(());
        }
        self.answer_for_the_absent()?;
        let between_rounds = !self.table.game().phase().in_round();
        // A room's chips are not cashed out, so its players stay for the last hand to be seen.
        let empties = self.table.status == Status::Closing && self.table.tournament.is_none();
        self.clear_seats(between_rounds && empties)?;
        if between_rounds {
            self.tidy_tournament();
            let closes = self.table.status == Status::Closing;
            self.retire_shoes(closes)?;
            self.change_rules()?;
            if closes {
                self.emit(PitEvent::Closed);
            }
        }
        self.call_the_queue();
        Ok(())
    }

    /// Cashes out the seats that are leaving and hold no hand, or else `all`.
    fn clear_seats(&mut self, all: bool) -> Result<(), Error> {
        for seat in Seat::ALL {
            let Some(leaving) = self.table.sitter(seat).map(|sitter| sitter.leaving.is_some())
            else {
                continue;
            };
            if all && !leaving {
                self.dismiss(seat, Departure::Closing, None);
            }
            if (all || leaving) && !self.table.is_playing(seat) {
                self.play(Command::Leave { seat })?;
            }
        }
        Ok(())
    }

    fn change_rules(&mut self) -> Result<(), Error> {
        let (table, present) = (&self.table, self.table.game().rules());
        let Some(next) = &table.next_rules else { return Ok(()) };
        let fits = table.shoes.in_play.is_none() || same_shoe(next, present);
        let due = if fits { Some(next.clone()) } else { with_limits_of(next, present) };
        due.map_or(Ok(()), |rules| self.play(Command::ChangeRules(rules)))
    }
}
