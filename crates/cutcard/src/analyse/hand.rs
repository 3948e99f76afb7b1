//! `cutcard ev`: the value of each move of a hand.

use clap::Args;
use cutcard_core::{Card, Hand};
use cutcard_exact::HandValues;
use cutcard_lab::{Ask, Conditions, HandQuestion, Monitor};

use super::figures::percent;
use super::flags::SharedFlags;
use crate::failure::Failure;
use crate::output;

const EXAMPLES: &str = r#"Examples:
  cutcard ev "T 6" --up T
  cutcard ev "8 3" --up 6 --hands 2 --rule das=false"#;

/// Work out the exact value of each move of a hand
///
/// Values are in antes, with the best play afterwards. Where the dealer peeks, they are the values
/// once no natural was found.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct ValueHand {
    /// The player's cards; suits may be left out
    #[arg(required = true)]
    cards: Vec<String>,
    /// The dealer's upcard
    #[arg(long, value_name = "CARD", value_parser = parse_upcard)]
    up: Card,
    /// The seat has split to this many hands, and the first card is the pair's
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=4))]
    hands: u8,
    #[command(flatten)]
    flags: SharedFlags,
}

impl ValueHand {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let game = self.flags.game()?;
        let Conditions { rules, shoe } = game.conditions();
        let (cards, upcard) = (self.cards.join(" "), self.up.to_string());
        let hand = described(&Card::parse_many(&cards).map_err(Failure::input)?);
        let question = HandQuestion { rules, cards, upcard, shoe, hands: Some(self.hands) };
        let values = question.ask(&Monitor::default())?;
        if self.flags.json {
            return output::json(&values);
        }
        let up = self.up.rank;
        output::line(format_args!("{game}\n\n{hand} against {up}: {}\n", values.best))?;
        print(&values)
    }
}

fn parse_upcard(text: &str) -> Result<Card, String> {
    match Card::parse_many(text).map_err(|error| error.to_string())?[..] {
        [card] => Ok(card),
        _ => Err("the dealer shows one card, such as T or 6".to_owned()),
    }
}

fn described(cards: &[Card]) -> String {
    let hand: Hand = cards.iter().copied().collect();
    let ranks: Vec<String> = cards.iter().map(|card| card.rank.to_string()).collect();
    let kind = if hand.is_soft() { "soft" } else { "hard" };
    format!("{} ({kind} {})", ranks.join(" "), hand.total())
}

fn print(values: &HandValues) -> Result<(), Failure> {
    if let Some(declining) = values.declining_early_surrender {
        let mut offer = [("surrender", -0.5), ("play on", declining)];
        offer.sort_by(|first, second| second.1.total_cmp(&first.1));
        let mut table = output::table(["Before the peek", "Value"]);
        table.add_rows(offer.map(|(play, ev)| [play.to_owned(), format!("{ev:+.6}")]));
        output::line(format_args!("{}\n", table.trim_fmt()))?;
    }
    let title = values.declining_early_surrender.map_or("Move", |_| "After the peek");
    let mut ranked = values.ev.clone();
    ranked.sort_by(|first, second| second.1.total_cmp(&first.1));
    let mut moves = output::table([title, "Value"]);
    moves.add_rows(ranked.iter().map(|(play, ev)| [play.to_string(), format!("{ev:+.6}")]));
    output::line(format_args!("{}\n", moves.trim_fmt()))?;

    let dealer = values.dealer;
    let mut ends = output::table(["Dealer", "Chance"]);
    ends.add_rows(
        (17..).zip(dealer.totals).map(|(total, chance)| [total.to_string(), percent(chance)]),
    );
    if dealer.natural > 0.0 {
        ends.add_row(["natural".to_owned(), percent(dealer.natural)]);
    }
    output::line(ends.add_row(["bust".to_owned(), percent(dealer.bust)]).trim_fmt())?;

    if let Some(ev) = values.insurance {
        let advice = if ev > 0.0 { "Take" } else { "Decline" };
        output::line(format_args!(
            "\n{advice} insurance: it is worth {ev:+.6} for each unit staked."
        ))?;
    }
    Ok(())
}
