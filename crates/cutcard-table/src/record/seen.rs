//! The cards that a watcher of the table has seen.

use cutcard_core::{Card, Event};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// The cards that have been face up since the shuffle, and are not back in the shoe.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct SeenCards {
    cards: Vec<Card>,
    /// How many of them are from rounds before the latest.
    discards: usize,
}

impl SeenCards {
    /// Takes in the shoe's next event.
    pub fn watch(&mut self, event: &Event) {
        match event {
            Event::RoundStarted { .. } => self.discards = self.cards.len(),
            Event::DiscardsShuffled { .. } => {
                self.cards.drain(..std::mem::take(&mut self.discards).min(self.cards.len()));
            }
            _ => self.cards.extend(event.card_shown()),
        }
    }

    /// The cards, in the order that they were shown.
    pub fn cards(&self) -> &[Card] {
        &self.cards
    }
}
