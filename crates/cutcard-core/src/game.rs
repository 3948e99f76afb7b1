//! A table and its shoe together.

use crate::command::Command;
use crate::dealer::Dealer;
use crate::event::Event;
use crate::refusal::Refusal;
use crate::rules::Rules;
use crate::shoe::{Shoe, ShuffleKey};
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
}
