//! One table's part in a room's tournament. The running table and the audit both follow it here.

use cutcard_core::{Money, Seat, Settlement, Spot, Table};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Occupant, PitEvent};
use crate::ids::PlayerId;

/// What a room's table plays for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Terms {
    /// How many hands are dealt.
    pub hands: u64,
    /// The chips that each player starts with.
    pub stack: Money,
}

/// How far a room's table has come. It tells nothing of a hand that is not over.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Progress {
    /// The hands that are over.
    pub played: u64,
    /// Whether the last hand may be played.
    pub last_hand_called: bool,
    /// Each player's stack.
    pub scores: Vec<Score>,
}

/// How one player stands at a room's table.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Score {
    /// Who it is.
    pub player: PlayerId,
    /// Where they sit.
    pub seat: Seat,
    /// Their chips after the latest hand that is over.
    pub chips: Money,
    /// The hand after which they could not cover the least bet.
    pub out_after: Option<u64>,
}

#[derive(Debug, Clone)]
pub(crate) struct Tournament {
    pub(crate) terms: Terms,
    last_hand_called: bool,
    out_after: [Option<u64>; Seat::COUNT],
}

impl Tournament {
    /// Takes in the next event of a table, which is a room's if its opening says so.
    pub(crate) fn watch(own: &mut Option<Tournament>, event: &PitEvent, game: &Table) {
        match (event, own.as_mut()) {
            (&PitEvent::TermsSet { terms, .. }, _) => {
                let (last_hand_called, out_after) = Default::default();
                *own = Some(Tournament { terms, last_hand_called, out_after });
            }
            (PitEvent::LastHandCalled, Some(own)) => own.last_hand_called = true,
            (PitEvent::WentOut { seat }, Some(own)) => {
                own.out_after[seat.index()] = Some(game.round())
            }
            _ => {}
        }
    }

    pub(crate) fn is_out(&self, seat: Seat) -> bool {
        self.out_after[seat.index()].is_some()
    }

    /// The seats that still play.
    pub(crate) fn contenders(&self, game: &Table) -> Vec<Seat> {
        game.spots().map(|(seat, _)| seat).filter(|&seat| !self.is_out(seat)).collect()
    }

    /// Between hands, those of them that cannot cover the least bet.
    pub(crate) fn short(&self, game: &Table) -> Vec<Seat> {
        let short = game.spots().filter(|(_, spot)| spot.chips() < game.rules().min_bet);
        short.map(|(seat, _)| seat).filter(|&seat| !self.is_out(seat)).collect()
    }

    /// Who goes first in the coming hand.
    pub(crate) fn next_button(&self, game: &Table) -> Option<Seat> {
        let (contenders, last) = (self.contenders(game), game.button());
        contenders.iter().find(|&&seat| Some(seat) > last).or(contenders.first()).copied()
    }

    /// Whether the table waits for the others, so that all start the last hand together.
    pub(crate) fn is_held(&self, game: &Table) -> bool {
        played(game) + 1 == self.terms.hands && !self.last_hand_called
    }

    /// Whether the table has nothing left to deal.
    pub(crate) fn is_done(&self, game: &Table) -> bool {
        played(game) >= self.terms.hands || self.contenders(game).is_empty()
    }

    pub(crate) fn progress<'a>(
        &self,
        game: &Table,
        occupants: impl Iterator<Item = (Seat, &'a Occupant)>,
    ) -> Progress {
        let score = |(seat, who): (Seat, &Occupant)| {
            let (chips, out_after) = (stack(game, game.spot(seat)?), self.out_after[seat.index()]);
            Some(Score { player: who.player, seat, chips, out_after })
        };
        let scores = occupants.filter_map(score).collect();
        Progress { played: played(game), last_hand_called: self.last_hand_called, scores }
    }
}

fn played(game: &Table) -> u64 {
    game.round() - u64::from(game.phase().in_round())
}

/// A seat's chips, as they were before any hand in progress.
fn stack(game: &Table, spot: &Spot) -> Money {
    let so_far = spot.settlements().iter().filter(|_| game.phase().in_round());
    spot.chips() + spot.staked() - so_far.map(Settlement::net).sum()
}
