//! Guests, logins and a player's own money.

use axum::Json;
use axum::http::{HeaderMap, StatusCode};
use cutcard_api::orders::Once;
use cutcard_api::players::Guest;
use cutcard_house::{Caller, Credentials};
use cutcard_table::{Profile, Session};
use utoipa_axum::routes;

use super::session::Jar;
use crate::app::{App, Route};
use crate::extract::{Address, Body, Me, token};
use crate::problem::{Problem, Reply};

pub(super) fn routes() -> Vec<Route> {
    vec![
        routes!(join),
        routes!(me, rename),
        routes!(top_up),
        routes!(add_login),
        routes!(sign_in),
        routes!(sign_out),
    ]
}

/// Come in as a guest, with 1,000.00
#[utoipa::path(post, path = "/players", request_body = Guest, responses((status = OK, body = Session)))]
async fn join(
    app: App,
    Address(address): Address,
    jar: Jar,
    Body(guest): Body<Guest>,
) -> Result<(HeaderMap, Json<Session>), Problem> {
    app.rates.admit_guest(address)?;
    Ok(jar.keep(app.house.join(&guest.name).await?))
}

/// Who I am, and where my money is
#[utoipa::path(get, path = "/me", security(("token" = [])), responses((status = OK, body = Profile)))]
async fn me(app: App, Me(player): Me) -> Reply<Profile> {
    Ok(Json(app.house.profile(player.id).await?))
}

/// Take another name, which a table shows from my next command there
#[utoipa::path(patch, path = "/me", security(("token" = [])), request_body = Guest, responses((status = OK, body = Profile)))]
async fn rename(
    app: App,
    Address(address): Address,
    Me(player): Me,
    Body(guest): Body<Guest>,
) -> Reply<Profile> {
    app.rates.admit_guest(address)?;
    Ok(Json(app.house.rename(player.id, &guest.name).await?))
}

/// Go back up to 1,000.00, from less than 100.00 in all
#[utoipa::path(post, path = "/me/top-up", security(("token" = [])), request_body = Option<Once>, responses((status = OK, body = Profile)))]
async fn top_up(app: App, Me(player): Me, Body(Once { id }): Body<Once>) -> Reply<Profile> {
    Ok(Json(app.house.top_up(player.id, id.as_deref()).await?))
}

/// Add a login and a password, to sign in elsewhere
#[utoipa::path(post, path = "/me/login", security(("token" = [])), request_body = Credentials, responses((status = OK, body = Profile)))]
async fn add_login(
    app: App,
    Address(address): Address,
    Me(player): Me,
    Body(credentials): Body<Credentials>,
) -> Reply<Profile> {
    app.rates.admit_sign_in(address)?;
    Ok(Json(app.house.add_login(player.id, credentials).await?))
}

/// Get a token with a login and a password
#[utoipa::path(post, path = "/sign-in", request_body = Credentials, responses((status = OK, body = Session)))]
async fn sign_in(
    app: App,
    Address(address): Address,
    jar: Jar,
    Body(credentials): Body<Credentials>,
) -> Result<(HeaderMap, Json<Session>), Problem> {
    app.rates.admit_sign_in(address)?;
    Ok(jar.keep(app.house.sign_in(credentials, address.to_string()).await?))
}

/// Give up the token that this call carries
#[utoipa::path(post, path = "/sign-out", security(("token" = [])), responses((status = NO_CONTENT)))]
async fn sign_out(
    app: App,
    jar: Jar,
    headers: HeaderMap,
) -> Result<(StatusCode, HeaderMap), Problem> {
    let token = token(&headers)?;
    // The pit boss's browser may have a player too, who stays.
    let was_player = matches!(app.house.authenticate(token).await, Ok(Caller::Player(_)));
    app.house.sign_out(token).await?;
    Ok((StatusCode::NO_CONTENT, if was_player { jar.holding(None) } else { HeaderMap::new() }))
}
