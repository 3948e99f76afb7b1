//! Practice tables. A table of the house refuses all of this.

use std::sync::Arc;

use axum::Json;
use cutcard_core::{Card, Seat};
use cutcard_house::{Decision, Opener, PracticeOrder};
use cutcard_table::{ChosenCards, Settings, TableId, View};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::Once;
use crate::app::{App, Route};
use crate::extract::{Body, Me, Table};
use crate::guard::Client;
use crate::problem::{Problem, Reply};

const MOST_CARDS_AFTER: usize = 40;

pub(super) fn routes() -> Vec<Route> {
    vec![
        routes!(open_practice),
        routes!(replay),
        routes!(decisions),
        routes!(undo),
        routes!(redo),
        routes!(choose_hand),
    ]
}

/// Open a private table with any rules and free chips
///
/// It is played through the same routes as any table. Whoever has its id can join.
#[utoipa::path(post, path = "/practice", security(("token" = [])), request_body = Settings, responses((status = OK, body = View)))]
async fn open_practice(
    app: App,
    Me(player): Me,
    client: Client,
    Body(settings): Body<Settings>,
) -> Reply<Arc<View>> {
    let opener = Opener { player: player.id, address: Some(client.address) };
    Ok(Json(app.house.open_practice(opener, &settings).await?.view()))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct PastRound {
    /// Sent again with the same id, the order succeeds and changes nothing more.
    id: Option<String>,
    table: TableId,
    round: u64,
}

/// Open a practice table that deals my hands of a finished round again
///
/// The cards that I and the dealer were shown come in the same order, and then a fresh shuffle.
#[utoipa::path(post, path = "/practice/replay", security(("token" = [])), request_body = PastRound, responses((status = OK, body = View)))]
async fn replay(
    app: App,
    Me(player): Me,
    client: Client,
    Body(past): Body<PastRound>,
) -> Reply<Arc<View>> {
    let table =
        app.house.replay_round(&player, Some(client.address), past.table, past.round, past.id);
    Ok(Json(table.await?.view()))
}

#[derive(Serialize, ToSchema)]
struct Decisions {
    decisions: Vec<Decision>,
}

/// The round's decisions that can be undone or redone, in order
#[utoipa::path(get, path = "/tables/{table}/decisions", responses((status = OK, body = Decisions)))]
async fn decisions(Table(table): Table) -> Reply<Decisions> {
    Ok(Json(Decisions { decisions: table.decisions()? }))
}

/// Go back to before the last decision
#[utoipa::path(post, path = "/tables/{table}/undo", security(("token" = [])), request_body = Option<Once>, responses((status = OK, body = View)))]
async fn undo(
    Me(player): Me,
    Table(table): Table,
    Body(Once { id }): Body<Once>,
) -> Reply<Arc<View>> {
    Ok(Json(table.practise(player.id, PracticeOrder::Undo, id).await?))
}

/// Make the last undone decision again
#[utoipa::path(post, path = "/tables/{table}/redo", security(("token" = [])), request_body = Option<Once>, responses((status = OK, body = View)))]
async fn redo(
    Me(player): Me,
    Table(table): Table,
    Body(Once { id }): Body<Once>,
) -> Reply<Arc<View>> {
    Ok(Json(table.practise(player.id, PracticeOrder::Redo, id).await?))
}

/// Cards are typed as in `8 8` or `AS 7d`.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct ChosenHand {
    /// Sent again with the same id, the order succeeds and changes nothing more.
    id: Option<String>,
    /// The seat that gets the hand.
    seat: Seat,
    /// Its two cards.
    cards: String,
    /// The dealer's upcard, and perhaps the hole card.
    dealer: String,
    /// Up to 40 cards that come after the deal.
    #[serde(default)]
    then: String,
}

/// Choose the cards that the next round starts with; the rest are freshly shuffled
#[utoipa::path(post, path = "/tables/{table}/hand", security(("token" = [])), request_body = ChosenHand, responses((status = OK, body = View)))]
async fn choose_hand(
    Me(player): Me,
    Table(table): Table,
    Body(hand): Body<ChosenHand>,
) -> Reply<Arc<View>> {
    let read = |text| Card::parse_many(text).map_err(Problem::invalid);
    let cards = read(&hand.cards)?
        .try_into()
        .map_err(|_| Problem::invalid("a hand starts with two cards"))?;
    let (upcard, hole) = match read(&hand.dealer)?[..] {
        [upcard] => (upcard, None),
        [upcard, hole] => (upcard, Some(hole)),
        _ => {
            return Err(Problem::invalid(
                "the dealer starts with an upcard, and perhaps a hole card",
            ));
        }
    };
    let then = read(&hand.then)?;
    if then.len() > MOST_CARDS_AFTER {
        return Err(Problem::invalid(format_args!(
            "{MOST_CARDS_AFTER} cards at most can follow the deal"
        )));
    }
    let chosen = ChosenCards { hands: vec![(hand.seat, cards)], upcard, hole, then };
    Ok(Json(table.practise(player.id, PracticeOrder::Choose(chosen), hand.id).await?))
}
