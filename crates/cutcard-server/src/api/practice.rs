//! Practice tables. A table of the house refuses all of this.

use std::sync::Arc;

use axum::Json;
use cutcard_api::orders::Once;
use cutcard_api::practice::{ChosenHand, Decisions};
use cutcard_floor::PracticeOrder;
use cutcard_house::Opener;
use cutcard_table::{Settings, TableId, View};
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use crate::app::{App, Route};
use crate::extract::{Body, Me, Table};
use crate::guard::Client;
use crate::problem::Reply;

pub(super) fn routes() -> Vec<Route> {
    vec![
        routes!(open_practice),
        routes!(replay),
        routes!(decisions),
        routes!(undo),
        routes!(redo),
        routes!(choose_hand),
    ]
}

/// Open a private table with any rules and free chips
///
/// It is played through the same routes as any table. Whoever has its id can join.
#[utoipa::path(post, path = "/practice", security(("token" = [])), request_body = Settings, responses((status = OK, body = View)))]
async fn open_practice(
    app: App,
    Me(player): Me,
    client: Client,
    Body(settings): Body<Settings>,
) -> Reply<Arc<View>> {
    let opener = Opener { player: player.id, address: Some(client.address) };
    Ok(Json(app.house.open_practice(opener, &settings).await?.view()))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct PastRound {
    /// Sent again with the same id, the order succeeds and changes nothing more.
    id: Option<String>,
    table: TableId,
    round: u64,
}

/// Open a practice table that deals my hands of a finished round again
///
/// The cards that I and the dealer were shown come in the same order, and then a fresh shuffle.
#[utoipa::path(post, path = "/practice/replay", security(("token" = [])), request_body = PastRound, responses((status = OK, body = View)))]
async fn replay(
    app: App,
    Me(player): Me,
    client: Client,
    Body(past): Body<PastRound>,
) -> Reply<Arc<View>> {
    let table =
        app.house.replay_round(&player, Some(client.address), past.table, past.round, past.id);
    Ok(Json(table.await?.view()))
}

/// The round's decisions that can be undone or redone, in order
#[utoipa::path(get, path = "/tables/{table}/decisions", responses((status = OK, body = Decisions)))]
async fn decisions(Table(table): Table) -> Reply<Decisions> {
    Ok(Json(Decisions { decisions: table.decisions()? }))
}

/// Go back to before the last decision
#[utoipa::path(post, path = "/tables/{table}/undo", security(("token" = [])), request_body = Option<Once>, responses((status = OK, body = View)))]
async fn undo(
    Me(player): Me,
    Table(table): Table,
    Body(Once { id }): Body<Once>,
) -> Reply<Arc<View>> {
    Ok(Json(table.practise(player.id, PracticeOrder::Undo, id).await?))
}

/// Make the last undone decision again
#[utoipa::path(post, path = "/tables/{table}/redo", security(("token" = [])), request_body = Option<Once>, responses((status = OK, body = View)))]
async fn redo(
    Me(player): Me,
    Table(table): Table,
    Body(Once { id }): Body<Once>,
) -> Reply<Arc<View>> {
    Ok(Json(table.practise(player.id, PracticeOrder::Redo, id).await?))
}

/// Choose the cards that the next round starts with; the rest are freshly shuffled
#[utoipa::path(post, path = "/tables/{table}/hand", security(("token" = [])), request_body = ChosenHand, responses((status = OK, body = View)))]
async fn choose_hand(
    Me(player): Me,
    Table(table): Table,
    Body(hand): Body<ChosenHand>,
) -> Reply<Arc<View>> {
    Ok(Json(table.practise(player.id, hand.order()?, hand.id).await?))
}
