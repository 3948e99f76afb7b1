//! The form in which a side bet is written, and which of its lines some cards make.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Odds;
use crate::card::{Card, Rank};
use crate::hand::Hand;

/// All that there is to know about a side bet.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Definition {
    /// Its name in rules, commands and records.
    pub key: String,
    /// Its name for people.
    pub title: String,
    /// The few letters on its betting circle.
    pub mark: String,
    /// Words that a player may type for it, besides its key and its mark.
    #[serde(default)]
    pub aliases: Vec<String>,
    /// Whether the default rules offer it.
    #[serde(default)]
    pub by_default: bool,
    /// The cards that decide it.
    pub looks_at: LooksAt,
    /// The ways to win, best first. Only the first that fits is paid.
    pub lines: Vec<Line>,
}

/// The cards that decide a side bet.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum LooksAt {
    /// The seat's first two cards.
    Hand,
    /// Those two and the upcard.
    HandAndUpcard,
    /// Each of those two with the upcard. Both may be paid.
    EachCardAndUpcard,
    /// The dealer's last hand, which is played out while the bet is open.
    Dealer,
}

/// One way to win a side bet.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Line {
    /// Its name in records, which no other line of any bet has.
    pub key: String,
    /// Its name in a sentence: `a straight flush`.
    pub name: String,
    /// What it usually pays.
    pub odds: Odds,
    #[serde(skip_serializing)]
    when: Conditions,
}

/// What a line asks of the cards. Every condition that is given must hold.
#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Conditions {
    same_rank: bool,
    same_suit: bool,
    same_colour: bool,
    /// Ranks in a row, with the ace high or low.
    straight: bool,
    /// Just these ranks, in any order.
    ranks: Vec<Rank>,
    /// Just these cards, in any order.
    cards: Vec<Card>,
    /// The total, with an ace counted as in a hand.
    total: Option<u8>,
    bust: bool,
    /// So many cards, or more.
    least_cards: usize,
    /// The dealer has a natural.
    dealer_natural: bool,
}

impl Definition {
    /// Reads the `[[bet]]` tables of some TOML.
    pub fn read_all(text: &str) -> Result<Vec<Definition>, String> {
        let mut file: BTreeMap<String, Vec<Definition>> =
            toml::from_str(text).map_err(|it| it.to_string())?;
        let bets = file.remove("bet").unwrap_or_default();
        match bets.iter().find(|bet| !bet.is_sound()) {
            Some(bet) => Err(format!("a line of {} asks what the bet does not look at", bet.key)),
            None => Ok(bets),
        }
    }

    /// The place of the best line that these cards make, if they make one. `dealer_natural` is
    /// asked only where the answer depends on it.
    #[inline]
    pub fn line(&self, cards: &[Card], mut dealer_natural: impl FnMut() -> bool) -> Option<usize> {
        let fits =
            |when: &Conditions| when.fit(cards) && (!when.dealer_natural || dealer_natural());
        self.lines.iter().map(|line| &line.when).position(fits)
    }

    /// Whether some line needs particular cards. If none does, every suit is as good as another.
    pub fn names_cards(&self) -> bool {
        self.lines.iter().any(|line| !line.when.cards.is_empty())
    }

    /// Whether it asks only what the analyser can tell: a dealer's hand is counted by value, and a
    /// natural is weighed against the seat's two cards alone.
    fn is_sound(&self) -> bool {
        self.lines.iter().all(|Line { when, .. }| {
            let Conditions { total, bust, least_cards, .. } = *when;
            match self.looks_at {
                LooksAt::Hand => true,
                LooksAt::HandAndUpcard | LooksAt::EachCardAndUpcard => !when.dealer_natural,
                LooksAt::Dealer => {
                    *when == Conditions { total, bust, least_cards, ..Default::default() }
                }
            }
        })
    }
}

impl Conditions {
    #[inline]
    fn fit(&self, cards: &[Card]) -> bool {
        let all_alike = |of: fn(Card) -> u8| cards.iter().all(|&card| of(card) == of(cards[0]));
        let hand = || Hand::from_iter(cards.iter().copied());
        (!self.same_rank || all_alike(|card| card.rank as u8))
            && (!self.same_suit || all_alike(|card| card.suit as u8))
            && (!self.same_colour || all_alike(|card| card.suit.is_red().into()))
            && (!self.straight || is_straight(cards))
            && are_just(&self.ranks, cards, |card| card.rank)
            && are_just(&self.cards, cards, |card| card)
            && self.total.is_none_or(|total| hand().total() == total)
            && (!self.bust || hand().is_bust())
            && cards.len() >= self.least_cards
    }
}

fn is_straight(cards: &[Card]) -> bool {
    let ace_low = cards.iter().fold(0_u32, |ranks, card| ranks | 1 << (card.rank as u8 - 1));
    let ace_high = ace_low >> 1 | (ace_low & 1) << 12;
    [ace_low, ace_high]
        .iter()
        .any(|ranks| ranks >> ranks.trailing_zeros() == (1 << cards.len()) - 1)
}

/// Whether the cards are those that are wanted, if any are.
#[inline]
fn are_just<T: PartialEq>(wanted: &[T], cards: &[Card], of: impl Fn(Card) -> T) -> bool {
    let held = |one: &T| cards.iter().filter(|&&card| of(card) == *one).count();
    let is_held = |one: &T| held(one) == wanted.iter().filter(|&other| other == one).count();
    wanted.is_empty() || (wanted.len() == cards.len() && wanted.iter().all(is_held))
}
