//! The lobby, and watching and playing at a table.

use std::sync::Arc;
use std::time::Duration;

use axum::Json;
use cutcard_api::orders::Once;
use cutcard_api::tables::{After, Lobby, LobbyTable};
use cutcard_table::{Hash, OwnSecrets, PlayerCommand, Update, View};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use crate::app::{App, Route};
use crate::extract::{Body, Me, Query, Table};
use crate::guard::Client;
use crate::problem::Reply;

/// How long the lobby waits for odds that are not yet worked out.
const PATIENCE: Duration = Duration::from_millis(1500);

pub(super) fn routes() -> Vec<Route> {
    vec![
        routes!(house),
        routes!(lobby),
        routes!(view),
        routes!(command),
        routes!(events),
        routes!(secrets),
        routes!(table_like),
    ]
}

#[derive(Serialize, ToSchema)]
struct Identity {
    /// The Ed25519 public key with which the house signs the heads of its chains.
    key: Hash,
}

/// Which house this is
#[utoipa::path(get, path = "/house", responses((status = OK, body = Identity)))]
async fn house(app: App) -> Json<Identity> {
    Json(Identity { key: app.house.public_key() })
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Which {
    /// List the closed tables instead.
    #[serde(default)]
    closed: bool,
}

/// The tables of the house
#[utoipa::path(get, path = "/tables", params(Which), responses((status = OK, body = Lobby)))]
async fn lobby(app: App, client: Client, Query(which): Query<Which>) -> Reply<Lobby> {
    let listings =
        if which.closed { app.house.closed_tables().await? } else { app.house.lobby().await? };
    let work_out = async {
        for listing in &listings {
            // A table whose odds cannot be had now is listed without them.
            let _ = app.odds_of(&listing.rules, client).await;
        }
    };
    let _ = tokio::time::timeout(PATIENCE, work_out).await;
    let tables = listings.into_iter().map(|listing| LobbyTable {
        odds: app.odds.known(&listing.rules).filter(|_| !listing.has_newer_rules),
        listing,
    });
    Ok(Json(Lobby { tables: tables.collect() }))
}

/// The table as it stands
#[utoipa::path(get, path = "/tables/{table}", responses((status = OK, body = View)))]
async fn view(Table(table): Table) -> Json<Arc<View>> {
    Json(table.view())
}

/// Sit, bet, answer a prompt or leave
///
/// The answer comes once the command is durable, with all that follows from it.
#[utoipa::path(post, path = "/tables/{table}/commands", security(("token" = [])), request_body = PlayerCommand, responses((status = OK, body = View)))]
async fn command(
    Me(player): Me,
    Table(table): Table,
    Body(command): Body<PlayerCommand>,
) -> Reply<Arc<View>> {
    Ok(Json(table.command(&player, command).await?))
}

/// What only I may know of the table: my sealed bets, and the moves that I have chosen early
#[utoipa::path(get, path = "/tables/{table}/secrets", security(("token" = [])), responses((status = OK, body = OwnSecrets)))]
async fn secrets(Me(player): Me, Table(table): Table) -> Json<OwnSecrets> {
    Json(table.secrets_of(player.id))
}

/// A table with the same rules that has a seat
///
/// If all such tables are full, the house opens another.
#[utoipa::path(post, path = "/tables/{table}/like", security(("token" = [])), request_body = Option<Once>, responses((status = OK, body = View)))]
async fn table_like(app: App, _: Me, Table(table): Table, _: Body<Once>) -> Reply<Arc<View>> {
    let like = app.house.table_like(table.view().id).await?;
    Ok(Json(app.house.table(like).await?.view()))
}

/// A page of the table's events; an empty one is the last
#[utoipa::path(get, path = "/tables/{table}/events", params(After), responses((status = OK, body = Update)))]
async fn events(Table(table): Table, Query(After { after }): Query<After>) -> Reply<Update> {
    let mut page = table.events(after).await?;
    page.view = None;
    Ok(Json(page))
}
