//! `cutcard side-bets`: the odds of the side bets and of insurance.

use clap::Args;
use cutcard_core::SideBet;
use cutcard_exact::{Insurance, SideBetOdds};
use cutcard_lab::{Ask, Monitor, SideBetsAnswer, SideBetsQuestion};
use serde_json::json;

use super::figures::{self, percent, signed_percent};
use super::flags::SharedFlags;
use crate::failure::Failure;
use crate::output;

/// Work out the edge and the hit rate of each side bet, and the worth of insurance
///
/// A --shoe has no suits, so with one only insurance is valued.
#[derive(Args)]
#[command(
    after_help = "Example:\n  cutcard side-bets --rule decks=8 --rule perfect_pairs=[30,10,5]"
)]
pub(crate) struct ShowSideBets {
    #[command(flatten)]
    flags: SharedFlags,
}

impl ShowSideBets {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let game = self.flags.game()?;
        let question = SideBetsQuestion { game: game.conditions() };
        let SideBetsAnswer { side_bets: bets, insurance } = question.ask(&Monitor::default())?;
        let bets = bets.unwrap_or_else(|| SideBet::keyed(|_| None));
        if self.flags.json {
            let mut answer = json!(bets);
            answer["insurance"] = json!(insurance);
            return output::json(&answer);
        }
        let pay_tables =
            bets.iter().filter_map(|(bet, odds)| Some(pay_table(&bet.title, odds.as_ref()?)));
        let insurance = insurance.map_or("Insurance is never offered.".to_owned(), described);
        output::line(&game)?;
        pay_tables
            .chain([insurance])
            .try_for_each(|section| output::line(format_args!("\n{section}")))
    }
}

fn pay_table(title: &str, bet: &SideBetOdds) -> String {
    let mut table = output::table(["Line", "Pays", "Chance"]);
    table.add_rows(
        bet.lines
            .iter()
            .map(|line| [line.name.clone(), line.odds.to_string(), percent(line.chance)]),
    );
    let (edge, hit_rate) = (figures::edge(bet.ev), percent(bet.hit_rate));
    format!("{title}: {edge}, hit rate {hit_rate}\n{}", table.trim_fmt())
}

fn described(insurance: Insurance) -> String {
    let mut table = output::table(["Insuring", "Adds to a round"]);
    table.add_row(["always".to_owned(), signed_percent(insurance.always)]);
    table.add_row([
        "when the hand makes it pay".to_owned(),
        signed_percent(insurance.when_favourable),
    ]);
    let (edge, hit_rate) = (figures::edge(insurance.ev), percent(insurance.hit_rate));
    format!("Insurance: {edge}, hit rate {hit_rate}\n{}", table.trim_fmt())
}
