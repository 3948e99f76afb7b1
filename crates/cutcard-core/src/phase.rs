//! The phases of a round.

use std::fmt;

use serde::{Deserialize, Serialize};

/// How far a round has come.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub enum Phase {
    /// The felt is clear, and bets may be placed.
    WaitingForBets,
    /// The first cards come, side bets settle, and early surrender is offered.
    Dealing,
    /// The dealer shows an ace, and offers insurance and even money.
    InsuranceOffered,
    /// The seats play their hands in order.
    PlayerTurns,
    /// The dealer shows and draws.
    DealerTurn,
    /// The open bets are settled.
    Resolving,
    /// The cards stay on the felt until the next bet.
    RoundComplete,
}

impl Phase {
    /// Whether cards are in play, so that bets are closed.
    pub const fn in_round(self) -> bool {
        !matches!(self, Phase::WaitingForBets | Phase::RoundComplete)
    }
}

impl fmt::Display for Phase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Phase::WaitingForBets => "Place your bets",
            Phase::Dealing => "Dealing",
            Phase::InsuranceOffered => "Insurance is open",
            Phase::PlayerTurns => "The players' turns",
            Phase::DealerTurn => "The dealer's turn",
            Phase::Resolving => "Settling",
            Phase::RoundComplete => "The round is over",
        })
    }
}
