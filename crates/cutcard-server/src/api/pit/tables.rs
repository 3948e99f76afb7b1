//! Running a table. The owner of a practice table may do the same there.

use std::sync::Arc;

use axum::Json;
use cutcard_core::Seat;
use cutcard_house::TableHandle;
use cutcard_table::record::BotPlan;
use cutcard_table::{PitCommand, PitOrder, PlayerId, Seen, Settings, View};
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use crate::app::{App, Route};
use crate::extract::{Body, OwnTable, PitBoss};
use crate::problem::Reply;

pub(crate) fn routes() -> Vec<Route> {
    vec![
        routes!(open_table),
        routes!(change_table),
        routes!(pause),
        routes!(resume),
        routes!(shuffle),
        routes!(void),
        routes!(remove_player),
        routes!(close),
        routes!(seat_bot),
    ]
}

/// The body of an order, with the fields that make it act once and only on what was seen. Flattened
/// from one struct, they would cost each refusal the name of its field.
macro_rules! order {
    ($name:ident { $($(#[$doc:meta])* $field:ident: $kind:ty,)* }) => {
        #[derive(Deserialize, ToSchema)]
        #[serde(deny_unknown_fields)]
        struct $name {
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
            async fn give(
                self,
                table: TableHandle,
                order: impl FnOnce($($kind),*) -> PitOrder,
            ) -> Reply<Arc<View>> {
                let $name { id, version, round, shoe, $($field),* } = self;
                let seen = Seen { version, round, shoe };
                Ok(Json(table.order(PitCommand { id, seen, order: order($($field),*) }).await?))
            }
        }
    };
}

order!(TableOrder {});
order!(OrderWithReason {
    /// Up to 500 characters, for the table's public record.
    reason: String,
});
order!(Removal {
    /// The player or the bot.
    player: PlayerId,
    /// Up to 500 characters, for the table's public record.
    reason: String,
});

/// Open a table
#[utoipa::path(post, path = "/tables", security(("token" = [])), request_body = Settings, responses((status = OK, body = View)))]
async fn open_table(app: App, _: PitBoss, Body(settings): Body<Settings>) -> Reply<Arc<View>> {
    Ok(Json(app.house.open_table(&settings).await?.view()))
}

/// Change a table's settings
///
/// Rules wait for the next round, or for the next shoe if they need another. Limits and chips never
/// wait for a shoe.
#[utoipa::path(patch, path = "/tables/{table}", security(("token" = [])), request_body = Settings, responses((status = OK, body = View)))]
async fn change_table(
    OwnTable(table): OwnTable,
    Body(settings): Body<Settings>,
) -> Reply<Arc<View>> {
    Ok(Json(table.order(PitOrder::Change(settings)).await?))
}

/// Start no more rounds for now
#[utoipa::path(post, path = "/tables/{table}/pause", security(("token" = [])), request_body = Option<TableOrder>, responses((status = OK, body = View)))]
async fn pause(OwnTable(table): OwnTable, Body(order): Body<TableOrder>) -> Reply<Arc<View>> {
    order.give(table, || PitOrder::Pause).await
}

/// Start rounds again
#[utoipa::path(post, path = "/tables/{table}/resume", security(("token" = [])), request_body = Option<TableOrder>, responses((status = OK, body = View)))]
async fn resume(OwnTable(table): OwnTable, Body(order): Body<TableOrder>) -> Reply<Arc<View>> {
    order.give(table, || PitOrder::Resume).await
}

/// Retire the shoe once the round is over
#[utoipa::path(post, path = "/tables/{table}/shuffle", security(("token" = [])), request_body = OrderWithReason, responses((status = OK, body = View)))]
async fn shuffle(
    OwnTable(table): OwnTable,
    Body(order): Body<OrderWithReason>,
) -> Reply<Arc<View>> {
    order.give(table, |reason| PitOrder::Shuffle { reason }).await
}

/// Call off the round: settled bets stand, open stakes go back, and the shoe is retired
#[utoipa::path(post, path = "/tables/{table}/void", security(("token" = [])), request_body = OrderWithReason, responses((status = OK, body = View)))]
async fn void(OwnTable(table): OwnTable, Body(order): Body<OrderWithReason>) -> Reply<Arc<View>> {
    order.give(table, |reason| PitOrder::Void { reason }).await
}

/// Stand a player's hands, and cash them out once the round is over
#[utoipa::path(post, path = "/tables/{table}/remove", security(("token" = [])), request_body = inline(Removal), responses((status = OK, body = View)))]
async fn remove_player(OwnTable(table): OwnTable, Body(order): Body<Removal>) -> Reply<Arc<View>> {
    order.give(table, |player, reason| PitOrder::Remove { player, reason }).await
}

/// Close a table
///
/// A round in progress plays on. With its settlement everyone is cashed out and the shoe is retired.
#[utoipa::path(post, path = "/tables/{table}/close", security(("token" = [])), request_body = Option<TableOrder>, responses((status = OK, body = View)))]
async fn close(OwnTable(table): OwnTable, Body(order): Body<TableOrder>) -> Reply<Arc<View>> {
    order.give(table, || PitOrder::Close).await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewBot {
    /// Sent again with the same id, the order succeeds and changes nothing more.
    id: Option<String>,
    /// The last free seat if left out.
    seat: Option<Seat>,
    /// The name at the table; `Bot` if left out.
    name: Option<String>,
    /// The text of a player file; a flat bettor if left out.
    #[serde(default)]
    player: String,
    /// The text of a chart; if left out, basic strategy for whatever rules are in force.
    chart: Option<String>,
}

/// Seat a bot, which bets when a person does and gives up its seat to one
#[utoipa::path(post, path = "/tables/{table}/bots", security(("token" = [])), request_body = NewBot, responses((status = OK, body = View)))]
async fn seat_bot(
    app: App,
    OwnTable(table): OwnTable,
    Body(bot): Body<NewBot>,
) -> Reply<Arc<View>> {
    let plan = BotPlan { player: bot.player, chart: bot.chart.unwrap_or_default() };
    let name = bot.name.as_deref().unwrap_or("Bot");
    Ok(Json(app.house.seat_bot(&table, bot.seat, name, plan, bot.id.as_deref()).await?))
}
