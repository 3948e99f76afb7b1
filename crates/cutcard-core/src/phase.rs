//! The phases of a round.

use serde::{Deserialize, Serialize};

/// How far a round has come.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub enum Phase {
    /// The felt is clear, and bets may be placed.
    #[strum(to_string = "Place your bets")]
    WaitingForBets,
    /// The first cards come, side bets settle, and early surrender is offered.
    Dealing,
    /// The dealer shows an ace, and offers insurance and even money.
    #[strum(to_string = "Insurance is open")]
    InsuranceOffered,
    /// The seats play their hands in order.
    #[strum(to_string = "The players' turns")]
    PlayerTurns,
    /// The dealer shows and draws.
    #[strum(to_string = "The dealer's turn")]
    DealerTurn,
    /// The open bets are settled.
    #[strum(to_string = "Settling")]
    Resolving,
    /// The cards stay on the felt until the next bet.
    #[strum(to_string = "The round is over")]
    RoundComplete,
}

impl Phase {
    /// Whether cards are in play, so that bets are closed.
    pub const fn in_round(self) -> bool {
        !matches!(self, Phase::WaitingForBets | Phase::RoundComplete)
    }
}
