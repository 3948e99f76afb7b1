//! The queue for a seat. When one comes free, it is held for a while for whoever is first.

use std::time::Duration;

use super::HouseTable;
use super::step::Step;
use crate::clock::Millis;
use crate::error::Error;
use crate::ids::PlayerId;
use crate::record::{Occupant, PitEvent};

const LONGEST_QUEUE: usize = 50;
/// How long a seat is held.
const HOLD: Duration = Duration::from_secs(30);

impl HouseTable {
    /// Whether a newcomer could have a seat that is not held for someone in the queue.
    fn has_unheld_seat(&self) -> bool {
        let seating = self.seating();
        let open = seating.free().len() + seating.bots().len() + self.spare_seats().len();
        open > self.queue.called().count()
    }

    /// When the next held seat is given up, and whose it is.
    pub(super) fn next_lapse(&self) -> Option<(Millis, PlayerId)> {
        self.queue.called().map(|(player, at)| (at.max(self.clocks.restarted) + HOLD, player)).min()
    }

    /// Refuses a seat to someone who would pass the queue.
    pub(super) fn require_turn_to_sit(&self, player: PlayerId) -> Result<(), Error> {
        let is_called = self.queue.called().any(|(called, _)| called == player);
        if self.queue.0.is_empty() || is_called || self.has_unheld_seat() {
            return Ok(());
        }
        Err(Error::conflict("table_full", "this table is full, and others are in its queue"))
    }
}

impl Step {
    /// One who is in the queue already keeps their place.
    pub(super) fn join_queue(&mut self, who: Occupant) -> Result<(), Error> {
        let Occupant { player, name, .. } = who;
        self.require_welcome(player)?;
        if self.table.has_seated(player) {
            return Err(Error::conflict("illegal_action", "you have a seat at this table"));
        }
        if self.table.queue.find(player).is_some() {
            return Ok(());
        }
        if self.table.queue.0.len() >= LONGEST_QUEUE {
            let message = format_args!("a table's queue holds {LONGEST_QUEUE} at most");
            return Err(Error::conflict("queue_full", message));
        }
        self.emit(PitEvent::Queued { player, name });
        Ok(())
    }

    pub(super) fn leave_queue(&mut self, player: PlayerId) {
        if self.table.queue.find(player).is_some() {
            self.emit(PitEvent::Unqueued { player });
        }
    }

    pub(super) fn call_the_queue(&mut self) {
        while let Some(next) = self.table.queue.0.iter().find(|it| it.called_at.is_none())
            && self.table.has_unheld_seat()
        {
            self.emit(PitEvent::Called { player: next.player });
        }
    }
}
