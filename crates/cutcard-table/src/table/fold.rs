//! How events change a table, as they happen and when they are read back.

use std::collections::HashMap;
use std::time::Duration;

use cutcard_core::{Event, Phase, Question, Seat};

use super::shoes::Shoes;
use super::timers::Clocks;
use super::{HouseTable, Sitter, Status};
use crate::clock::Millis;
use crate::error::Error;
use crate::fairness::{HouseSeed, SEALING_SEED};
use crate::ids::{PlayerId, TableId};
use crate::ledger::{TableLedger, Transfer};
use crate::record::{
    Actor, Bans, Departure, Entry, Occupant, PitEvent, Queue, Retirement, Sight, TableEvent,
    Timing, Tournament,
};

impl HouseTable {
    /// A table before its first event.
    pub(super) fn blank(id: TableId, owner: Option<PlayerId>) -> HouseTable {
        HouseTable {
            id,
            owner,
            name: String::new(),
            status: Status::Open,
            timing: Timing::default(),
            next_rules: None,
            sight: Sight::default(),
            sitters: Default::default(),
            bans: Bans::default(),
            queue: Queue::default(),
            tournament: None,
            sealing_seed: None,
            shoes: Shoes::default(),
            clocks: Clocks::default(),
            ledger: TableLedger::new(id),
            seq: 0,
            checkpoint: 0,
            round_start: 0,
            chosen: None,
        }
    }

    /// The table after these entries, from event number `start` on: its opening or a checkpoint.
    /// Timers start afresh at `now`, as nobody could answer while the table was down.
    pub fn restored(
        id: TableId,
        start: u64,
        entries: &[Entry<TableEvent>],
        seeds: &HashMap<u64, HouseSeed>,
        now: Millis,
    ) -> Result<HouseTable, Error> {
        let mut table = HouseTable::before_event(id, None, start);
        entries.iter().try_for_each(|entry| table.read_entry(entry, start, seeds))?;
        table.restart_timers(now);
        Ok(table)
    }

    /// A table that is ready to read its record from event number `start` on.
    pub fn before_event(id: TableId, owner: Option<PlayerId>, start: u64) -> HouseTable {
        HouseTable { seq: start.saturating_sub(1), ..HouseTable::blank(id, owner) }
    }

    /// Takes in the next stored entry, apart from any events before number `start`.
    pub fn read_entry(
        &mut self,
        entry: &Entry<TableEvent>,
        start: u64,
        seeds: &HashMap<u64, HouseSeed>,
    ) -> Result<(), Error> {
        self.begin(entry.at);
        for (seq, event) in entry.numbered().filter(|(seq, _)| *seq >= start) {
            if seq != self.seq + 1 || self.read_back(event, seeds).is_none() {
                let message = format_args!("table {} cannot be resumed from record {seq}", self.id);
                return Err(Error::damaged(message));
            }
        }
        self.end(entry.by, &entry.events);
        Ok(())
    }

    /// Has no timer count from before `now`.
    pub fn restart_timers(&mut self, now: Millis) {
        self.clocks.restarted = now;
    }

    /// Takes in a stored event, and what only the house's seeds can add to it.
    fn read_back(&mut self, event: &TableEvent, seeds: &HashMap<u64, HouseSeed>) -> Option<()> {
        if let TableEvent::Game(Event::RoundStarted { .. }) = event {
            self.stack_chosen_cards();
        }
        self.note(event, &mut Vec::new());
        match event {
            TableEvent::Game(event) => {
                self.shoes.in_play.iter_mut().try_for_each(|it| it.dealer.follow(event)).ok()?
            }
            TableEvent::Pit(PitEvent::ShoeCommitted(promise)) => {
                self.shoes.promise(*promise, *seeds.get(&promise.shoe)?)
            }
            TableEvent::Pit(PitEvent::TermsSet { .. }) => {
                self.sealing_seed = Some(*seeds.get(&SEALING_SEED)?)
            }
            TableEvent::Pit(PitEvent::Checkpoint(checkpoint)) => {
                self.start_from(checkpoint, seeds)?
            }
            TableEvent::Pit(_) => {}
        }
        Some(())
    }

    /// Starts an entry.
    pub(super) fn begin(&mut self, at: Millis) {
        self.clocks.now = at;
        self.clocks.shown = at;
    }

    /// Ends an entry. A browser gives seeds by itself, so they are no sign of its player.
    pub(super) fn end(&mut self, by: Actor, events: &[TableEvent]) {
        let is_seed = matches!(events.first(), Some(TableEvent::Pit(PitEvent::SeedGiven { .. })));
        let (Actor::Player(player), now) = (by, self.clocks.now) else { return };
        self.each_seat_of(player, |sitter| {
            sitter.commands = sitter.commands.saturating_add(1);
            if !is_seed {
                (sitter.idle_rounds, sitter.last_active) = (0, now);
            }
        });
    }

