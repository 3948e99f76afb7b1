//! A player's own books, which the pit boss may read too.

use axum::Json;
use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use cutcard_house::books::{Allowance, Rounds, Statement, Statistics};
use cutcard_table::{Limits, PlayerId, Profile};
use utoipa_axum::routes;

use super::Page;
use crate::app::{App, Route};
use crate::extract::{Address, Body, Me, Path, PitBoss, Query};
use crate::problem::{Problem, Reply};

pub(crate) fn routes() -> Vec<Route> {
    vec![
        routes!(my_statistics),
        routes!(my_history),
        routes!(my_statement),
        routes!(my_limits, set_my_limits),
        routes!(player_profile),
        routes!(player_statistics),
        routes!(player_history),
        routes!(player_statement),
    ]
}

/// My statistics, for all time and for my latest session
#[utoipa::path(get, path = "/me/stats", security(("token" = [])), responses((status = OK, body = Statistics)))]
async fn my_statistics(app: App, Me(player): Me) -> Reply<Statistics> {
    Ok(Json(app.house.books().statistics(player.id).await?))
}

/// A page of my rounds, the latest first
#[utoipa::path(get, path = "/me/history", security(("token" = [])), params(Page), responses((status = OK, body = Rounds)))]
async fn my_history(app: App, Me(player): Me, Query(page): Query<Page>) -> Reply<Rounds> {
    Ok(Json(app.house.books().history(player.id, page.from).await?))
}

/// A page of the changes to my balance, the latest first
#[utoipa::path(get, path = "/me/statement", security(("token" = [])), params(Page), responses((status = OK, body = Statement)))]
async fn my_statement(app: App, Me(player): Me, Query(page): Query<Page>) -> Reply<Statement> {
    Ok(Json(app.house.books().statement(player.id, page.from.unwrap_or(0)).await?))
}

/// My own limits, and how much of them I have used
#[utoipa::path(get, path = "/me/limits", security(("token" = [])), responses((status = OK, body = Allowance)))]
async fn my_limits(app: App, Me(player): Me) -> Reply<Allowance> {
    Ok(Json(app.house.books().allowance(player.id).await?))
}

/// Set my own limits
///
/// A tighter limit holds at once. A looser one, or one that is left out, changes after 24 hours.
#[utoipa::path(put, path = "/me/limits", security(("token" = [])), request_body = Limits, responses((status = OK, body = Allowance)))]
async fn set_my_limits(
    app: App,
    Address(address): Address,
    Me(player): Me,
    Body(limits): Body<Limits>,
) -> Reply<Allowance> {
    app.rates.admit_guest(address)?;
    Ok(Json(app.house.set_limits(player.id, limits).await?))
}

/// The player that the route names, where the pit boss is asking.
struct Subject(Profile);

impl FromRequestParts<App> for Subject {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Subject, Problem> {
        PitBoss::from_request_parts(parts, app).await?;
        let Path(player) = Path::<PlayerId>::from_request_parts(parts, app).await?;
        Ok(Subject(app.house.profile(player).await?))
    }
}

/// A player, and where their money is
#[utoipa::path(get, path = "/players/{player}", tag = "pit", security(("token" = [])), responses((status = OK, body = Profile)))]
async fn player_profile(Subject(player): Subject) -> Json<Profile> {
    Json(player)
}

/// A player's statistics
#[utoipa::path(get, path = "/players/{player}/stats", tag = "pit", security(("token" = [])), responses((status = OK, body = Statistics)))]
async fn player_statistics(app: App, Subject(player): Subject) -> Reply<Statistics> {
    Ok(Json(app.house.books().statistics(player.id).await?))
}

/// A page of a player's rounds
#[utoipa::path(get, path = "/players/{player}/history", tag = "pit", security(("token" = [])), params(Page), responses((status = OK, body = Rounds)))]
async fn player_history(
    app: App,
    Subject(player): Subject,
    Query(page): Query<Page>,
) -> Reply<Rounds> {
    Ok(Json(app.house.books().history(player.id, page.from).await?))
}

/// A page of the changes to a player's balance
#[utoipa::path(get, path = "/players/{player}/statement", tag = "pit", security(("token" = [])), params(Page), responses((status = OK, body = Statement)))]
async fn player_statement(
    app: App,
    Subject(player): Subject,
    Query(page): Query<Page>,
) -> Reply<Statement> {
    Ok(Json(app.house.books().statement(player.id, page.from.unwrap_or(0)).await?))
}
