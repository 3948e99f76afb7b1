//! The value of each move of one hand.

use cutcard_core::Card;
use cutcard_exact::HandValues;
use cutcard_sim::Monitor;
use cutcard_table::RulesRequest;
use serde::{Deserialize, Serialize};

use super::conditions::Conditions;
use crate::ask::{Ask, LabError};

/// Asks for the value of each move of a hand.
#[derive(Debug, Clone, Serialize, Deserialize, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct HandQuestion {
    /// The rules, if not the defaults.
    pub rules: Option<RulesRequest>,
    /// The hand, such as `T 6` or `KS KH`.
    pub cards: String,
    /// Such as `T`.
    pub upcard: String,
    /// A part-dealt shoe, before the hand and the upcard leave it: ten counts, from ace to ten.
    pub shoe: Option<[u16; 10]>,
    /// The hands that the seat has split to, where the first card is the pair's.
    pub hands: Option<u8>,
}

impl Ask for HandQuestion {
    type Answer = HandValues;

    fn ask(self, monitor: &Monitor) -> Result<HandValues, LabError> {
        let analyser = Conditions { rules: self.rules, shoe: self.shoe }.analyser(monitor)?;
        let read = |text: &str| Card::parse_many(text).map_err(LabError::invalid);
        let (cards, &[upcard]) = (read(&self.cards)?, &read(&self.upcard)?[..]) else {
            return Err(LabError::invalid("the dealer shows one card, such as T or 6"));
        };
        let hands = self.hands.unwrap_or(1);
        let split_off = Vec::from_iter((1..hands).filter_map(|_| cards.first().copied()));
        let unseen = analyser.shoe().without(&cards)?.without(&[upcard])?.without(&split_off)?;
        Ok(analyser.with_shoe(unseen).live_hand(&cards, upcard, hands)?)
    }
}
