//! `cutcard ev`: the value of each move of a hand.

use clap::Args;
use cutcard_core::{Card, Hand, Move};
use cutcard_exact::HandValues;
use cutcard_lab::{Ask, Conditions, HandQuestion, Monitor};

use super::figures::percent;
use super::flags::{SharedFlags, SplitsFlag};
use crate::failure::Failure;
use crate::output;

const EXAMPLES: &str = r#"Examples:
  cutcard ev "T 6" --up T
  cutcard ev "8 3" --up 6 --hands 2 --rule das=false
  cutcard ev "7H 8H" --up 4 --rules spanish-21
  cutcard ev "6 5 3" --up T --doubled --rules spanish-21
  cutcard ev "8 9" --up 8 --free --rules free-bet"#;

/// Work out the exact value of each move of a hand
///
/// Values are in antes, with the best play afterwards. Where the dealer peeks, they are the values
/// once no natural was found.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct ValueHand {
    /// The player's cards, in the order that they came; cards without a suit get different ones
    #[arg(required = true)]
    cards: Vec<String>,
    /// The dealer's upcard
    #[arg(long, value_name = "CARD", value_parser = parse_upcard)]
    up: String,
    /// The seat has split to this many hands, and the first card is the pair's
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=4))]
    hands: Option<u8>,
    /// The hand has doubled, once or with =N so many times, and drew its last cards that way
    #[arg(long, value_name = "N", num_args = 0..=1, require_equals = true, default_missing_value = "1")]
    #[arg(value_parser = clap::value_parser!(u8).range(0..=3))]
    doubled: Option<u8>,
    /// The hand is on the stake of a free split
    #[arg(long)]
    free: bool,
    #[command(flatten)]
    splits: SplitsFlag,
    #[command(flatten)]
    flags: SharedFlags,
}

impl ValueHand {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let game = self.flags.game()?;
        let Conditions { rules, shoe, splits } = self.splits.conditions(&game);
        let question = HandQuestion {
            rules,
            cards: self.cards.join(" "),
            upcard: self.up,
            shoe,
            hands: self.hands,
            doubles: self.doubled,
            free: Some(self.free),
            splits,
        };
        let (cards, upcard) = question.dealt()?;
        let values = question.ask(&Monitor::default())?;
        if self.flags.json {
            return output::json(&values);
        }
        // Where suits matter they are shown, so that nobody takes one bonus for another.
        let is_bonus_rank = |card: &Card| (6..=8).contains(&card.value());
        let suits_matter = game.rules.bonus_21 && cards.iter().all(is_bonus_rank);
        let named = |card: &Card| match suits_matter && is_bonus_rank(card) {
            true => card.to_string(),
            false => card.rank.to_string(),
        };
        let doubles = self.doubled.unwrap_or(0);
        let hand = Vec::from_iter(cards.iter().map(named)).join(" ");
        let (kind, upcard) = (described(&cards, doubles, self.free), named(&upcard));
        let best = move_name(values.best, doubles);
        output::line(format_args!("{game}\n\n{hand} ({kind}) against {upcard}: {best}\n"))?;
        print(&values, doubles)
    }
}

fn parse_upcard(text: &str) -> Result<String, String> {
    match Card::parse_many(text).map_err(|error| error.to_string())?[..] {
        [_] => Ok(text.to_owned()),
        _ => Err("the dealer shows one card, such as T or 6".to_owned()),
    }
}

fn described(cards: &[Card], doubles: u8, is_free: bool) -> String {
    let hand: Hand = cards.iter().copied().collect();
    let kind = if hand.is_soft() { "soft" } else { "hard" };
    let free = if is_free { ", on a free stake" } else { "" };
    let doubled =
        ["", ", doubled", ", doubled twice", ", doubled three times"][usize::from(doubles)];
    format!("{kind} {}{free}{doubled}", hand.total())
}

fn move_name(play: Move, doubles: u8) -> String {
    match (play, doubles) {
        (Move::Surrender, 1..) => "rescue".to_owned(),
        (Move::Double, 1..) => "redouble".to_owned(),
        _ => play.to_string(),
    }
}

fn print(values: &HandValues, doubles: u8) -> Result<(), Failure> {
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
    moves
        .add_rows(ranked.iter().map(|&(play, ev)| [move_name(play, doubles), format!("{ev:+.6}")]));
    output::line(format_args!("{}\n", moves.trim_fmt()))?;

    let dealer = values.dealer;
    let mut ends = output::table(["Dealer", "Chance"]);
    ends.add_rows(
        (17..).zip(dealer.totals).map(|(total, chance)| [total.to_string(), percent(chance)]),
    );
    if dealer.natural > 0.0 {
        ends.add_row(["natural".to_owned(), percent(dealer.natural)]);
    }
    ends.add_rows(dealer.twenty_two.map(|chance| ["22".to_owned(), percent(chance)]));
    output::line(ends.add_row(["bust".to_owned(), percent(dealer.bust)]).trim_fmt())?;

    if let Some(ev) = values.insurance {
        let advice = if ev > 0.0 { "Take" } else { "Decline" };
        output::line(format_args!(
            "\n{advice} insurance: it is worth {ev:+.6} for each unit staked."
        ))?;
    }
    Ok(())
}
