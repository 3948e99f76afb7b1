//! The pit boss's way in, the players, and the house's own records.

use axum::Json;
use cutcard_core::Money;
use cutcard_table::record::{Actor, HouseEvent};
use cutcard_table::{Millis, PlayerId, Profile};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use crate::app::{App, Route};
use crate::extract::{Address, Body, Path, PitBoss, Query};
use crate::problem::Reply;

pub(crate) fn routes() -> Vec<Route> {
    vec![routes!(sign_in_pit), routes!(find_players), routes!(adjust), routes!(records)]
}

#[derive(Deserialize, ToSchema)]
struct PitCode {
    /// What follows `#code=` in the one-time link.
    code: String,
}

#[derive(Serialize, ToSchema)]
struct PitSession {
    token: String,
}

/// Trade a one-time code for the pit boss's token
#[utoipa::path(post, path = "/pit/sign-in", request_body = PitCode, responses((status = OK, body = PitSession)))]
async fn sign_in_pit(
    app: App,
    Address(address): Address,
    Body(PitCode { code }): Body<PitCode>,
) -> Reply<PitSession> {
    app.rates.admit_sign_in(address)?;
    Ok(Json(PitSession { token: app.house.sign_in_pit(&code, address.to_string()).await? }))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Search {
    /// Part of a name or a login, or a player's number with or without a `#`.
    #[serde(default)]
    search: String,
}

#[derive(Serialize, ToSchema)]
struct Players {
    players: Vec<Profile>,
}

/// The newest hundred players that match
#[utoipa::path(get, path = "/players", security(("token" = [])), params(Search), responses((status = OK, body = Players)))]
async fn find_players(
    app: App,
    _: PitBoss,
    Query(Search { search }): Query<Search>,
) -> Reply<Players> {
    Ok(Json(Players { players: app.house.find_players(&search).await? }))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Adjustment {
    /// Sent again with the same id, the order succeeds and changes nothing more.
    id: Option<String>,
    /// What to add; below zero to take away.
    amount: Money,
    /// Up to 500 characters, for the house's record.
    reason: String,
}

/// Change a player's balance
#[utoipa::path(post, path = "/players/{player}/adjust", security(("token" = [])), request_body = Adjustment, responses((status = OK, body = Profile)))]
async fn adjust(
    app: App,
    _: PitBoss,
    Path(player): Path<PlayerId>,
    Body(change): Body<Adjustment>,
) -> Reply<Profile> {
    Ok(Json(app.house.adjust(player, change.amount, &change.reason, change.id.as_deref()).await?))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Before {
    /// The number of the oldest record that the caller has.
    before: Option<u64>,
}

#[derive(Serialize, ToSchema)]
struct HouseRecords {
    records: Vec<HouseRecord>,
}

#[derive(Serialize, ToSchema)]
struct HouseRecord {
    seq: u64,
    at: Millis,
    by: Actor,
    #[serde(flatten)]
    event: HouseEvent,
}

/// A hundred of the house's own records, newest first: guests, sign-ins, top-ups and adjustments
#[utoipa::path(get, path = "/pit/records", security(("token" = [])), params(Before), responses((status = OK, body = HouseRecords)))]
async fn records(
    app: App,
    _: PitBoss,
    Query(Before { before }): Query<Before>,
) -> Reply<HouseRecords> {
    let entries = app.house.records(before).await?;
    let records = entries.iter().flat_map(|entry| {
        entry.numbered().map(|(seq, event)| HouseRecord {
            seq,
            at: entry.at,
            by: entry.by,
            event: event.clone(),
        })
    });
    Ok(Json(HouseRecords { records: records.collect() }))
}
