//! Reactions, and how often a player may make one.

use std::time::Duration;

use super::Sitter;
use super::step::Step;
use crate::clock::Millis;
use crate::error::{Error, ErrorKind};
use crate::ids::PlayerId;
use crate::record::{PitEvent, Reaction};

/// A player may react this many times at once,
const BURST: u32 = 3;
/// and then once in this time.
const PAUSE: Duration = Duration::from_secs(4);

impl Sitter {
    pub(super) fn count_reaction(&mut self, now: Millis) {
        self.calm_at = self.calm_at.max(now) + PAUSE;
    }
}

impl Step {
    pub(super) fn react(&mut self, player: PlayerId, reaction: Reaction) -> Result<(), Error> {
        let theirs = self.table.people().filter(|(_, sitter)| sitter.occupant.player == player);
        let calm_at = theirs.map(|(_, sitter)| sitter.calm_at).max().unwrap_or_default();
        if calm_at.since(self.table.clocks.now) > PAUSE * (BURST - 1) {
            let message = "that is a lot of reactions; wait a few seconds";
            return Err(Error::new(ErrorKind::TooMany, "rate_limited", message));
        }
        self.emit(PitEvent::Reacted { player, reaction });
        Ok(())
    }
}
