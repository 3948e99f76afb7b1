//! Rules as they are written, before they are checked.

use serde::{Serialize, Serializer};

use super::choices::{Doubling, HoleCard, NaturalTakes, Shuffle, Soft17, Splitting, Surrender};
use crate::chips::Chips;
use crate::money::{Money, Ratio};

/// Every rule, free to edit. [`RulesDraft::validate`] turns it into [`Rules`](super::Rules).
///
/// ```
/// use cutcard_core::{RulesDraft, Soft17};
///
/// let mut draft = RulesDraft::default();
/// draft.decks = 2;
/// draft.soft17 = Soft17::Hit;
/// assert_eq!(draft.validate()?.cards(), 104);
/// # Ok::<(), cutcard_core::RuleFaults>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct RulesDraft {
    /// Decks in the shoe, 1 to 8.
    pub decks: u8,
    /// When the cards are shuffled.
    pub shuffle: Shuffle,
    /// The share of the shoe in front of the cut card, 0.1 to 0.95.
    pub penetration: f64,
    /// Cards discarded unseen after a shuffle, 0 to 10.
    pub burn: u8,
    /// What the dealer does on soft 17.
    pub soft17: Soft17,
    /// What a natural pays.
    pub natural: Ratio,
    /// When the dealer takes a second card, and looks at it.
    pub hole_card: HoleCard,
    /// What a dealer natural takes when it was not peeked for.
    pub dealer_natural_takes: NaturalTakes,
    /// Which hands may double.
    pub double: Doubling,
    /// Whether a split hand may double.
    pub das: bool,
    /// Whether three or more cards may double.
    pub double_any_cards: bool,
    /// Whether a double may stake less than the ante.
    pub double_for_less: bool,
    /// What makes a pair.
    pub split: Splitting,
    /// How many hands a seat may split to, 1 to 4.
    pub max_hands: u8,
    /// Whether split aces may be split again.
    pub resplit_aces: bool,
    /// Whether split aces play like any other split hand.
    pub hit_split_aces: bool,
    /// When a hand may be given up.
    pub surrender: Surrender,
    /// Whether insurance is offered, and even money where a natural pays 3:2.
    pub insurance: bool,
    /// The least ante.
    pub min_bet: Money,
    /// The largest ante.
    pub max_bet: Money,
    /// The least side bet.
    pub min_side_bet: Money,
    /// The largest side bet.
    pub max_side_bet: Money,
    /// The denominations in which bets are made.
    #[cfg_attr(feature = "openapi", schema(value_type = Vec<Money>))]
    pub chips: Chips,
    /// The odds of a perfect, a coloured and a mixed pair, if the bet is offered.
    #[serde(serialize_with = "odds_or_false")]
    #[cfg_attr(feature = "openapi", schema(value_type = PayTable))]
    pub perfect_pairs: Option<[u32; 3]>,
    /// The odds of suited trips, a straight flush, trips, a straight and a flush, if 21+3 is offered.
    #[serde(serialize_with = "odds_or_false")]
    #[cfg_attr(feature = "openapi", schema(value_type = PayTable))]
    pub twenty_one_three: Option<[u32; 5]>,
}

impl Default for RulesDraft {
    fn default() -> RulesDraft {
        RulesDraft {
            decks: 6,
            shuffle: Shuffle::CutCard,
            penetration: 0.75,
            burn: 1,
            soft17: Soft17::Stand,
            natural: Ratio::THREE_TO_TWO,
            hole_card: HoleCard::Peek,
            dealer_natural_takes: NaturalTakes::All,
            double: Doubling::Any,
            das: true,
            double_any_cards: false,
            double_for_less: false,
            split: Splitting::Rank,
            max_hands: 4,
            resplit_aces: false,
            hit_split_aces: false,
            surrender: Surrender::Late,
            insurance: true,
            min_bet: Money::units(10),
            max_bet: Money::units(500),
            min_side_bet: Money::units(1),
            max_side_bet: Money::units(100),
            chips: Chips::default(),
            perfect_pairs: Some([25, 12, 6]),
            twenty_one_three: Some([100, 40, 30, 10, 5]),
        }
    }
}

/// A side bet's odds, best line first, or `false` where the bet is not offered.
#[derive(Serialize)]
#[serde(untagged)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
enum PayTable {
    Odds(Vec<u32>),
    Offered(bool),
}

fn odds_or_false<S: Serializer, const N: usize>(
    odds: &Option<[u32; N]>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    odds.map_or(PayTable::Offered(false), |odds| PayTable::Odds(odds.to_vec()))
        .serialize(serializer)
}
