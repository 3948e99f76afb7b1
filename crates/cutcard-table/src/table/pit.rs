//! The pit boss's orders.

use cutcard_core::{Command, Rules};

use super::step::Step;
use super::{HouseTable, PitCommand, PitOrder, Seen, Settings, Status};
use crate::bytes::sha256;
use crate::error::Error;
use crate::record::{Departure, PitEvent};
use crate::text::REASON;

impl HouseTable {
    /// A fingerprint of all that the pit boss sets.
    pub(super) fn version(&self) -> u64 {
        let set = format!("{:?}", (&self.name, self.timing, self.status));
        sha256(&[set.as_bytes(), self.coming_rules().json().as_bytes()]).short()
    }

    fn coming_rules(&self) -> &Rules {
        self.next_rules.as_ref().unwrap_or(self.game().rules())
    }

    fn require_as_seen(&self, Seen { version, round, shoe }: Seen) -> Result<(), Error> {
        if version.is_some_and(|seen| seen != self.version()) {
            return Err(Error::stale("the table has been changed since you saw it; look again"));
        }
        let shoe_now = self.shoes.view(self.game().rules()).number;
        for (what, seen, now) in [("round", round, self.game().round()), ("shoe", shoe, shoe_now)] {
            if let Some(seen) = seen.filter(|&seen| seen != now) {
                let message = format_args!("that was for {what} {seen}, and this is {what} {now}");
                return Err(Error::stale(message));
            }
        }
        Ok(())
    }
}

impl Step {
    /// An order that asks for what already holds succeeds, however stale it is.
    pub(super) fn take_pit_command(&mut self, command: PitCommand) -> Result<(), Error> {
        let PitCommand { id, seen, order } = command;
        if self.table.tournament.is_some() {
            return Err(Error::forbidden("a room's table takes its orders from the room"));
        }
        let meant_for = self.table.require_as_seen(seen);
        let outcome = self.take_pit_order(order);
        if outcome.is_err() || !self.entry.events.is_empty() {
            meant_for.and(outcome)?;
        } else if id.is_some() && self.table.status != Status::Closed {
            self.emit(PitEvent::Unchanged);
        }
        self.entry.command = id;
        Ok(())
    }

    fn take_pit_order(&mut self, order: PitOrder) -> Result<(), Error> {
        match (order, self.table.status) {
            (PitOrder::Close, Status::Closing | Status::Closed)
            | (PitOrder::Pause, Status::Paused)
            | (PitOrder::Resume, Status::Open) => {}
            (PitOrder::Close, _) => self.emit(PitEvent::Closing),
            (PitOrder::Pause, Status::Open) => self.emit(PitEvent::Paused),
            (PitOrder::Resume, Status::Paused) => self.emit(PitEvent::Resumed),
            (PitOrder::Pause | PitOrder::Resume, _) | (_, Status::Closed) => self.require_open()?,
            (PitOrder::Change(settings), _) => self.change(&settings)?,
            (PitOrder::Shuffle { reason }, _) => {
                self.emit(PitEvent::ShuffleOrdered { reason: REASON.check(&reason)? })
            }
            (PitOrder::Void { reason }, _) => {
                self.emit(PitEvent::VoidOrdered { reason: REASON.check(&reason)? });
                self.play(Command::Void)?;
            }
            (PitOrder::Remove { player, reason }, _) => {
                let (reason, seats) = (REASON.check(&reason)?, self.table.seats_of(player));
                if seats.is_empty() {
                    return Err(Error::not_found(format_args!(
                        "player {player} has no seat at this table"
                    )));
                }
                seats
                    .into_iter()
                    .for_each(|seat| self.dismiss(seat, Departure::Removed, Some(reason.clone())));
            }
        }
        Ok(())
    }

    fn change(&mut self, settings: &Settings) -> Result<(), Error> {
        let table = &self.table;
        let (name, timing) = (settings.name_or(&table.name)?, settings.timing_over(table.timing)?);
        let coming = table.coming_rules();
        let rules = Some(settings.rules_over(coming)?).filter(|rules| rules != coming);
        if name != table.name || timing != table.timing {
            self.emit(PitEvent::Adjusted { name, timing });
        }
        if let Some(rules) = rules {
            self.emit(PitEvent::RulesOrdered { rules });
        }
        Ok(())
    }
}
