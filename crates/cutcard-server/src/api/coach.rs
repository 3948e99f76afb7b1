//! Asking the coach, at any table. A player file or a chart is too long for a query, so each
//! question may also be posted.

use axum::Json;
use cutcard_core::Seat;
use cutcard_lab::coach::{self, Coaching, Learner, Level, Review};
use cutcard_table::MOST_ROUNDS_REVIEWED;
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use crate::app::{App, Route};
use crate::extract::{Body, Me, Query, Table};
use crate::guard::Client;
use crate::problem::{Problem, Reply};

pub(super) fn routes() -> Vec<Route> {
    vec![routes!(coach, coach_by_post), routes!(review, review_by_post)]
}

#[derive(Deserialize, IntoParams, ToSchema)]
#[into_params(parameter_in = Query)]
struct CoachQuestion {
    /// For the coach: the seat to advise. Without it, only the count is given.
    #[param(value_type = Option<u8>)]
    seat: Option<Seat>,
    /// For a review: how many of my latest rounds to cover. It is 100 at most, and if left out.
    rounds: Option<usize>,
    /// What moves are judged by. It is `own` where a player file is given, and else `basic`.
    #[param(inline)]
    level: Option<Level>,
    /// The counting system; Hi-Lo if left out.
    count: Option<String>,
    /// The text of a player file.
    player: Option<String>,
    /// The text of a chart, in place of basic strategy.
    chart: Option<String>,
}

impl From<CoachQuestion> for Learner {
    fn from(CoachQuestion { level, count, player, chart, .. }: CoachQuestion) -> Learner {
        Learner { level, count, player, chart }
    }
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
    let (sight, view) = (table.sight(), table.view());
    let prompt = view.prompts.iter().find(|prompt| Some(prompt.seat) == asked.seat);
    let seat = prompt.map(|prompt| prompt.seat);
    let barred = Vec::from_iter(prompt.iter().flat_map(|it| it.unavailable.keys().copied()));
    let learner = Learner::from(asked);
    let is_long = learner.has_indices() || learner.player.is_some() || learner.chart.is_some();
    let queue = if is_long { &app.queues.studies } else { &app.queues.coach };
    queue.join(client)?.run(move || coach::advise(&sight, &learner, seat, &barred)).await.map(Json)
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
    let wanted = asked.rounds.unwrap_or(MOST_ROUNDS_REVIEWED);
    if !(1..=MOST_ROUNDS_REVIEWED).contains(&wanted) {
        return Err(Problem::invalid(format_args!(
            "a review covers 1 to {MOST_ROUNDS_REVIEWED} rounds"
        )));
    }
    // Nothing is loaded before its turn.
    let place = app.queues.reviews.join(client)?;
    place.turn().await;
    let rounds = table.rounds_of(player.id, wanted).await?;
    place.run(move || coach::review(&rounds, player.id, &asked.into())).await.map(Json)
}
