//! A strategy of one's own, beside basic strategy at the same table.
//!
//! It keeps the ace/five count, about the simplest there is: add one for a five, take one off for an
//! ace, and double the bet for as long as the count is 2 or more.
//!
//! Run it with `cargo run --release -p cutcard-sim --example custom_strategy`.

use std::error::Error;
use std::io::{self, Write};

use cutcard_core::{Action, Event, Money, Question, Rank, Rules, Seat, Table, Wager};
use cutcard_exact::Analyser;
use cutcard_sim::{Circumstances, Entrant, Monitor, RunOptions, Setup};
use cutcard_strategy::{Chart, Player, Situation, Strategy};

struct AceFive {
    chart: Chart,
    count: i32,
    last_bet: Money,
}

impl Strategy for AceFive {
    fn shuffled(&mut self, _: &Rules) {
        self.count = 0;
    }

    fn observe(&mut self, event: &Event) {
        match event.card_shown().map(|card| card.rank) {
            Some(Rank::Five) => self.count += 1,
            Some(Rank::Ace) => self.count -= 1,
            _ => {}
        }
    }

    fn bet(&mut self, table: &Table, _: Seat) -> Option<Wager> {
        let least = table.rules().min_bet;
        self.last_bet = if self.count >= 2 { (self.last_bet * 2).min(least * 16) } else { least };
        Some(Wager::ante(self.last_bet))
    }

    fn act(&mut self, table: &Table, seat: Seat, question: Question) -> Action {
        match Situation::at(table, seat) {
            Some(hand) if question == Question::Play => {
                self.chart.decide(hand, table.rules()).into()
            }
            _ => question.default_action(),
        }
    }

    fn count(&self) -> i32 {
        self.count
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let rules = Rules::default();
    let chart = Analyser::new(&rules).basic_strategy()?;
    let basic = Entrant::from(Player::flat(chart.clone()));
    let ace_five = Entrant::custom("ace/five", move |rules| AceFive {
        chart: chart.clone(),
        count: 0,
        last_bet: rules.min_bet,
    });

    let setup = Setup::new(rules, [basic, ace_five])?;
    let run = setup.run(&RunOptions::new(5_000_000, 1), &Monitor::default())?;
    for player in run.report(&Circumstances::default())?.players {
        writeln!(
            io::stdout(),
            "{:9} {:+.4} ± {:.4} units a round",
            player.name,
            player.ev,
            player.se
        )?;
    }
    Ok(())
}
