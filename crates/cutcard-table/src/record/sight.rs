//! The felt, rebuilt from a table's events. Running tables, reviews, the books and the audit all
//! rebuild it here.

use cutcard_core::{Command, Dealer, Event, Refusal, Rules, Seat, Shoe, Stacked, Table};

use super::{PitEvent, SeenCards, TableEvent};
use crate::ids::PlayerId;

/// What someone who watched every card knows of a table.
#[derive(Debug, Clone)]
pub struct Sight {
    /// The felt, which holds no card that is face down.
    pub game: Table,
    /// The person in each seat. A bot is nobody.
    pub players: [Option<PlayerId>; Seat::COUNT],
    /// The cards of the shoe in play that have been shown.
    pub seen: SeenCards,
}

impl Default for Sight {
    fn default() -> Sight {
        let (players, seen) = Default::default();
        Sight { game: Table::new(Rules::default()), players, seen }
    }
}

impl Sight {
    /// Takes in an event of the game.
    pub fn apply(&mut self, event: &Event) {
        self.seen.watch(event);
        self.game.apply(event);
        if let Event::Left { seat, .. } = event {
            self.players[seat.index()] = None;
        }
    }

    /// Takes in the next of the events that start at a table's opening or a checkpoint.
    pub fn watch(&mut self, event: &TableEvent) {
        match event {
            TableEvent::Pit(PitEvent::Opened { rules, .. }) => {
                self.game = Table::new(rules.clone())
            }
            TableEvent::Pit(PitEvent::Checkpoint(checkpoint)) => {
                self.game = checkpoint.game();
                self.seen = checkpoint.shoe().map(|shoe| shoe.seen.clone()).unwrap_or_default();
                for held in &checkpoint.seats {
                    self.players[held.seat.index()] = held.occupant.person();
                }
            }
            TableEvent::Pit(PitEvent::SeatTaken { seat, occupant }) => {
                self.players[seat.index()] = occupant.person()
            }
            TableEvent::Pit(PitEvent::ShoeRetired { .. }) => self.seen = SeenCards::default(),
            TableEvent::Pit(_) => {}
            TableEvent::Game(event) => self.apply(event),
        }
    }

    /// The events that the engine gives for a command. Only the dealer moves on.
    pub(crate) fn outcome_of(
        &self,
        command: Command,
        dealer: Option<&mut Dealer<Shoe>>,
    ) -> Result<Vec<Event>, Refusal> {
        let (mut game, mut events) = (self.game.clone(), Vec::new());
        match dealer {
            Some(dealer) => game.execute(command, dealer, &mut events)?,
            // Between shoes no command draws a card.
            None => game.execute(command, &mut Dealer::new(Stacked::default()), &mut events)?,
        }
        Ok(events)
    }

    /// The seats in which a player has a bet.
    pub fn seats_of(&self, player: PlayerId) -> impl Iterator<Item = Seat> {
        let bets = self.game.spots().filter(|(_, spot)| spot.wager().is_some());
        bets.map(|(seat, _)| seat).filter(move |seat| self.players[seat.index()] == Some(player))
    }
}
