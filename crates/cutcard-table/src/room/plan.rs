//! What a room is asked to play.

use cutcard_core::{Money, Rules};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::error::Error;
use crate::record::{Entrant, Pace, RoomOpening, RoomPlan, Terms, Timing};
use crate::table::{RulesRequest, Settings};
use crate::text::NAME;

const USUAL: Terms = Terms { hands: 20, stack: Money::units(1000) };
const USUAL_SECONDS: u32 = 20;
const MOST_HANDS: u64 = 200;
const LARGEST_STACK: Money = Money::units(1_000_000_000);

/// What to set when opening a room. All of it may be left out.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct RoomSettings {
    /// Sent again with the same id, the order succeeds and opens nothing more.
    pub id: Option<String>,
    /// The room's name; `Game night` if left out.
    pub name: Option<String>,
    /// The rules, limits and chips.
    pub rules: Option<RulesRequest>,
    /// The chips that each player starts with; 1,000 if left out.
    pub stack: Option<Money>,
    /// How many hands are dealt, from 1 to 200; 20 if left out.
    pub hands: Option<u64>,
    /// The pace.
    pub pace: Option<Pace>,
    /// Seconds for betting; 20 if left out.
    pub bet_seconds: Option<u32>,
    /// Seconds for each answer; 20 if left out.
    pub turn_seconds: Option<u32>,
}

impl RoomSettings {
    /// How the room begins, unless a setting is out of range.
    pub fn opening(&self, host: Entrant, address: String) -> Result<RoomOpening, Error> {
        let seconds = |asked: Option<u32>| Some(asked.or(Some(USUAL_SECONDS)));
        let table = Settings {
            name: self.name.clone(),
            rules: self.rules.clone(),
            bet_seconds: seconds(self.bet_seconds),
            turn_seconds: seconds(self.turn_seconds),
            pace: self.pace,
            ..Settings::default()
        };
        let (name, rules) = (table.name_or("Game night")?, table.rules_over(&Rules::default())?);
        let (hands, stack) = (self.hands.unwrap_or(USUAL.hands), self.stack.unwrap_or(USUAL.stack));
        if !(1..=MOST_HANDS).contains(&hands) {
            let message = format_args!("hands must be from 1 to {MOST_HANDS}, not {hands}");
            return Err(Error::invalid(message));
        }
        if !(rules.min_bet..=LARGEST_STACK).contains(&stack) {
            return Err(Error::invalid(format_args!(
                "stack must be from the least bet, {}, to {LARGEST_STACK}, not {stack}",
                rules.min_bet
            )));
        }
        let (terms, timing) = (Terms { hands, stack }, table.timing_over(Timing::default())?);
        let host = Entrant { name: NAME.check(&host.name)?, ..host };
        let plan = RoomPlan { name, rules, terms, timing };
        Ok(RoomOpening { plan, entrants: vec![host], address, rematch_of: None })
    }
}
