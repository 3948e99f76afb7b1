//! Whose a token is.

use cutcard_table::record::Occupant;
use cutcard_table::{PlayerId, Session};

/// A player who has shown their token.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct AuthenticatedPlayer {
    /// Their number.
    pub id: PlayerId,
    /// Their name.
    pub name: String,
}

impl AuthenticatedPlayer {
    pub(crate) fn occupant(&self) -> Occupant {
        Occupant { player: self.id, name: self.name.clone(), bot: None }
    }
}

impl From<Session> for AuthenticatedPlayer {
    fn from(Session { profile, .. }: Session) -> AuthenticatedPlayer {
        AuthenticatedPlayer { id: profile.id, name: profile.name }
    }
}

/// Whose a token is.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Caller {
    /// A player's.
    Player(AuthenticatedPlayer),
    /// The pit boss's.
    Pit,
}
