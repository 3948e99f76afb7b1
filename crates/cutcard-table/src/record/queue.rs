//! Who is waiting for a seat at a full table.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::PitEvent;
use crate::clock::Millis;
use crate::ids::PlayerId;

/// Someone in a table's queue.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Waiter {
    /// The player's number.
    pub player: PlayerId,
    /// The player's name.
    pub name: String,
    /// Since when a seat has been held for them, if one is.
    pub called_at: Option<Millis>,
}

/// A table's queue, from its front.
#[derive(Debug, Clone, Default)]
pub(crate) struct Queue(pub(crate) Vec<Waiter>);

impl Queue {
    /// Takes in the table's next event.
    pub(crate) fn watch(&mut self, event: &PitEvent, at: Millis) {
        match event {
            PitEvent::Queued { player, name } => {
                self.0.push(Waiter { player: *player, name: name.clone(), called_at: None })
            }
            PitEvent::Called { player } => {
                let theirs = self.0.iter_mut().filter(|waiter| waiter.player == *player);
                theirs.for_each(|waiter| waiter.called_at = Some(at));
            }
            PitEvent::Unqueued { player } => self.remove(*player),
            PitEvent::SeatTaken { occupant, .. } => self.remove(occupant.player),
            PitEvent::Checkpoint(checkpoint) => self.0.clone_from(&checkpoint.queue),
            PitEvent::ClockSetBack { millis } => {
                let calls = self.0.iter_mut().filter_map(|waiter| waiter.called_at.as_mut());
                calls.for_each(|at| *at = *at - Duration::from_millis(*millis));
            }
            PitEvent::Closed => self.0.clear(),
            _ => {}
        }
    }

    fn remove(&mut self, player: PlayerId) {
        self.0.retain(|waiter| waiter.player != player);
    }

    pub(crate) fn find(&self, player: PlayerId) -> Option<&Waiter> {
        self.0.iter().find(|waiter| waiter.player == player)
    }

    /// Those for whom a seat is held, and since when.
    pub(crate) fn called(&self) -> impl Iterator<Item = (PlayerId, Millis)> {
        self.0.iter().filter_map(|waiter| Some((waiter.player, waiter.called_at?)))
    }
}
