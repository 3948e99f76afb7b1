//! Asking the coach, at any table but a room's. A player file or a chart is too long for a query, so each
//! question may also be posted.

use axum::Json;
use cutcard_api::coach::CoachQuestion;
use cutcard_house::TableHandle;
use cutcard_lab::coach::{self, Coaching, Review};
use cutcard_table::Error;
use utoipa_axum::routes;

use crate::app::{App, Route};
use crate::extract::{Body, Me, Query, Table};
use crate::guard::Client;
use crate::problem::Reply;

pub(super) fn routes() -> Vec<Route> {
    vec![routes!(coach, coach_by_post), routes!(review, review_by_post)]
}

/// The count, my strategy's move, and the exact value of each move for the cards seen so far
#[utoipa::path(get, path = "/tables/{table}/coach", security(("token" = [])), params(CoachQuestion), responses((status = OK, body = Coaching)))]
async fn coach(
    app: App,
    me: Me,
    client: Client,
    table: Table,
    Query(asked): Query<CoachQuestion>,
) -> Reply<Coaching> {
    coach_by_post(app, me, client, table, Body(asked)).await
}

/// The same, with the question in the body
#[utoipa::path(post, path = "/tables/{table}/coach", security(("token" = [])), request_body = CoachQuestion, responses((status = OK, body = Coaching)))]
async fn coach_by_post(
    app: App,
    _: Me,
    client: Client,
    Table(table): Table,
    Body(asked): Body<CoachQuestion>,
) -> Reply<Coaching> {
    require_a_coach(&table)?;
    let (sight, view) = (table.sight(), table.view());
    let queue = if asked.is_long() { &app.queues.studies } else { &app.queues.coach };
    queue.join(client)?.run(move || asked.advise(&sight, &view)).await.map(Json)
}

/// My latest rounds at this table: the result, what my strategy expected, and the price of my errors
#[utoipa::path(get, path = "/tables/{table}/review", security(("token" = [])), params(CoachQuestion), responses((status = OK, body = Review)))]
async fn review(
    app: App,
    me: Me,
    client: Client,
    table: Table,
    Query(asked): Query<CoachQuestion>,
) -> Reply<Review> {
    review_by_post(app, me, client, table, Body(asked)).await
}

/// The same, with the question in the body
#[utoipa::path(post, path = "/tables/{table}/review", security(("token" = [])), request_body = CoachQuestion, responses((status = OK, body = Review)))]
async fn review_by_post(
    app: App,
    Me(player): Me,
    client: Client,
    Table(table): Table,
    Body(asked): Body<CoachQuestion>,
) -> Reply<Review> {
    require_a_coach(&table)?;
    let wanted = asked.rounds()?;
    // Nothing is loaded before its turn.
    let place = app.queues.reviews.join(client)?;
    place.turn().await;
    let rounds = table.rounds_of(player.id, wanted).await?;
    place.run(move || coach::review(&rounds, player.id, &asked.learner())).await.map(Json)
}

fn require_a_coach(table: &TableHandle) -> Result<(), Error> {
    let is_allowed = table.view().room.is_none();
    is_allowed.then_some(()).ok_or_else(|| Error::forbidden("a room has no coach"))
}
