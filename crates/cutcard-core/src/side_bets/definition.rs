//! A side bet's definition, and which of its lines some cards make.

use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};

use super::Odds;
use super::condition::{Condition, Shown};
use crate::card::{Card, Suit};
use crate::deck::Deck;

/// All that there is to know about a side bet at one table. In JSON it is as a rules file has it.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = SideBetDefinition))]
pub struct Definition {
    /// Its name for people.
    pub title: String,
    /// The few letters on its betting circle.
    pub mark: String,
    /// Words that a player may type for it, besides its key and its mark.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub aliases: Vec<String>,
    /// The cards that decide it.
    pub looks_at: LooksAt,
    /// The ways to win, best first. Only the first that fits is paid.
    pub lines: Vec<Line>,
}

/// The cards that decide a side bet.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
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
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = SideBetLine))]
pub struct Line {
    /// Its name in records.
    pub key: String,
    /// Its name in a sentence: `a straight flush`.
    pub name: String,
    /// What it pays.
    pub odds: Odds,
    /// What it asks of the cards. Every condition must hold.
    #[serde(serialize_with = "as_map")]
    #[cfg_attr(feature = "openapi", schema(value_type = HashMap<String, Value>))]
    pub(super) when: Vec<Condition>,
}

fn as_map<S: Serializer>(when: &[Condition], serializer: S) -> Result<S::Ok, S::Error> {
    let entries = when.iter().filter_map(|condition| json!(condition).as_object().cloned());
    Map::<_, Value>::from_iter(entries.flatten()).serialize(serializer)
}

impl Line {
    /// Its name in a pay table: `straight flush`.
    pub fn heading(&self) -> &str {
        ["a ", "an "]
            .iter()
            .find_map(|article| self.name.strip_prefix(article))
            .unwrap_or(&self.name)
    }
}

impl Definition {
    /// The place of the best line that is made, if one is. `dealer_natural` is asked only where
    /// the answer depends on it.
    #[inline]
    pub fn line(&self, shown: Shown, mut dealer_natural: impl FnMut() -> bool) -> Option<usize> {
        let fits = |line: &Line| line.when.iter().all(|it| it.holds(&shown, &mut dealer_natural));
        self.lines.iter().position(fits)
    }

    /// What each line pays.
    pub fn odds(&self) -> Vec<Odds> {
        self.lines.iter().map(|line| line.odds).collect()
    }

    /// Whether some line needs particular suits. If none does, every suit is as good as another.
    pub fn names_suits(&self) -> bool {
        let mut conditions = self.lines.iter().flat_map(|line| &line.when);
        conditions.any(|it| matches!(it, Condition::Cards(_) | Condition::Suits(_)))
    }

    /// The first line that no cards could win, because none fit it or better lines take them all.
    pub(crate) fn line_never_paid(&self) -> Option<usize> {
        let mut is_paid = vec![false; self.lines.len()];
        let mut show = |shown: Shown| {
            for natural in [false, true] {
                self.line(shown, || natural).into_iter().for_each(|line| is_paid[line] = true);
            }
        };
        let deck = Vec::from_iter(Deck::STANDARD.cards());
        let from = |lowest: Card| deck.iter().copied().filter(move |card| card.rank >= lowest.rank);
        let firsts = deck.iter().filter(|card| card.suit == Suit::Spades || self.names_suits());
        let pairs = firsts.flat_map(|&first| from(first).map(move |second| [first, second]));
        match self.looks_at {
            LooksAt::Hand | LooksAt::EachCardAndUpcard => {
                pairs.for_each(|pair| show(Shown::cards(&pair)));
            }
            LooksAt::HandAndUpcard => pairs.for_each(|[first, second]| {
                from(second).for_each(|third| show(Shown::cards(&[first, second, third])));
            }),
            // Two cards cannot bust, and thirteen make the longest hand.
            LooksAt::Dealer => (17..=26).for_each(|total| {
                (2 + usize::from(total > 21)..=13)
                    .for_each(|count| show(Shown::dealer(total, count)));
            }),
        }
        is_paid.iter().position(|is_paid| !is_paid)
    }
}
