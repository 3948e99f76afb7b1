//! The rules of Spanish 21, Free Bet and Charlie, as small numbers and lookups.

use cutcard_core::{Bonus, Card, Dealer22, Hand, Rules, Suit};

use super::rank::rank_of;
use crate::fast::lanes::Lookup;

/// By how far a hand has got with a 6-7-8 or a 7-7-7: the bonus that it would be paid.
const BY_REACH: [Bonus; 3] = [Bonus::Mixed, Bonus::Suited, Bonus::Spades];

/// What the kernel's `VARIANTS` play by. Money is as in a [`Game`](super::Game).
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Variants {
    pub(crate) player_21_wins: bool,
    /// The number of cards that wins, or zero.
    pub(crate) charlie: i8,
    pub(crate) max_doubles: i8,
    /// The table of moves plays by it.
    double_rescue: bool,
    pub(crate) pushes_on_22: bool,
    pub(crate) has_bonuses: bool,

    /// By how often a hand has doubled: its whole stake, and half of that.
    pub(crate) stakes: Lookup,
    pub(crate) half_stakes: Lookup,
    /// By its number of cards: what an undoubled 21 is paid.
    pub(crate) pays_by_cards: Lookup,
    /// By its reach: what an undoubled 21 of three cards is paid.
    pub(crate) pays_by_reach: Lookup,
    /// By the hard total of two cards: what the house puts up for a double.
    pub(crate) free_double: Lookup,
    /// By the value of a pair: what the house puts up for a split.
    pub(crate) free_split: Lookup,
}

impl Variants {
    /// Eight antes must fit in a byte.
    pub(super) fn new(rules: &Rules, ante: i8) -> Variants {
        let pays = |bonus: Option<Bonus>| match bonus.filter(|_| rules.bonus_21).map(Bonus::odds) {
            Some(odds) => ante * odds.wins() as i8 / odds.per() as i8,
            None => ante,
        };
        let by_cards = |cards| match cards {
            ..5 => None,
            5 => Some(Bonus::FiveCards),
            6 => Some(Bonus::SixCards),
            _ => Some(Bonus::SevenCards),
        };
        let by_reach = |reach: u8| BY_REACH.get(usize::from(reach.checked_sub(1)?)).copied();
        let two_cards = |total: u8| {
            let values = [total / 2, total - total / 2];
            Hand::from_iter(values.map(|value| Card::new(rank_of(value), Suit::Spades)))
        };
        let stake = |doubles: u8| ante << doubles.min(rules.max_doubles);
        let ante_if = |is_free| if is_free { ante } else { 0 };
        Variants {
            player_21_wins: rules.player_21_wins,
            charlie: rules.charlie as i8,
            max_doubles: rules.max_doubles as i8,
            double_rescue: rules.double_rescue,
            pushes_on_22: rules.dealer_22 == Dealer22::Push,
            has_bonuses: rules.bonus_21,
            stakes: Lookup::from_fn(stake),
            half_stakes: Lookup::from_fn(|doubles| stake(doubles) / 2),
            pays_by_cards: Lookup::from_fn(|cards| pays(by_cards(cards))),
            pays_by_reach: Lookup::from_fn(|reach| pays(by_reach(reach))),
            free_double: Lookup::from_fn(|total| ante_if(rules.doubles_free(&two_cards(total)))),
            free_split: Lookup::from_fn(|value| ante_if(rules.splits_free(value))),
        }
    }

    /// The most that one hand can win, but for a natural.
    pub(super) fn largest_win(&self) -> i8 {
        self.stakes.0.into_iter().chain(self.pays_by_cards.0).fold(0, i8::max)
    }
}
