//! Sealed bets and moves: only their player makes them, and they open to what is then played.

use cutcard_core::{Action, Command, Seat};

use super::{Context, Replay};
use crate::bytes::Hash;
use crate::record::{Actor, Envelope};
use crate::verify::report::{Verdict, require};

impl Replay {
    pub(super) fn seal(&mut self, seat: Seat, envelope: Envelope, by: Actor) -> Verdict {
        let sitter = self.sitter(seat)?;
        (sitter.envelope, sitter.ready) = (Some(envelope), false);
        self.require_owner(seat, by)
    }

    /// The house may drop a move that can no longer be made, but never a bet.
    pub(super) fn withdraw(&mut self, seat: Seat, Context { by, .. }: Context<'_>) -> Verdict {
        let sitter = self.sitter(seat)?;
        (sitter.envelope, sitter.ready) = (None, false);
        if by == Actor::House && self.game().phase().in_round() {
            return Ok(());
        }
        self.require_owner(seat, by)
    }

    /// Checks that the seat's envelope holds this command.
    pub(super) fn unseal(&mut self, seat: Seat, key: Hash, command: &Command) -> Verdict {
        let envelope = self.sitter(seat)?.envelope.take();
        let holds = |envelope: Envelope| match *command {
            Command::Bet { seat: own, wager } => {
                own == seat && envelope.bet(self.game().rules(), key) == Some(wager)
            }
            Command::Act { seat: own, action } => {
                let stake = |action| self.game().check(seat, action).ok();
                let sealed = envelope.chosen(key).map(Action::from);
                let is_it = |it: Action| it.kind() == action.kind() && stake(it) == stake(action);
                own == seat && sealed.is_some_and(is_it)
            }
            _ => false,
        };
        let fault = format_args!("seat {seat} plays something else than its player sealed");
        require(envelope.is_some_and(holds), fault)
    }
}
