//! What someone who watched every card would know.

use cutcard_core::{Card, Event, Rules, Seat, Table};
use cutcard_exact::{Analyser, AnalysisError, Composition};
use cutcard_house::PlayerId;
use cutcard_house::record::{PitEvent, TableEvent};
use cutcard_strategy::{Count, Counter, Counting};
use serde::Serialize;
use utoipa::ToSchema;

#[derive(Clone)]
pub(crate) struct Position {
    pub(super) table: Table,
    players: [Option<PlayerId>; Seat::COUNT],
    /// The cards that have been face up since the shuffle.
    seen: Vec<Card>,
    /// How many of those are from earlier rounds.
    discards: usize,
}

/// A count of the cards seen since the shuffle.
#[derive(Serialize, ToSchema)]
pub(crate) struct Counts {
    /// The counting system's name.
    system: &'static str,
    running_count: f64,
    /// The running count over the unseen cards in decks, not rounded.
    true_count: f64,
    /// The cards that have not been face up: the burn and a hidden hole card too.
    unseen: u32,
}

impl Default for Position {
    fn default() -> Position {
        Position {
            table: Table::new(Rules::default()),
            players: Default::default(),
            seen: Vec::new(),
            discards: 0,
        }
    }
}

impl Position {
    /// The position after events that start at a table's opening or a checkpoint.
    pub(crate) fn after(events: &[TableEvent]) -> Position {
        let mut position = Position::default();
        events.iter().for_each(|event| position.watch(event));
        position
    }

    pub(super) fn watch(&mut self, event: &TableEvent) {
        match event {
            TableEvent::Pit(PitEvent::Opened { rules, .. }) => {
                self.table = Table::new(rules.clone())
            }
            TableEvent::Pit(PitEvent::Checkpoint(checkpoint)) => {
                self.table = checkpoint.game();
                checkpoint
                    .seats
                    .iter()
                    .for_each(|held| self.players[held.seat.index()] = Some(held.occupant.player));
            }
            TableEvent::Pit(PitEvent::SeatTaken { seat, occupant }) => {
                self.players[seat.index()] = Some(occupant.player)
            }
            TableEvent::Pit(PitEvent::ShoeRetired { .. }) => self.seen.clear(),
            TableEvent::Pit(_) => {}
            TableEvent::Game(event) => {
                match event {
                    Event::RoundStarted { .. } => self.discards = self.seen.len(),
                    Event::DiscardsShuffled { .. } => {
                        drop(self.seen.drain(..std::mem::take(&mut self.discards)))
                    }
                    _ => self.seen.extend(event.card_shown()),
                }
                self.table.apply(event);
            }
        }
    }

    pub(super) fn is_held_by(&self, seat: Seat, player: PlayerId) -> bool {
        self.players[seat.index()] == Some(player)
    }

    /// An analyser of the cards that have not been seen.
    pub(super) fn analyser(&self) -> Result<Analyser, AnalysisError> {
        let rules = self.table.rules();
        Ok(Analyser::new(rules).with_shoe(Composition::decks(rules.decks).without(&self.seen)?))
    }

    pub(crate) fn counts(&self, count: Count) -> Counts {
        let system = count.name();
        let mut counter = Counter::new(Counting::new(count), self.table.rules().decks);
        self.seen.iter().for_each(|&card| counter.see(card));
        let (running_count, unseen) = (counter.running_count(), counter.unseen());
        Counts {
            system,
            running_count,
            true_count: running_count * 52.0 / f64::from(unseen.max(1)),
            unseen,
        }
    }
}
