//! What has happened to a hand, beyond its cards.

use cutcard_core::{Card, Move, PlayedHand, Rules};

use crate::AnalysisError;
use crate::holding::Holding;
use crate::play::{Hand, Matchup, Origin, Stakes};

/// How a hand came to be as it is. The default is the seat's only hand, on its ante alone.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct HandState {
    /// How many hands the seat has. With more than one, this hand came from a split, and its first
    /// card is the pair's.
    pub hands: u8,
    /// How often it has doubled. Each double drew one of its last cards.
    pub doubles: u8,
    /// Whether it is on a stake that the house put up for a split.
    pub free: bool,
}

impl HandState {
    /// The state of a hand at a table, whose seat has so many hands.
    pub fn of(hand: &PlayedHand, hands: u8) -> HandState {
        HandState { hands, doubles: hand.doubles(), free: hand.free }
    }

    pub(super) fn check(self, rules: &Rules, cards: &[Card]) -> Result<(), AnalysisError> {
        let is_free =
            self.hands > 1 && cards.first().is_some_and(|it| rules.splits_free(it.value()));
        if !(1..=rules.max_hands).contains(&self.hands) {
            Err(AnalysisError::HandsOutOfRange(rules.max_hands))
        } else if rules.charlie > 0 && cards.len() > rules.charlie.into() {
            Err(AnalysisError::PastCharlie(rules.charlie))
        } else if self.free && !is_free {
            Err(AnalysisError::NotFree)
        } else {
            Ok(())
        }
    }

    /// What rides on these cards, once each double has been made again.
    pub(super) fn stakes(
        self,
        matchup: &Matchup,
        cards: &[Card],
        origin: Origin,
    ) -> Result<Stakes, AnalysisError> {
        let first = if self.free { Stakes::Free } else { Stakes::Own };
        let double = |stakes, to_come: u8| {
            let held = cards.len().checked_sub(to_come.into()).filter(|&held| held >= 2)?;
            let holding = Holding::of(cards[..held].iter().map(|card| card.value()))?;
            let hand = Hand { holding, stakes };
            matchup.moves(hand, origin).has(Move::Double).then(|| matchup.doubled(hand))
        };
        let stakes = (1..=self.doubles).rev().try_fold(first, double);
        stakes.ok_or(AnalysisError::NotDoubled(self.doubles))
    }
}

impl Default for HandState {
    fn default() -> HandState {
        HandState::from(1)
    }
}

/// An undoubled hand on the player's own stake, at a seat with so many hands.
impl From<u8> for HandState {
    fn from(hands: u8) -> HandState {
        HandState { hands, doubles: 0, free: false }
    }
}
