//! Players who are away: nobody waits for them, until they act again.

use cutcard_core::Seat;

use super::step::Step;
use super::{HouseTable, Sitter};
use crate::error::Error;
use crate::ids::PlayerId;
use crate::record::{Departure, PitEvent};

impl HouseTable {
    /// The people whom a deal waits for.
    pub(super) fn awaited(&self) -> impl Iterator<Item = (Seat, &Sitter)> {
        self.people().filter(|(seat, sitter)| !sitter.away && !self.is_out(*seat))
    }

    pub(super) fn is_away(&self, player: PlayerId) -> bool {
        self.people().any(|(_, sitter)| sitter.occupant.player == player && sitter.away)
    }

    /// A seat that is asked and that nobody will answer for, and why not.
    fn absent_seat_with_a_prompt(&self) -> Option<(Seat, Departure)> {
        self.game().questions().find_map(|(seat, _)| {
            let sitter = self.sitter(seat).filter(|_| self.early_move_due() != Some(seat))?;
            let why = sitter.leaving.filter(|why| why.is_absence());
            Some((seat, why.or(sitter.away.then_some(Departure::Idle))?))
        })
    }
}

impl Step {
    pub(super) fn mark_away(&mut self, player: PlayerId) {
        if !self.table.is_away(player) {
            self.emit(PitEvent::Away { player });
        }
    }

    /// Marks those who let the betting timer run out. One who has a bet down still gets to play it.
    pub(super) fn mark_the_silent_away(&mut self) {
        let table = &self.table;
        let has_spoken = table.people_with(|seat| {
            let sitter = table.sitter(seat);
            table.has_bet(seat) || sitter.is_some_and(|it| it.ready || it.secret.is_some())
        });
        let awaited = Vec::from_iter(table.awaited().map(|(_, sitter)| sitter.occupant.player));
        let silent = awaited.into_iter().filter(|player| !has_spoken.contains(player));
        silent.for_each(|player| self.mark_away(player));
    }

    pub(super) fn answer_for_the_absent(&mut self) -> Result<(), Error> {
        while let Some((seat, why)) = self.table.absent_seat_with_a_prompt() {
            self.answer_for(seat, PitEvent::AnsweredFor { seat, why })?;
        }
        Ok(())
    }
}
