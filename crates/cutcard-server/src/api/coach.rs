//! Asking the coach, at any table.

use axum::Json;
use axum::extract::State;
use cutcard_core::Seat;
use cutcard_strategy::Count;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::app::App;
use crate::coach::{Advice, Counts, Position, Review, rounds_of};
use crate::extract::{Me, Query, Table};
use crate::guard::Client;
use crate::problem::{Problem, Reply};

const MOST_ROUNDS: usize = 100;
/// A round at a full table has about this many events.
const EVENTS_A_ROUND: u64 = 100;

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(coach)).routes(routes!(review))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Asked {
    /// The seat to advise; without it, only the count is given.
    #[param(value_type = Option<u8>)]
    seat: Option<Seat>,
    /// The counting system; Hi-Lo if left out.
    count: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct Coaching {
    count: Counts,
    /// `null` where the seat is not being asked anything.
    advice: Option<Advice>,
}

/// The count, and the exact value of each move for the cards seen so far
#[utoipa::path(
    get, path = "/tables/{table}/coach", tag = "practice", security(("token" = [])), params(("table" = String, Path), Asked),
    responses((status = OK, body = Coaching))
)]
async fn coach(
    State(app): State<App>,
    _: Me,
    client: Client,
    Table(table): Table,
    Query(asked): Query<Asked>,
) -> Reply<Coaching> {
    let system = asked
        .count
        .map_or_else(|| Ok(Count::hi_lo()), |name| name.parse())
        .map_err(Problem::invalid)?;
    let position = Position::from(table.sight());
    let count = position.counts(system);
    let view = table.view();
    let advice = match view.prompts.iter().find(|prompt| Some(prompt.seat) == asked.seat) {
        Some(prompt) => {
            let (seat, barred) = (prompt.seat, Vec::from_iter(prompt.unavailable.keys().copied()));
            app.queues.coach.run(client, move || Ok(position.advise(seat, &barred)?)).await?
        }
        None => None,
    };
    Ok(Json(Coaching { count, advice }))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Lately {
    /// How many of my latest rounds to cover: 100 at most, and if left out.
    rounds: Option<usize>,
}

/// My latest rounds at this table: the result, what best play expected, and the price of my errors
#[utoipa::path(
    get, path = "/tables/{table}/review", tag = "practice", security(("token" = [])), params(("table" = String, Path), Lately),
    responses((status = OK, body = Review))
)]
async fn review(
    State(app): State<App>,
    Me(player): Me,
    client: Client,
    Table(table): Table,
    Query(lately): Query<Lately>,
) -> Reply<Review> {
    let wanted = lately.rounds.unwrap_or(MOST_ROUNDS);
    if !(1..=MOST_ROUNDS).contains(&wanted) {
        return Err(Problem::invalid(format_args!("a review covers 1 to {MOST_ROUNDS} rounds")));
    }
    // Nothing is loaded before its turn.
    let place = app.queues.reviews.join(client)?;
    place.turn().await;
    // A checkpoint to start from may lie a whole shoe before the first round wanted.
    let timeline = table.timeline((wanted as u64 + 30) * EVENTS_A_ROUND).await?;
    let review = place.run(move || {
        let rounds = rounds_of(player.id, &timeline.events()?);
        let latest = &rounds[rounds.len().saturating_sub(wanted)..];
        Ok(latest.iter().try_fold(Review::default(), Review::with)?)
    });
    Ok(Json(review.await?))
}
