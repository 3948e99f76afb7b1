//! Guests, logins and a player's own money.

use axum::Json;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode};
use cutcard_house::{Caller, Credentials};
use cutcard_table::{Profile, Session};
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::Once;
use super::session::Jar;
use crate::app::App;
use crate::extract::{Address, Body, Me, Token};
use crate::problem::{Problem, Reply};

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(join))
        .routes(routes!(me, rename))
        .routes(routes!(top_up))
        .routes(routes!(add_login))
        .routes(routes!(sign_in))
        .routes(routes!(sign_out))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Guest {
    /// Up to 40 characters. It need not be unique.
    name: String,
}

/// Come in as a guest, with 1,000.00
#[utoipa::path(post, path = "/players", tag = "players", request_body = Guest, responses((status = OK, body = Session)))]
async fn join(
    State(app): State<App>,
    Address(address): Address,
    jar: Jar,
    Body(guest): Body<Guest>,
) -> Result<(HeaderMap, Json<Session>), Problem> {
    app.rates.admit_guest(address)?;
    Ok(jar.keep(app.house.join(&guest.name).await?))
}

/// Who I am, and where my money is
#[utoipa::path(get, path = "/me", tag = "players", security(("token" = [])), responses((status = OK, body = Profile)))]
async fn me(State(app): State<App>, Me(player): Me) -> Reply<Profile> {
    Ok(Json(app.house.profile(player.id).await?))
}

/// Take another name, which a table shows from my next command there
#[utoipa::path(patch, path = "/me", tag = "players", security(("token" = [])), request_body = Guest, responses((status = OK, body = Profile)))]
async fn rename(
    State(app): State<App>,
    Address(address): Address,
    Me(player): Me,
    Body(guest): Body<Guest>,
) -> Reply<Profile> {
    app.rates.admit_guest(address)?;
    Ok(Json(app.house.rename(player.id, &guest.name).await?))
}

/// Go back up to 1,000.00, from less than 100.00 in all
#[utoipa::path(post, path = "/me/top-up", tag = "players", security(("token" = [])), request_body = Option<Once>, responses((status = OK, body = Profile)))]
async fn top_up(
    State(app): State<App>,
    Me(player): Me,
    Body(Once { id }): Body<Once>,
) -> Reply<Profile> {
    Ok(Json(app.house.top_up(player.id, id.as_deref()).await?))
}

/// Add a login and a password, to sign in elsewhere
#[utoipa::path(
    post, path = "/me/login", tag = "players", security(("token" = [])),
    request_body = Credentials, responses((status = OK, body = Profile))
)]
async fn add_login(
    State(app): State<App>,
    Address(address): Address,
    Me(player): Me,
    Body(credentials): Body<Credentials>,
) -> Reply<Profile> {
    app.rates.admit_sign_in(address)?;
    Ok(Json(app.house.add_login(player.id, credentials).await?))
}

/// Get a token with a login and a password
#[utoipa::path(post, path = "/sign-in", tag = "players", request_body = Credentials, responses((status = OK, body = Session)))]
async fn sign_in(
    State(app): State<App>,
    Address(address): Address,
    jar: Jar,
    Body(credentials): Body<Credentials>,
) -> Result<(HeaderMap, Json<Session>), Problem> {
    app.rates.admit_sign_in(address)?;
    Ok(jar.keep(app.house.sign_in(credentials, address.to_string()).await?))
}

/// Give up the token that this call carries
#[utoipa::path(post, path = "/sign-out", tag = "players", security(("token" = [])), responses((status = NO_CONTENT)))]
async fn sign_out(
    State(app): State<App>,
    jar: Jar,
    Token(token): Token,
) -> Result<(StatusCode, HeaderMap), Problem> {
    // The pit boss's browser may have a player too, who stays.
    let was_player = matches!(app.house.authenticate(&token).await, Ok(Caller::Player(_)));
    app.house.sign_out(&token).await?;
    Ok((StatusCode::NO_CONTENT, if was_player { jar.holding(None) } else { HeaderMap::new() }))
}
