//! Who has been removed from a table, and may not sit there yet.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::clock::Millis;
use crate::ids::PlayerId;

/// How long a ban lasts. It is part of the record's format, as an audit goes by it.
const LENGTH: Duration = Duration::from_secs(60 * 60);

/// A player who was removed from a table.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Ban {
    /// Who it is.
    pub player: PlayerId,
    /// When they may sit there again.
    pub until: Millis,
}

/// A table's bans, the oldest first.
#[derive(Debug, Clone, Default)]
pub(crate) struct Bans(pub(crate) Vec<Ban>);

impl Bans {
    pub(crate) fn impose(&mut self, player: PlayerId, now: Millis) {
        self.0.retain(|ban| ban.player != player && now < ban.until);
        self.0.push(Ban { player, until: now + LENGTH });
    }

    pub(crate) fn set_back(&mut self, by: Duration) {
        self.0.iter_mut().for_each(|ban| ban.until = ban.until - by);
    }

    pub(crate) fn keep_out(&self, player: PlayerId, now: Millis) -> bool {
        self.in_force(now).any(|ban| ban.player == player)
    }

    pub(crate) fn in_force(&self, now: Millis) -> impl Iterator<Item = Ban> {
        self.0.iter().copied().filter(move |ban| now < ban.until)
    }
}
