//! A room: a tournament among friends, over as many tables as it takes.
//!
//! A [`Room`] is a fold over its events in the house's chain. Its tables run like any others, on
//! any nodes. Each asks [`Room::orders_for`] what to do next, so nothing is lost between them.

mod orders;
mod plan;
mod seating;
mod standings;
mod tables;
#[cfg(test)]
mod tests;

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::clock::Millis;
use crate::ids::{PlayerId, RoomCode, TableId};
use crate::record::{Entrant, RoomEvent, RoomOpening, RoomPlan};
pub use orders::HostOrder;
pub use plan::RoomSettings;
pub use standings::{RoomState, RoomTable, RoomView, Standing};
pub use tables::{ReplayedTable, TableState};

/// The most players and bots in a room.
pub const MOST_ENTRANTS: usize = 70;
/// A room that has not finished in this time is ended.
pub const LIFE: Duration = Duration::from_secs(24 * 60 * 60);

/// A room as its events so far leave it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Room {
    code: RoomCode,
    plan: RoomPlan,
    opened: Millis,
    /// When anything last happened in it, away from its tables.
    changed: Millis,
    /// In the order of joining.
    entrants: Vec<Entrant>,
    /// Those who have left since the start, and so are not made the host.
    gone: Vec<PlayerId>,
    removed: Vec<PlayerId>,
    /// There are none before the start.
    tables: Vec<TableId>,
    paused: bool,
    ended: bool,
}

impl Room {
    /// A room after its first event.
    pub fn new(code: RoomCode, opening: &RoomOpening, at: Millis) -> Room {
        Room {
            code,
            plan: opening.plan.clone(),
            opened: at,
            changed: at,
            entrants: opening.entrants.clone(),
            gone: Vec::new(),
            removed: Vec::new(),
            tables: Vec::new(),
            paused: false,
            ended: false,
        }
    }

    /// Takes in the room's next event.
    pub fn apply(&mut self, event: &RoomEvent, at: Millis) {
        self.changed = at;
        match event {
            RoomEvent::Opened(_) => {}
            RoomEvent::Joined(entrant) => self.entrants.push(entrant.clone()),
            RoomEvent::Left { player } if self.has_started() => self.gone.push(*player),
            RoomEvent::Left { player } => self.entrants.retain(|it| it.player != *player),
            RoomEvent::Removed { player } => {
                self.removed.push(*player);
                // After the start the list says who was seated where.
                if !self.has_started() {
                    self.entrants.retain(|it| it.player != *player);
                }
            }
            RoomEvent::Started { tables } => self.tables.clone_from(tables),
            RoomEvent::Paused => self.paused = true,
            RoomEvent::Resumed => self.paused = false,
            RoomEvent::Ended => self.ended = true,
        }
    }

    /// Whoever has been in the room longest; none once every person has left.
    fn host(&self) -> Option<PlayerId> {
        let mut people = self.players().filter(|it| !it.is_bot()).map(|person| person.player);
        people.find(|person| !self.gone.contains(person))
    }

    /// The room's code.
    pub fn code(&self) -> RoomCode {
        self.code
    }

    /// Its tables, in order.
    pub fn tables(&self) -> &[TableId] {
        &self.tables
    }

    /// Whether it has neither started nor been given up, whatever its age.
    pub fn is_waiting(&self) -> bool {
        !self.has_started() && !self.ended && self.host().is_some()
    }

    fn has_started(&self) -> bool {
        !self.tables.is_empty()
    }

    /// Whether no more hands are to start.
    fn is_ended(&self, now: Millis) -> bool {
        self.ended || self.opened + LIFE <= now || !(self.has_started() || self.is_waiting())
    }

    /// The entrants who have not been removed.
    fn players(&self) -> impl Iterator<Item = &Entrant> {
        self.entrants.iter().filter(|it| !self.removed.contains(&it.player))
    }

    /// The player, if they are in the room.
    pub fn entrant(&self, player: PlayerId) -> Option<&Entrant> {
        self.players().find(|it| it.player == player)
    }
}
