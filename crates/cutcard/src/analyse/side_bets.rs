//! `cutcard side-bets`: the odds of the side bets and of insurance.

use clap::Args;
use cutcard_core::BetKind;
use cutcard_exact::{Insurance, SideBetOdds};
use cutcard_lab::{Ask, Monitor, SideBetsAnswer, SideBetsQuestion};
use serde_json::json;

use super::figures::{self, percent, signed_percent};
use super::flags::GameFlags;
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
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    game: GameFlags,
}

impl ShowSideBets {
    pub(super) fn run(self) -> Result<(), Failure> {
        let game = self.game.load()?;
        let question = SideBetsQuestion { game: game.conditions() };
        let SideBetsAnswer { side_bets: bets, insurance } = question.ask(&Monitor::default())?;
        let (pairs, three) =
            bets.map(|bets| (bets.perfect_pairs, bets.twenty_one_three)).unwrap_or_default();
        if self.json {
            let answer = json!({ "perfect_pairs": pairs, "twenty_one_three": three, "insurance": insurance });
            return output::json(&answer);
        }
        let sections = [
            pairs.map(|bet| pay_table(BetKind::PerfectPairs, &bet)),
            three.map(|bet| pay_table(BetKind::TwentyOneThree, &bet)),
            Some(insurance.map_or("Insurance is never offered.".to_owned(), described)),
        ];
        output::line(&game)?;
        sections.iter().flatten().try_for_each(|section| output::line(format_args!("\n{section}")))
    }
}

fn pay_table(kind: BetKind, bet: &SideBetOdds) -> String {
    let mut table = output::table(["Line", "Pays", "Chance"]);
    table.add_rows(
        bet.lines
            .iter()
            .map(|line| [line.name.to_owned(), format!("{}:1", line.odds), percent(line.chance)]),
    );
    let (edge, hit_rate) = (figures::edge(bet.ev), percent(bet.hit_rate));
    format!("{kind}: {edge}, hit rate {hit_rate}\n{}", table.trim_fmt())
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
