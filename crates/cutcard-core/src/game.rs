//! A table and its shoe together.

use serde::{Deserialize, Serialize};

use crate::card::Card;
use crate::command::Command;
use crate::dealer::Dealer;
use crate::event::Event;
use crate::plain::in_plain_words;
use crate::refusal::Refusal;
use crate::rules::Rules;
use crate::shoe::{SavedShoe, Shoe, ShuffleKey};
use crate::table::Table;

/// A [`Table`] with a [`Dealer`] who shuffles whenever a round ends with the shoe spent.
#[derive(Debug, Clone)]
pub struct Game {
    table: Table,
    dealer: Dealer<Shoe>,
    events: Vec<Event>,
}

impl Game {
    /// An empty table whose every shuffle follows from `key`.
    pub fn new(rules: Rules, key: ShuffleKey) -> Game {
        let dealer = Dealer::new(Shoe::new(&rules, key));
        Game { table: Table::new(rules), dealer, events: Vec::new() }
    }

    /// All that the players can see.
    pub fn table(&self) -> &Table {
        &self.table
    }

    /// The shoe, for its depth.
    pub fn shoe(&self) -> &Shoe {
        self.dealer.source()
    }

    /// Carries out a command and returns what happened, or refuses it and changes nothing.
    pub fn execute(&mut self, command: Command) -> Result<&[Event], Refusal> {
        self.events.clear();
        let changes_rules = matches!(command, Command::ChangeRules(_));
        self.table.execute(command, &mut self.dealer, &mut self.events)?;
        let shoe = self.dealer.source_mut();
        if changes_rules {
            *shoe = shoe.successor(self.table.rules());
        } else if !self.table.phase().in_round()
            && (shoe.needs_shuffle() || self.events.contains(&Event::RoundVoided))
        {
            shoe.shuffle();
        }
        Ok(&self.events)
    }

    /// The whole game as JSON, in mid-round too. It tells every card to come, so keep it from players.
    pub fn save(&self) -> String {
        let Dealer { ref source, hole, in_play } = self.dealer;
        let (table, shoe) = (self.table.clone(), SavedShoe::of(source));
        serde_json::json!(Saved { cutcard_game: VERSION, table, shoe, hole, in_play }).to_string()
    }

    /// A [saved](Game::save) game, which goes on just as the original would have.
    pub fn restore(text: &str) -> Result<Game, NotAGame> {
        let Saved { cutcard_game, table, shoe, hole, in_play } =
            serde_json::from_str(text).map_err(|error| NotAGame(in_plain_words(error)))?;
        if cutcard_game != VERSION {
            return Err(NotAGame(format!(
                "it has version {cutcard_game}, and this cutcard reads {VERSION}"
            )));
        }
        let rules = table.rules();
        let fits = in_play <= rules.cards()
            && table.spots().all(|(_, spot)| spot.hands().len() <= rules.max_hands.into());
        let source = shoe.restored(rules).filter(|_| fits);
        let source = source.ok_or_else(|| NotAGame("its cards do not fit its rules".into()))?;
        Ok(Game { table, dealer: Dealer { source, hole, in_play }, events: Vec::new() })
    }
}

/// The version of the saved form.
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Saved {
    cutcard_game: u32,
    table: Table,
    shoe: SavedShoe,
    hole: Option<Card>,
    in_play: usize,
}

/// Text that [`Game::save`] did not write.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("this is not a saved game: {0}")]
pub struct NotAGame(String);