    /// Takes in an event, adding the money that it moves.
    pub(super) fn note(&mut self, event: &TableEvent, transfers: &mut Vec<Transfer>) {
        self.seq += 1;
        if let TableEvent::Game(Event::Acted { seat, .. }) = *event
            && self.game().question(seat) == Some(Question::Play)
        {
            // A move that was chosen early was for the hand as it stood.
            self.at(seat, |sitter| sitter.secret = None);
        }
        self.sight.watch(event);
        self.ledger.post(self.seq, event, transfers);
        match event {
            TableEvent::Game(event) => self.note_game(event),
            TableEvent::Pit(event) => self.note_pit(event),
        }
    }

    fn note_game(&mut self, event: &Event) {
        if event.card_shown().is_some() || *event == Event::HoleCardDealt {
            self.clocks.shown = self.clocks.shown + self.timing.pace.per_card();
        }
        let (seq, shown) = (self.seq, self.clocks.shown);
        match *event {
            Event::BetPlaced { seat, .. } | Event::BetCleared { seat } => self.note_bet(seat),
            Event::Left { seat, .. } => {
                let gone = self.sitters[seat.index()].take().map(|sitter| sitter.occupant.player);
                if let Some(player) = gone.filter(|&player| !self.has_seated(player)) {
                    self.shoes.drop_seed(player);
                }
                self.time_bets();
            }
            Event::RulesChanged { ref rules } => {
                drop(self.next_rules.take_if(|next| next == rules))
            }
            Event::RoundStarted { .. } => {
                (self.round_start, self.clocks.first_bet) = (seq, None);
                for sitter in self.sitters.iter_mut().flatten() {
                    (sitter.ready, sitter.commands) = (false, 0);
                    sitter.idle_rounds = sitter.idle_rounds.saturating_add(1);
                }
            }
            Event::Prompted { seat, .. } => {
                self.at(seat, |sitter| (sitter.turn, sitter.asked_at) = (seq, shown))
            }
            Event::PhaseChanged { phase: Phase::RoundComplete } => {
                let bets_open = shown + self.timing.pace.after_round();
                self.clocks.bets_open = Some(bets_open);
                self.open_room_bets(bets_open);
                self.drop_secrets();
            }
            Event::RoundVoided => self.shoes.mark_to_retire(Retirement::Void),
            _ => {}
        }
    }

    fn note_bet(&mut self, seat: Seat) {
        if let Some(player) = self.sitter(seat).map(|sitter| sitter.occupant.player) {
            self.each_seat_of(player, |sitter| sitter.ready = false);
        }
        self.clocks.bets_open = None;
        self.time_bets();
    }

    /// The betting timer runs while some person has a bet down.
    pub(super) fn time_bets(&mut self) {
        if self.tournament.is_none() {
            let any = self.people().any(|(seat, _)| self.has_bet(seat));
            self.clocks.first_bet = any.then(|| self.clocks.first_bet.unwrap_or(self.clocks.now));
        }
    }

    /// In a room it runs whenever bets are open, as everyone must make one.
    fn open_room_bets(&mut self, from: Millis) {
        if self.tournament.is_some() && !self.is_held() {
            self.clocks.first_bet = Some(from);
        }
    }

    fn drop_secrets(&mut self) {
        self.sitters.iter_mut().flatten().for_each(|sitter| sitter.secret = None);
    }

