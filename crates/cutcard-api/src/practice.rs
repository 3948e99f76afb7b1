//! What only a practice table is asked.

use cutcard_core::{Card, Seat};
use cutcard_floor::{Decision, PracticeOrder};
use cutcard_table::ChosenCards;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::problem::Problem;

const MOST_CARDS_AFTER: usize = 40;

/// The round's decisions that can be undone or redone.
#[derive(Serialize, ToSchema)]
pub struct Decisions {
    /// In order.
    pub decisions: Vec<Decision>,
}

/// Cards are typed as in `8 8` or `AS 7d`.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ChosenHand {
    /// Sent again with the same id, the order succeeds and changes nothing more.
    pub id: Option<String>,
    /// The seat that gets the hand.
    seat: Seat,
    /// Its two cards.
    cards: String,
    /// The dealer's upcard, and perhaps the hole card.
    dealer: String,
    /// Up to 40 cards that come after the deal.
    #[serde(default)]
    then: String,
}

impl ChosenHand {
    /// The order to deal it next.
    pub fn order(&self) -> Result<PracticeOrder, Problem> {
        let read = |text| Card::parse_many(text).map_err(Problem::invalid);
        let cards = read(&self.cards)?
            .try_into()
            .map_err(|_| Problem::invalid("a hand starts with two cards"))?;
        let (upcard, hole) = match read(&self.dealer)?[..] {
            [upcard] => (upcard, None),
            [upcard, hole] => (upcard, Some(hole)),
            _ => {
                return Err(Problem::invalid(
                    "the dealer starts with an upcard, and perhaps a hole card",
                ));
            }
        };
        let then = read(&self.then)?;
        if then.len() > MOST_CARDS_AFTER {
            return Err(Problem::invalid(format_args!(
                "{MOST_CARDS_AFTER} cards at most can follow the deal"
            )));
        }
        Ok(PracticeOrder::Choose(ChosenCards {
            hands: vec![(self.seat, cards)],
            upcard,
            hole,
            then,
        }))
    }
}
