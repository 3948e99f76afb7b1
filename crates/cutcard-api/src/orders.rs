//! The orders of whoever runs a table.

use cutcard_core::Seat;
use cutcard_table::record::BotPlan;
use cutcard_table::{PitCommand, PitOrder, PlayerId, Seen};
use serde::Deserialize;
use utoipa::ToSchema;

/// An order that needs no more than its route.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Once {
    /// Sent again with the same id, the order succeeds and changes nothing more.
    pub id: Option<String>,
}

/// The body of an order, with the fields that make it act once and only on what was seen. Flattened
/// from one struct, they would cost each refusal the name of its field.
macro_rules! order {
    ($(#[$about:meta])* $name:ident { $($(#[$doc:meta])* $field:ident: $kind:ty,)* }) => {
        $(#[$about])*
        #[derive(Deserialize, ToSchema)]
        #[serde(deny_unknown_fields)]
        pub struct $name {
            /// Sent again with the same id, the order succeeds and changes nothing more.
            id: Option<String>,
            /// The view's `version` when the order was given. If it has changed, the order is stale.
            version: Option<u64>,
            /// The view's `round`, likewise.
            round: Option<u64>,
            /// The number of the view's shoe, likewise.
            shoe: Option<u64>,
            $($(#[$doc])* $field: $kind,)*
        }

        impl $name {
            /// The command, where `order` says what the route does with the fields.
            pub fn meaning(self, order: impl FnOnce($($kind),*) -> PitOrder) -> PitCommand {
                let $name { id, version, round, shoe, $($field),* } = self;
                PitCommand { id, seen: Seen { version, round, shoe }, order: order($($field),*) }
            }
        }
    };
}

order! {
    /// An order to a table.
    TableOrder {}
}

order! {
    /// An order that must be explained.
    OrderWithReason {
        /// Up to 500 characters, for the table's public record.
        reason: String,
    }
}

order! {
    /// An order to send someone away.
    Removal {
        /// The player or the bot.
        player: PlayerId,
        /// Up to 500 characters, for the table's public record.
        reason: String,
    }
}

/// A bot to seat.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewBot {
    /// Sent again with the same id, the order succeeds and changes nothing more.
    pub id: Option<String>,
    /// The last free seat if left out.
    pub seat: Option<Seat>,
    /// The name at the table; `Bot` if left out.
    name: Option<String>,
    /// The text of a player file; a flat bettor if left out.
    #[serde(default)]
    player: String,
    /// The text of a chart; if left out, basic strategy for whatever rules are in force.
    chart: Option<String>,
}

impl NewBot {
    /// Its name at the table.
    pub fn name(&self) -> &str {
        self.name.as_deref().unwrap_or("Bot")
    }

    /// How it plays.
    pub fn plan(&self) -> BotPlan {
        BotPlan { player: self.player.clone(), chart: self.chart.clone().unwrap_or_default() }
    }
}
