//! What someone who watched every card would know.

use cutcard_core::{Rules, Seat, Table};
use cutcard_exact::{Analyser, AnalysisError, Composition};
use cutcard_house::PlayerId;
use cutcard_house::record::{PitEvent, SeenCards, TableEvent};
use cutcard_house::table::Sight;
use cutcard_strategy::{Count, Counter, Counting};
use serde::Serialize;
use utoipa::ToSchema;

#[derive(Clone)]
pub(crate) struct Position {
    pub(super) table: Table,
    players: [Option<PlayerId>; Seat::COUNT],
    seen: SeenCards,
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
            seen: SeenCards::default(),
        }
    }
}

impl From<Sight> for Position {
    fn from(Sight { game, players, seen, .. }: Sight) -> Position {
        Position { table: game, players, seen }
    }
}

impl Position {
    /// Takes in the next of the events that start at a table's opening or a checkpoint.
    pub(super) fn watch(&mut self, event: &TableEvent) {
        match event {
            TableEvent::Pit(PitEvent::Opened { rules, .. }) => {
                self.table = Table::new(rules.clone())
            }
            TableEvent::Pit(PitEvent::Checkpoint(checkpoint)) => {
                self.table = checkpoint.game();
                self.seen = checkpoint.shoe().map(|shoe| shoe.seen.clone()).unwrap_or_default();
                checkpoint
                    .seats
                    .iter()
                    .for_each(|held| self.players[held.seat.index()] = Some(held.occupant.player));
            }
            TableEvent::Pit(PitEvent::SeatTaken { seat, occupant }) => {
                self.players[seat.index()] = Some(occupant.player)
            }
            TableEvent::Pit(PitEvent::ShoeRetired { .. }) => self.seen = SeenCards::default(),
            TableEvent::Pit(_) => {}
            TableEvent::Game(event) => {
                self.seen.watch(event);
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
        Ok(Analyser::new(rules)
            .with_shoe(Composition::decks(rules.decks).without(self.seen.cards())?))
    }

    pub(crate) fn counts(&self, count: Count) -> Counts {
        let system = count.name();
        let mut counter = Counter::new(Counting::new(count), self.table.rules().decks);
        self.seen.cards().iter().for_each(|&card| counter.see(card));
        let (running_count, unseen) = (counter.running_count(), counter.unseen());
        Counts {
            system,
            running_count,
            true_count: running_count * 52.0 / f64::from(unseen.max(1)),
            unseen,
        }
    }
}
