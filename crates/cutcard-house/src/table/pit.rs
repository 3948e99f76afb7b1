//! The pit boss's orders.

use cutcard_core::Command;

use super::step::Step;
use super::{HouseTable, PitOrder, Settings, Status};
use crate::error::Error;
use crate::ids::PlayerId;
use crate::record::{Departure, PitEvent};
use crate::text::REASON;

impl HouseTable {
    pub(super) fn require_unbarred(&self, player: PlayerId) -> Result<(), Error> {
        if self.bars.keep_out(player, self.clocks.now) {
            return Err(Error::forbidden("you were removed from this table, for an hour"));
        }
        Ok(())
    }
}

impl Step {
    /// An order that asks for what already holds succeeds, and records nothing.
    pub(super) fn take_pit_order(&mut self, order: PitOrder) -> Result<(), Error> {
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
        let coming = table.next_rules.as_ref().unwrap_or(table.game.rules());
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
