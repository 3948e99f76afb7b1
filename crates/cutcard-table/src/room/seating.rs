//! Spreading a room's players over its tables.

use std::sync::Arc;

use cutcard_core::Seat;

use super::Room;
use crate::clock::Millis;
use crate::error::Error;
use crate::fairness::Entropy;
use crate::ids::TableId;
use crate::record::{Entrant, Occupant, RoomPlan};
use crate::table::{HouseTable, Step};
use crate::text::NAME;

impl Room {
    pub(super) fn table_count(&self) -> usize {
        self.entrants.len().div_ceil(Seat::COUNT)
    }

    /// Who sits where at the table in this place. People and then bots are dealt round the tables,
    /// and sit about the middle of each.
    pub(super) fn seats_at(&self, place: usize) -> Vec<(Seat, &Entrant)> {
        let mut entrants = Vec::from_iter(&self.entrants);
        entrants.sort_by_key(|it| it.is_bot());
        let here = Vec::from_iter(entrants.into_iter().skip(place).step_by(self.table_count()));
        Seat::ALL.into_iter().skip((Seat::COUNT - here.len()) / 2).zip(here).collect()
    }

    /// What the table in this place plays, under the name on its sign.
    pub(super) fn plan_at(&self, place: usize) -> RoomPlan {
        let name = match self.table_count() {
            1 => self.plan.name.clone(),
            _ => NAME.with_ending(&self.plan.name, &format!(", table {}", place + 1)),
        };
        RoomPlan { name, ..self.plan.clone() }
    }

    /// The first step of the table in this place.
    pub fn open_table(
        &self,
        place: usize,
        id: TableId,
        now: Millis,
        entropy: Entropy,
    ) -> Result<Step, Error> {
        let seat = |(seat, who): (Seat, &Entrant)| {
            let bot = who.is_bot().then(Arc::default);
            (seat, Occupant { player: who.player, name: who.name.clone(), bot })
        };
        let seats = self.seats_at(place).into_iter().map(seat).collect();
        HouseTable::open_in_room(id, self.plan_at(place), seats, now, entropy)
    }
}
