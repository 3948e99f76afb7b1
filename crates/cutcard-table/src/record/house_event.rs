//! What happens in the house, away from its tables. Only the pit boss reads these.

use cutcard_core::Money;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::RoomEvent;
use crate::ids::{PlayerId, RoomCode, TableId};
use crate::limits::OwnLimits;

/// One thing that happened in the house.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[expect(missing_docs, reason = "each variant's line covers its fields")]
pub enum HouseEvent {
    /// The house was set up.
    Founded,
    /// A guest or a bot came in, and was given a bankroll.
    PlayerJoined { player: PlayerId, name: String, bot: bool, grant: Money },
    /// A player took another name.
    Renamed { player: PlayerId, name: String },
    /// A player who had run out was given more.
    ToppedUp { player: PlayerId, amount: Money },
    /// The pit boss changed a balance by this much, up or down.
    Adjusted { player: PlayerId, amount: Money, reason: String },
    /// A guest chose a login and a password.
    LoginAdded { player: PlayerId },
    /// A player changed their own limits, which now stand so.
    LimitsSet { player: PlayerId, limits: OwnLimits },
    /// A player signed in from this address.
    SignedIn { player: PlayerId, address: String },
    /// A wrong password or link came from this address. `player` is whose login was tried.
    SignInFailed { player: Option<PlayerId>, address: String },
    /// A token was given up.
    SignedOut,
    /// A one-time link for the pit boss was made.
    PitLinkIssued,
    /// The pit boss used the link from this address.
    PitSignedIn { address: String },
    /// A table was opened, and its own chain begun.
    TableOpened { table: TableId },
    /// Something happened in the room with this code.
    Room { code: RoomCode, change: RoomEvent },
}
