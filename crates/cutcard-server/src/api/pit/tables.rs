//! Running a table. The owner of a practice table may do the same there.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use cutcard_core::Seat;
use cutcard_exact::Analyser;
use cutcard_house::record::BotPlan;
use cutcard_house::table::{PitOrder, Settings, View};
use cutcard_house::{PlayerId, TableHandle};
use cutcard_strategy::PlayerFile;
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::app::App;
use crate::extract::{Body, OwnTable, PitBoss};
use crate::problem::{Problem, Reply};

pub(super) fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(open_table))
        .routes(routes!(change_table))
        .routes(routes!(pause))
        .routes(routes!(resume))
        .routes(routes!(shuffle))
        .routes(routes!(void))
        .routes(routes!(remove_player))
        .routes(routes!(close))
        .routes(routes!(seat_bot))
}

async fn give(table: TableHandle, order: PitOrder) -> Reply<Arc<View>> {
    Ok(Json(table.order(order).await?))
}

#[derive(Deserialize, ToSchema)]
struct Because {
    /// Up to 500 characters, for the table's public record.
    reason: String,
}

/// Open a table
#[utoipa::path(post, path = "/tables", tag = "pit", security(("token" = [])), request_body = Settings, responses((status = OK, body = View)))]
async fn open_table(
    State(app): State<App>,
    _: PitBoss,
    Body(settings): Body<Settings>,
) -> Reply<Arc<View>> {
    Ok(Json(app.house.open_table(&settings).await?.view()))
}

/// Change a table's settings
///
/// Rules wait for the next round, or for the next shoe if they need another.
#[utoipa::path(
    patch, path = "/tables/{table}", tag = "pit", security(("token" = [])), params(("table" = String, Path)),
    request_body = Settings, responses((status = OK, body = View))
)]
async fn change_table(
    OwnTable(table): OwnTable,
    Body(settings): Body<Settings>,
) -> Reply<Arc<View>> {
    give(table, PitOrder::Change(settings)).await
}

/// Start no more rounds for now
#[utoipa::path(
    post, path = "/tables/{table}/pause", tag = "pit", security(("token" = [])), params(("table" = String, Path)),
    responses((status = OK, body = View))
)]
async fn pause(OwnTable(table): OwnTable) -> Reply<Arc<View>> {
    give(table, PitOrder::Pause).await
}

/// Start rounds again
#[utoipa::path(
    post, path = "/tables/{table}/resume", tag = "pit", security(("token" = [])), params(("table" = String, Path)),
    responses((status = OK, body = View))
)]
async fn resume(OwnTable(table): OwnTable) -> Reply<Arc<View>> {
    give(table, PitOrder::Resume).await
}

/// Retire the shoe once the round is over
#[utoipa::path(
    post, path = "/tables/{table}/shuffle", tag = "pit", security(("token" = [])), params(("table" = String, Path)),
    request_body = Because, responses((status = OK, body = View))
)]
async fn shuffle(
    OwnTable(table): OwnTable,
    Body(Because { reason }): Body<Because>,
) -> Reply<Arc<View>> {
    give(table, PitOrder::Shuffle { reason }).await
}

/// Call off the round: settled bets stand, open stakes go back, and the shoe is retired
#[utoipa::path(
    post, path = "/tables/{table}/void", tag = "pit", security(("token" = [])), params(("table" = String, Path)),
    request_body = Because, responses((status = OK, body = View))
)]
async fn void(
    OwnTable(table): OwnTable,
    Body(Because { reason }): Body<Because>,
) -> Reply<Arc<View>> {
    give(table, PitOrder::Void { reason }).await
}

#[derive(Deserialize, ToSchema)]
struct Removal {
    /// The player or the bot.
    player: PlayerId,
    /// Up to 500 characters, for the table's public record.
    reason: String,
}

/// Stand a player's hands, and cash them out once the round is over
#[utoipa::path(
    post, path = "/tables/{table}/remove", tag = "pit", security(("token" = [])), params(("table" = String, Path)),
    request_body = inline(Removal), responses((status = OK, body = View))
)]
async fn remove_player(
    OwnTable(table): OwnTable,
    Body(Removal { player, reason }): Body<Removal>,
) -> Reply<Arc<View>> {
    give(table, PitOrder::Remove { player, reason }).await
}

/// Close a table
///
/// A round in progress plays on. With its settlement everyone is cashed out and the shoe is retired.
#[utoipa::path(
    post, path = "/tables/{table}/close", tag = "pit", security(("token" = [])), params(("table" = String, Path)),
    responses((status = OK, body = View))
)]
async fn close(OwnTable(table): OwnTable) -> Reply<Arc<View>> {
    give(table, PitOrder::Close).await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewBot {
    /// The last free seat if left out.
    seat: Option<Seat>,
    /// The name at the table; `Bot` if left out.
    name: Option<String>,
    /// The text of a player file; a flat bettor if left out.
    #[serde(default)]
    player: String,
    /// The text of a chart; basic strategy for the table's rules if left out.
    chart: Option<String>,
}

/// Seat a bot, which bets when a person does and gives up its seat to one
#[utoipa::path(
    post, path = "/tables/{table}/bots", tag = "pit", security(("token" = [])), params(("table" = String, Path)),
    request_body = NewBot, responses((status = OK, body = View))
)]
async fn seat_bot(
    State(app): State<App>,
    OwnTable(table): OwnTable,
    Body(bot): Body<NewBot>,
) -> Reply<Arc<View>> {
    let file = PlayerFile::from_toml(&bot.player).map_err(Problem::invalid)?;
    let chart = match (bot.chart, file.chart()) {
        (Some(chart), _) => chart,
        (None, Some(_)) => {
            return Err(Problem::invalid(
                "the player file names a chart; send that chart's text as well",
            ));
        }
        (None, None) => {
            let rules = table.view().rules.clone();
            app.odds.analyse(move || Analyser::new(&rules).basic_strategy()).await??.to_csv()
        }
    };
    let name = bot.name.as_deref().unwrap_or("Bot");
    Ok(Json(
        app.house.seat_bot(&table, bot.seat, name, BotPlan { player: bot.player, chart }).await?,
    ))
}