    fn note_pit(&mut self, event: &PitEvent) {
        let now = self.clocks.now;
        self.queue.watch(event, now);
        Tournament::watch(&mut self.tournament, event, &self.sight.game);
        match event {
            PitEvent::Opened { name, timing, .. } => {
                (self.name, self.timing, self.checkpoint) = (name.clone(), *timing, self.seq);
            }
            PitEvent::Adjusted { name, timing } => {
                (self.name, self.timing) = (name.clone(), *timing);
                self.clocks.restarted = now;
            }
            PitEvent::RulesOrdered { rules } => self.next_rules = Some(rules.clone()),
            PitEvent::Paused => self.status = Status::Paused,
            PitEvent::Resumed => {
                self.status = Status::Open;
                self.clocks.restarted = now;
            }
            PitEvent::Closing => {
                self.start_usual_timers();
                self.status = Status::Closing;
            }
            PitEvent::Closed => (self.status, self.clocks.bets_open) = (Status::Closed, None),
            PitEvent::ShuffleOrdered { .. } | PitEvent::HandChosen => {
                self.shoes.mark_to_retire(Retirement::Ordered)
            }
            PitEvent::SeatTaken { seat, occupant } => {
                self.start_usual_timers();
                self.sitters[seat.index()] = Some(self.newcomer(occupant));
            }
            PitEvent::Leaving { seat, why, .. } => {
                self.start_usual_timers();
                self.at(*seat, |sitter| sitter.leaving = Some(*why));
                // A practice table's bot never comes back, and its owner may remove any number.
                let may_return = |sitter: &&Sitter| self.owner.is_none() || !sitter.is_bot();
                if let (Departure::Removed, Some(sitter)) =
                    (why, self.sitter(*seat).filter(may_return))
                {
                    self.bans.impose(sitter.occupant.player, self.clocks.now);
                }
            }
            PitEvent::Renamed { player, name } => {
                self.each_seat_of(*player, |sitter| sitter.occupant.name.clone_from(name));
            }
            PitEvent::Ready { player } => self.each_seat_of(*player, |sitter| sitter.ready = true),
            PitEvent::BetsOpened => self.clocks.bets_open = None,
            PitEvent::Away { player } => self.each_seat_of(*player, |sitter| sitter.away = true),
            PitEvent::Back { player } => self.each_seat_of(*player, |sitter| sitter.away = false),
            PitEvent::Reacted { player, .. } => {
                self.each_seat_of(*player, |sitter| sitter.count_reaction(now))
            }
            PitEvent::MoveSealed { seat, envelope } => {
                let secret = self.open_move(*envelope);
                self.at(*seat, |sitter| sitter.secret = secret);
            }
            PitEvent::BetSealed { seat, envelope } => {
                let secret = self.open_bet(*envelope);
                self.at(*seat, |sitter| (sitter.secret, sitter.ready) = (secret, false));
            }
            PitEvent::SealWithdrawn { seat } | PitEvent::Unsealed { seat, .. } => {
                self.at(*seat, |sitter| (sitter.secret, sitter.ready) = (None, false))
            }
            PitEvent::TermsSet { .. } | PitEvent::LastHandCalled => {
                self.open_room_bets(self.clocks.bets_open.unwrap_or(now))
            }
            PitEvent::SeedGiven { player, seed, .. } => self.shoes.give_seed(*player, seed),
            PitEvent::ShoeShuffled { seeds, .. } => {
                self.shoes.shuffle(self.id, self.sight.game.rules(), seeds)
            }
            PitEvent::ShoeRetired { .. } => self.shoes.in_play = None,
            PitEvent::Checkpoint(checkpoint) => {
                (self.checkpoint, self.bans) = (self.seq, Bans(checkpoint.barred.clone()));
                self.clocks.bets_open = None;
            }
            PitEvent::Restarted { .. } => self.shoes.expose(),
            PitEvent::ClockSetBack { millis } => self.set_back(Duration::from_millis(*millis)),
            PitEvent::Rewound => {
                self.sitters.iter_mut().flatten().for_each(|sitter| sitter.turn = self.seq);
                self.drop_secrets();
                self.clocks.restarted = now;
            }
            PitEvent::ShoeCommitted(_)
            | PitEvent::VoidOrdered { .. }
            | PitEvent::TimedOut { .. }
            | PitEvent::AnsweredFor { .. }
            | PitEvent::BetReturned { .. }
            | PitEvent::Queued { .. }
            | PitEvent::Called { .. }
            | PitEvent::Unqueued { .. }
            | PitEvent::BetForced { .. }
            | PitEvent::WentOut { .. }
            | PitEvent::Unchanged => {}
        }
    }

    pub(super) fn newcomer(&self, occupant: &Occupant) -> Sitter {
        let (occupant, last_active, asked_at) =
            (occupant.clone(), self.clocks.now, self.clocks.now);
        let (ready, leaving, away, secret, calm_at, commands, idle_rounds, turn) =
            Default::default();
        Sitter {
            occupant,
            ready,
            leaving,
            away,
            secret,
            calm_at,
            commands,
            idle_rounds,
            last_active,
            turn,
            asked_at,
        }
    }

    fn at(&mut self, seat: Seat, change: impl FnOnce(&mut Sitter)) {
        if let Some(sitter) = &mut self.sitters[seat.index()] {
            change(sitter);
        }
    }

    fn each_seat_of(&mut self, player: PlayerId, change: impl FnMut(&mut Sitter)) {
        let sitters = self.sitters.iter_mut().flatten();
        sitters.filter(|sitter| sitter.occupant.player == player).for_each(change);
    }
}
