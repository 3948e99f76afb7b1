//! `cutcard side-bets`: the odds of the side bets and of insurance.

use clap::Args;
use cutcard_core::{Card, Rank, Suit};
use cutcard_exact::{Insurance, SideBetOdds, SideBetStudy};
use cutcard_lab::{Ask, Monitor, SideBetsAnswer, SideBetsQuestion};
use serde_json::json;

use super::figures::{self, percent, signed_percent};
use super::flags::SharedFlags;
use crate::failure::Failure;
use crate::output;

/// Price each side bet and insurance: the edge, each line's return, and how to count it
#[derive(Args)]
#[command(after_help = "Examples:
  cutcard side-bets --rule decks=8 --rule perfect_pairs=[30,10,5]
  cutcard side-bets --rule lucky_ladies=[1000,125,19,9,4] --seen '2S 5H 6D 6C 3H'")]
pub(crate) struct ShowSideBets {
    /// Cards that have left the shoe, each with its suit
    #[arg(long, value_name = "CARDS", default_value = "", hide_default_value = true)]
    seen: String,
    #[command(flatten)]
    flags: SharedFlags,
}

impl ShowSideBets {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let game = self.flags.game()?;
        let question = SideBetsQuestion { game: game.conditions(), seen: self.seen };
        let SideBetsAnswer { side_bets, insurance } = question.ask(&Monitor::default())?;
        if self.flags.json {
            let mut answer = json!(side_bets);
            answer["insurance"] = json!(insurance);
            return output::json(&answer);
        }
        let studies = side_bets.values().flatten();
        let sections = studies.flat_map(|bet| [pay_table(&bet.odds), counting(bet)]);
        let insurance = insurance.map_or("Insurance is never offered.".to_owned(), described);
        output::line(&game)?;
        sections
            .chain([insurance])
            .try_for_each(|section| output::line(format_args!("\n{section}")))
    }
}

fn pay_table(bet: &SideBetOdds) -> String {
    let mut table = output::table(["Line", "Pays", "Chance", "Return"]);
    table.add_rows(bet.lines.iter().map(|line| {
        [
            line.name.clone(),
            line.odds.to_string(),
            percent(line.chance),
            signed_percent(line.returns),
        ]
    }));
    let lost = 1.0 - bet.hit_rate;
    table.add_row(["no line".into(), String::new(), percent(lost), signed_percent(-lost)]);
    let (SideBetOdds { title, sd, .. }, edge, hit_rate) =
        (bet, figures::edge(bet.ev), percent(bet.hit_rate));
    format!(
        "{title}: {edge}, hit rate {hit_rate}, standard deviation {sd:.3}\n{}",
        table.trim_fmt()
    )
}

fn counting(bet: &SideBetStudy) -> String {
    if bet.removal.values().all(|&effect| effect == 0.0) {
        return "Taking any one card out changes nothing, so no count of single cards helps."
            .into();
    }
    let ranks =
        Rank::ALL.into_iter().filter(|&rank| bet.removal.keys().any(|card| card.rank == rank));
    let mut table = output::table(
        ["Removal, %".to_owned()].into_iter().chain(ranks.clone().map(|rank| rank.to_string())),
    );
    let effects = Suit::ALL.map(|suit| {
        let effect =
            |rank| bet.removal.get(&Card::new(rank, suit)).map(|it| format!("{:+.3}", it * 100.0));
        Vec::from_iter(ranks.clone().map(|rank| effect(rank).unwrap_or_default()))
    });
    let is_by_suit = effects.iter().any(|row| *row != effects[0]);
    for (suit, row) in Suit::ALL.iter().zip(effects).take(if is_by_suit { 4 } else { 1 }) {
        let label = if is_by_suit { format!("{suit:?}").to_lowercase() } else { "any suit".into() };
        table.add_row([label].into_iter().chain(row));
    }
    let counts = bet.counts.iter().map(|count| {
        let tags = count.tags.map(|tag| tag.to_string()).join(",");
        let (correlation, level) = (count.correlation, count.break_even);
        format!("\nBest tags, A to T: {tags:27} correlation {correlation:.3}, breaks even near a true count of {level:+.1}")
    });
    table.trim_fmt() + &String::from_iter(counts)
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
