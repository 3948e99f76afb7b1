//! Rooms: tournaments that any player may open. Their tables have the routes of any other.

use axum::Json;
use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use cutcard_api::orders::Once;
use cutcard_house::Caller;
use cutcard_lab::coach::NightFacts;
use cutcard_table::record::Actor;
use cutcard_table::room::{HostOrder, RoomSettings, RoomState, RoomView};
use cutcard_table::{Error, PlayerId, RoomCode};
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use crate::app::{App, Route};
use crate::extract::{Body, Me, Path, token};
use crate::guard::Client;
use crate::problem::{Problem, Reply};

pub(super) fn routes() -> Vec<Route> {
    vec![
        routes!(open_room),
        routes!(room),
        routes!(join_room),
        routes!(leave_room),
        routes!(start_room),
        routes!(seat_room_bot),
        routes!(remove_from_room),
        routes!(pause_room),
        routes!(resume_room),
        routes!(end_room),
        routes!(rematch),
        routes!(facts),
    ]
}

/// The code in the route, which is a room's. An address gets only so many tries at new ones.
struct Code(RoomCode);

impl FromRequestParts<App> for Code {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Code, Problem> {
        let Path(typed) = Path::<String>::from_request_parts(parts, app).await?;
        let (code, Ok(client)) = (typed.parse()?, Client::from_request_parts(parts, app).await);
        if !app.codes.is_known(client.address, code) {
            app.rates.admit_code(client.address)?;
            app.house.room(code).await?;
            app.codes.learn(client.address, code);
        }
        Ok(Code(code))
    }
}

/// A player or the pit boss, who is about to change a room.
struct By(Actor);

impl FromRequestParts<App> for By {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<By, Problem> {
        Ok(By(match app.admit(token(&parts.headers)?).await? {
            Caller::Player(player) => {
                app.rates.admit_room_change(player.id).map(|()| Actor::Player(player.id))?
            }
            Caller::Pit => Actor::Pit,
        }))
    }
}

/// Open a room, and be its host
#[utoipa::path(post, path = "/rooms", security(("token" = [])), request_body = Option<RoomSettings>, responses((status = OK, body = RoomView)))]
async fn open_room(
    app: App,
    Me(host): Me,
    client: Client,
    Body(settings): Body<RoomSettings>,
) -> Reply<RoomView> {
    app.rates.admit_room_change(host.id)?;
    let room = app.house.open_room(&host, client.address, &settings).await?;
    app.codes.learn(client.address, room.code);
    Ok(Json(room))
}

/// A room and its standings
#[utoipa::path(get, path = "/rooms/{code}", responses((status = OK, body = RoomView)))]
async fn room(app: App, Code(code): Code) -> Reply<RoomView> {
    Ok(Json(app.house.room(code).await?))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Joining {
    /// Joining twice is joining once, so this is not needed.
    #[serde(rename = "id")]
    _id: Option<String>,
    /// My name in this room; my own if left out.
    name: Option<String>,
}

/// Join a room that has not started
#[utoipa::path(post, path = "/rooms/{code}/join", security(("token" = [])), request_body = Option<Joining>, responses((status = OK, body = RoomView)))]
async fn join_room(
    app: App,
    Me(player): Me,
    Code(code): Code,
    Body(Joining { name, .. }): Body<Joining>,
) -> Reply<RoomView> {
    app.rates.admit_room_change(player.id)?;
    Ok(Json(app.house.join_room(code, player.id, &name.unwrap_or(player.name)).await?))
}

/// Leave a room
///
/// If I am its host, whoever joined next is. After the start I keep my seat and my stack.
#[utoipa::path(post, path = "/rooms/{code}/leave", security(("token" = [])), request_body = Option<Once>, responses((status = OK, body = RoomView)))]
async fn leave_room(
    app: App,
    Me(player): Me,
    Code(code): Code,
    Body(Once { id }): Body<Once>,
) -> Reply<RoomView> {
    Ok(Json(app.house.leave_room(code, player.id, id.as_deref()).await?))
}

/// Seat everyone
#[utoipa::path(post, path = "/rooms/{code}/start", security(("token" = [])), request_body = Option<Once>, responses((status = OK, body = RoomView)))]
async fn start_room(app: App, By(by): By, Code(code): Code, _: Body<Once>) -> Reply<RoomView> {
    Ok(Json(app.house.start_room(code, by).await?))
}

/// Declares the route of a host's order that needs no more than its path.
macro_rules! host_route {
    ($(#[doc = $about:literal])+ $name:ident, $path:literal, $order:expr) => {
        $(#[doc = $about])+
        #[utoipa::path(post, path = $path, security(("token" = [])), request_body = Option<Once>, responses((status = OK, body = RoomView)))]
        async fn $name(app: App, By(by): By, Code(code): Code, Body(once): Body<Once>) -> Reply<RoomView> {
            Ok(Json(app.house.order_room(code, by, $order, once.id.as_deref()).await?))
        }
    };
}

host_route! {
    /// Add a bot, before the start
    seat_room_bot, "/rooms/{code}/bots", HostOrder::SeatBot
}

host_route! {
    /// Start no more hands for now
    pause_room, "/rooms/{code}/pause", HostOrder::Pause
}

host_route! {
    /// Start hands again
    resume_room, "/rooms/{code}/resume", HostOrder::Resume
}

host_route! {
    /// Finish the hands in progress, and call the standings final
    end_room, "/rooms/{code}/end", HostOrder::End
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct RoomRemoval {
    /// Sent again with the same id, the order succeeds and changes nothing more.
    id: Option<String>,
    /// The player or the bot.
    player: PlayerId,
}

/// Put a player or a bot out of the room, and out of its standings
#[utoipa::path(post, path = "/rooms/{code}/remove", security(("token" = [])), request_body = RoomRemoval, responses((status = OK, body = RoomView)))]
async fn remove_from_room(
    app: App,
    By(by): By,
    Code(code): Code,
    Body(RoomRemoval { id, player }): Body<RoomRemoval>,
) -> Reply<RoomView> {
    Ok(Json(app.house.order_room(code, by, HostOrder::Remove(player), id.as_deref()).await?))
}

/// Join the rematch of a finished room, and get that room
///
/// The first of its players to ask opens the rematch, and is its host.
#[utoipa::path(post, path = "/rooms/{code}/rematch", security(("token" = [])), request_body = Option<Once>, responses((status = OK, body = RoomView)))]
async fn rematch(
    app: App,
    Me(player): Me,
    client: Client,
    Code(code): Code,
    _: Body<Once>,
) -> Reply<RoomView> {
    app.rates.admit_room_change(player.id)?;
    Ok(Json(app.house.rematch(code, player.id, client.address).await?))
}

/// The facts of a finished room's night
#[utoipa::path(get, path = "/rooms/{code}/facts", responses((status = OK, body = NightFacts)))]
async fn facts(app: App, client: Client, Code(code): Code) -> Reply<NightFacts> {
    let room = app.house.room(code).await?;
    if room.state != RoomState::Finished {
        return Err(Error::conflict("too_soon", "the facts come once the room has finished").into());
    }
    let work_out = async || {
        // Nothing is loaded before its turn.
        let place = app.queues.reviews.join(client)?;
        place.turn().await;
        let tables = app.house.room_events(&room).await?;
        let players = Vec::from_iter(room.standings.iter().map(|it| it.player));
        place.run(move || NightFacts::of(&tables, &players)).await
    };
    Ok(Json(app.nights.of(code).get_or_try_init(work_out).await?.clone()))
}
