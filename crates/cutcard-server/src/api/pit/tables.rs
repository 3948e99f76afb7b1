//! Running a table. The owner of a practice table may do the same there.

use std::sync::Arc;

use axum::Json;
use cutcard_api::orders::{NewBot, OrderWithReason, Removal, TableOrder};
use cutcard_table::{PitOrder, Settings, View};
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
    Ok(Json(table.order(order.meaning(|| PitOrder::Pause)).await?))
}

/// Start rounds again
#[utoipa::path(post, path = "/tables/{table}/resume", security(("token" = [])), request_body = Option<TableOrder>, responses((status = OK, body = View)))]
async fn resume(OwnTable(table): OwnTable, Body(order): Body<TableOrder>) -> Reply<Arc<View>> {
    Ok(Json(table.order(order.meaning(|| PitOrder::Resume)).await?))
}

/// Retire the shoe once the round is over
#[utoipa::path(post, path = "/tables/{table}/shuffle", security(("token" = [])), request_body = OrderWithReason, responses((status = OK, body = View)))]
async fn shuffle(
    OwnTable(table): OwnTable,
    Body(order): Body<OrderWithReason>,
) -> Reply<Arc<View>> {
    Ok(Json(table.order(order.meaning(|reason| PitOrder::Shuffle { reason })).await?))
}

/// Call off the round: settled bets stand, open stakes go back, and the shoe is retired
#[utoipa::path(post, path = "/tables/{table}/void", security(("token" = [])), request_body = OrderWithReason, responses((status = OK, body = View)))]
async fn void(OwnTable(table): OwnTable, Body(order): Body<OrderWithReason>) -> Reply<Arc<View>> {
    Ok(Json(table.order(order.meaning(|reason| PitOrder::Void { reason })).await?))
}

/// Stand a player's hands, and cash them out once the round is over
#[utoipa::path(post, path = "/tables/{table}/remove", security(("token" = [])), request_body = inline(Removal), responses((status = OK, body = View)))]
async fn remove_player(OwnTable(table): OwnTable, Body(order): Body<Removal>) -> Reply<Arc<View>> {
    Ok(Json(
        table.order(order.meaning(|player, reason| PitOrder::Remove { player, reason })).await?,
    ))
}

/// Close a table
///
/// A round in progress plays on. With its settlement everyone is cashed out and the shoe is retired.
#[utoipa::path(post, path = "/tables/{table}/close", security(("token" = [])), request_body = Option<TableOrder>, responses((status = OK, body = View)))]
async fn close(OwnTable(table): OwnTable, Body(order): Body<TableOrder>) -> Reply<Arc<View>> {
    Ok(Json(table.order(order.meaning(|| PitOrder::Close)).await?))
}

/// Seat a bot, which bets when a person does and gives up its seat to one
#[utoipa::path(post, path = "/tables/{table}/bots", security(("token" = [])), request_body = NewBot, responses((status = OK, body = View)))]
async fn seat_bot(
    app: App,
    OwnTable(table): OwnTable,
    Body(bot): Body<NewBot>,
) -> Reply<Arc<View>> {
    let (name, id) = (bot.name(), bot.id.as_deref());
    Ok(Json(app.house.seat_bot(&table, bot.seat, name, bot.plan(), id).await?))
}
