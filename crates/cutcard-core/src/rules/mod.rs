//! The rules of a game, and the questions that they answer.

mod choices;
mod draft;
mod faults;
mod keys;
mod presets;

use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Map, Value};

use crate::card::{Card, Rank};
use crate::hand::Hand;
use crate::money::Ratio;
pub use choices::{Doubling, HoleCard, NaturalTakes, Shuffle, Soft17, Splitting, Surrender};
pub use draft::RulesDraft;
pub use faults::{RuleFault, RuleFaults};
pub use presets::Preset;

/// Rules that are known to be playable. They read as a [`RulesDraft`], and are cheap to clone.
///
/// ```
/// use cutcard_core::Rules;
/// use serde_json::json;
///
/// let rules = Rules::default().with([("decks", &json!(2)), ("natural", &json!("6:5"))])?;
/// assert_eq!(rules.decks, 2);
///
/// let refused = rules.with([("dekcs", &json!(2)), ("max_hands", &json!(9))]).unwrap_err();
/// assert_eq!(refused.faults()[0].to_string(), r#""dekcs" is not a rule; did you mean decks?"#);
/// assert_eq!(refused.faults()[1].to_string(), "max_hands must be from 1 to 4, not 9");
/// # Ok::<(), cutcard_core::RuleFaults>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Rules(Arc<RulesDraft>);

impl RulesDraft {
    /// Checks the draft, and names all of its faults at once.
    pub fn validate(self) -> Result<Rules, RuleFaults> {
        Rules::trusted(self).with::<&str>([])
    }

    /// The same game with the limits and chips of another.
    pub fn with_limits_of(&self, other: &RulesDraft) -> RulesDraft {
        let RulesDraft { min_bet, max_bet, min_side_bet, max_side_bet, .. } = *other;
        RulesDraft {
            min_bet,
            max_bet,
            min_side_bet,
            max_side_bet,
            chips: other.chips.clone(),
            ..self.clone()
        }
    }

    /// Whether the two differ in nothing but their limits and chips.
    pub fn is_the_game_of(&self, other: &RulesDraft) -> bool {
        self.with_limits_of(other) == *other
    }

    /// `floor(penetration × cards)`. The nudge keeps a product such as 0.35 × 260 from falling a
    /// rounding error short of its whole number.
    fn cards_before_cut(&self) -> usize {
        (self.penetration * f64::from(self.decks) * 52.0 + 1e-9) as usize
    }
}

impl Rules {
    fn trusted(draft: RulesDraft) -> Rules {
        Rules(Arc::new(draft))
    }

    /// These rules with some keys set to other values; a later value wins.
    pub fn with<'a, K: AsRef<str>>(
        &self,
        changes: impl IntoIterator<Item = (K, &'a Value)>,
    ) -> Result<Rules, RuleFaults> {
        let mut draft = self.to_draft();
        let set = |(key, value): (K, _)| draft.set(key.as_ref(), value).err();
        let mut faults: Vec<RuleFault> = changes.into_iter().filter_map(set).collect();
        faults.extend(draft.faults());
        if faults.is_empty() { Ok(Rules::trusted(draft)) } else { Err(RuleFaults(faults)) }
    }

    /// A copy to edit.
    pub fn to_draft(&self) -> RulesDraft {
        RulesDraft::clone(self)
    }

    /// How many cards the shoe holds.
    pub fn cards(&self) -> usize {
        usize::from(self.decks) * 52
    }

    /// A round starts only while fewer cards than this have left the shoe, the burn included.
    /// A continuous shuffler starts one round only.
    pub fn cut(&self) -> usize {
        match self.shuffle {
            Shuffle::CutCard => self.cards_before_cut(),
            Shuffle::Continuous => usize::from(self.burn) + 1,
        }
    }

    /// Whether the dealer checks for a natural under this upcard before anyone plays.
    pub fn peeks_under(&self, upcard: Rank) -> bool {
        matches!(
            (self.hole_card, upcard.value()),
            (HoleCard::Peek, 1 | 10) | (HoleCard::PeekAce, 1)
        )
    }

    /// Whether surrender against this upcard costs half the ante whatever the dealer holds.
    pub fn surrenders_early_against(&self, upcard: Rank) -> bool {
        self.surrender == Surrender::Early
            || (self.surrender == Surrender::EarlyTen && upcard != Rank::Ace)
    }

    /// Whether a natural is offered even money under an ace.
    pub fn offers_even_money(&self) -> bool {
        self.insurance && self.natural == Ratio::THREE_TO_TWO
    }

    /// Whether two cards are a pair that may be split.
    pub fn is_pair(&self, first: Card, second: Card) -> bool {
        match self.split {
            Splitting::Rank => first.rank == second.rank,
            Splitting::Value => first.value() == second.value(),
        }
    }

    /// Whether the dealer takes another card on this hand.
    pub fn dealer_hits(&self, hand: &Hand) -> bool {
        hand.total() < 17 || (hand.total() == 17 && hand.is_soft() && self.soft17 == Soft17::Hit)
    }
}

impl Deref for Rules {
    type Target = RulesDraft;

    fn deref(&self) -> &RulesDraft {
        &self.0
    }
}

/// Reads a map of keys; a missing key has its default.
impl<'de> Deserialize<'de> for Rules {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Rules, D::Error> {
        Rules::default().with(&Map::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}

/// The rules that change the odds, in the shorthand that players use.
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plural = if self.decks == 1 { "" } else { "s" };
        let soft17 = if self.soft17 == Soft17::Hit { "H17" } else { "S17" };
        write!(f, "{} deck{plural}, {soft17}, blackjack pays {}", self.decks, self.natural)?;
        let unpeeked = self.hole_card != HoleCard::Peek;
        let notes = [
            (self.shuffle == Shuffle::Continuous, "continuous shuffler"),
            (self.hole_card == HoleCard::PeekAce, "peek under aces only"),
            (self.hole_card == HoleCard::None, "no hole card"),
            (unpeeked && self.dealer_natural_takes == NaturalTakes::Original, "original bets only"),
            (self.double == Doubling::NineToEleven, "double on 9 to 11"),
            (self.double == Doubling::TenToEleven, "double on 10 or 11"),
            (self.double == Doubling::None, "no doubling"),
            (self.double_any_cards, "double on any number of cards"),
            (self.das, "DAS"),
            (!self.das, "no DAS"),
            (self.max_hands == 1, "no splitting"),
            (self.max_hands == 2, "no resplitting"),
            (self.max_hands == 3, "split to 3 hands"),
            (self.resplit_aces, "resplit aces"),
            (self.hit_split_aces, "hit split aces"),
            (self.surrender == Surrender::None, "no surrender"),
            (self.surrender == Surrender::Late, "late surrender"),
            (self.surrender == Surrender::Early, "early surrender"),
            (self.surrender == Surrender::EarlyTen, "early surrender but not against an ace"),
        ];
        notes.iter().filter(|(holds, _)| *holds).try_for_each(|(_, note)| write!(f, ", {note}"))
    }
}
