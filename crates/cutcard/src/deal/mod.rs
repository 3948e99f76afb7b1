//! `cutcard deal`: stacked rounds on the real engine.

mod script;

use std::path::PathBuf;

use clap::Args;
use cutcard_core::{Event, Money, Rules, Seat, Spot, Table};
use serde::Serialize;

use crate::failure::Failure;
use crate::rules::RulesFlags;
use crate::{input, output};
use script::{Refused, Script};

const EXAMPLE: &str = r#"Example:
  echo '{"cards":"8S 6H 8D TC 3S 9H TD 7C","seats":[{"bet":10,"actions":["split","double","stand"]}]}' | cutcard deal -"#;

/// Play rounds with chosen cards and moves, and explain how each is settled
#[derive(Args)]
#[command(after_help = EXAMPLE)]
pub(crate) struct Deal {
    /// One round on each line, as JSON; `-` is standard input
    file: PathBuf,
    /// Answer each round with a line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RulesFlags,
}

impl Deal {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let mut lines = input::lines(&self.file)?.peekable();
        if lines.peek().is_none() {
            return Err(Failure::input_at(input::name(&self.file), "it holds no rounds"));
        }
        for line in lines {
            let (number, text) = line?;
            let place = format!("{}, line {number}", input::name(&self.file));
            if text.starts_with('[') {
                return Err(Failure::input_at(place, "write one round on each line, not a list"));
            }
            let script: Script =
                serde_json::from_str(&text).map_err(|error| input::json_fault(&place, &error))?;
            if !(1..=Seat::COUNT).contains(&script.seats.len()) {
                return Err(Failure::input_at(
                    place,
                    format_args!("a round has 1 to 7 seats, not {}", script.seats.len()),
                ));
            }
            let rules =
                self.rules.load_with(&script.rules).map_err(|failure| failure.at(&place))?;
            if let Some(field) = script.unknown_field(&rules) {
                let cause =
                    format!("{field} is not a field of a seat, nor a side bet of the rules");
                return Err(Failure::input_at(place, cause));
            }
            let mut events = Vec::new();
            match (script.play(rules.clone(), &mut events), self.json) {
                (Ok(table), true) => output::json(&Answer::from(&table))?,
                (Err(refused), true) => output::json(&refused)?,
                (ending, false) => {
                    output::line(format_args!("Line {number}: {rules}"))?;
                    narrate(&events, &rules, ending)?;
                }
            }
        }
        Ok(())
    }
}

#[derive(Serialize)]
struct Answer {
    seats: Vec<SeatAnswer>,
    dealer: String,
}

#[derive(Serialize)]
struct SeatAnswer {
    net: Money,
    hands: Vec<String>,
}

impl From<&Table> for Answer {
    fn from(table: &Table) -> Answer {
        let seat = |(_, spot): (_, &Spot)| SeatAnswer {
            net: spot.net(),
            hands: spot.hands().iter().map(|hand| hand.cards.to_string()).collect(),
        };
        Answer { seats: table.spots().map(seat).collect(), dealer: table.dealer_hand().to_string() }
    }
}

fn narrate(events: &[Event], rules: &Rules, ending: Result<Table, Refused>) -> Result<(), Failure> {
    let is_news = |event: &&Event| {
        !matches!(event, Event::PhaseChanged { .. } | Event::RoundStarted { .. })
            && !matches!(event, Event::Prompted { question: cutcard_core::Question::Play, .. })
    };
    for event in events.iter().filter(is_news) {
        output::line(format_args!("  {}", event.told(rules)))?;
    }
    let table = match ending {
        Ok(table) => table,
        Err(refused) => return output::line(format_args!("Refused: {}.\n", refused.message)),
    };
    let described = |hand: &cutcard_core::Hand| format!("{hand} ({})", hand.total());
    output::line(format_args!("Dealer: {}", described(table.dealer_hand())))?;
    for (seat, spot) in table.spots() {
        let hands: Vec<String> = spot.hands().iter().map(|hand| described(&hand.cards)).collect();
        output::line(format_args!("Seat {seat}: {}, net {:+}", hands.join(", "), spot.net()))?;
    }
    output::line("")
}
