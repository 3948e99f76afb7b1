//! A table over a WebSocket: its events as they happen, and commands if the client likes.

use std::net::IpAddr;
use std::pin::pin;
use std::time::{Duration, SystemTime};

use axum::body::Bytes;
use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade, close_code};
use axum::response::Response;
use cutcard_house::TableHandle;
use cutcard_table::{Millis, PlayerCommand, Status, Update};
use futures_util::{FutureExt, SinkExt};
use serde::{Deserialize, Serialize};
use tokio::time::{Instant, interval_at, sleep};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use crate::app::{App, Route};
use crate::extract::{Address, Me, Query, Table};
use crate::guard::Client;
use crate::problem::Problem;

const LARGEST_MESSAGE: usize = 4 << 10;
/// A client is dropped after this many refusals in a row.
const MOST_REFUSALS: u32 = 100;
/// Pings keep proxies from closing a quiet table's sockets. They also find out a client that has
/// vanished.
const PING_EVERY: Duration = Duration::from_secs(25);
/// A page cannot see pings, so it may ask for a message after this much silence.
const HEARTBEAT: Duration = Duration::from_secs(2);

pub(super) fn routes() -> Vec<Route> {
    vec![routes!(live)]
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Resume {
    /// The number of the last event that the client has; without it, events start from now.
    #[serde(alias = "seq")]
    after: Option<u64>,
    /// Send the view with each update.
    #[serde(default)]
    view: bool,
    /// Send `{"now": …}` after each two seconds of silence, by which a page knows that it is connected.
    #[serde(default)]
    heartbeat: bool,
}

/// A command as a WebSocket message.
#[derive(Deserialize, ToSchema)]
pub(super) struct LiveCommand {
    /// The player's token.
    token: String,
    #[serde(flatten)]
    command: PlayerCommand,
}

/// The answer to a command that came over a WebSocket.
#[derive(Serialize, ToSchema)]
pub(super) struct Receipt {
    /// The command's id, if it could be read.
    id: Option<String>,
    /// The table's last event once the command was durable, unless it was refused.
    #[serde(skip_serializing_if = "Option::is_none")]
    seq: Option<u64>,
    /// Why it was refused, if it was.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<cutcard_api::Problem>)]
    refused: Option<Problem>,
}

/// A WebSocket that sends an `Update` for each step of the table
///
/// The first comes at once, even if it has no events. The client may send a `LiveCommand`, and
/// gets a `Receipt` for it.
#[utoipa::path(get, path = "/tables/{table}/live", params(Resume), responses((status = SWITCHING_PROTOCOLS, body = Update)))]
async fn live(
    app: App,
    Address(address): Address,
    Table(table): Table,
    Query(resume): Query<Resume>,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Result<Response, Problem> {
    let upgrade = upgrade.map_err(|_| Problem::invalid("this route is a WebSocket"))?;
    let place = app.capacity.admit_socket(address)?;
    let upgrade = upgrade.max_message_size(LARGEST_MESSAGE).max_frame_size(LARGEST_MESSAGE);
    Ok(upgrade.read_buffer_size(1 << 10).on_upgrade(async move |mut socket| {
        let (_place, open) = (place, metrics::gauge!("cutcard_websockets"));
        open.increment(1);
        if let Ok(code) = converse(&app, address, &table, resume, &mut socket).await {
            // The client may have left first.
            let _ = socket.send(Message::Close(Some(CloseFrame { code, reason: "".into() }))).await;
        }
        open.decrement(1);
    }))
}

/// Returns the code to close with. A client that stops reading fails its connection's writes.
async fn converse(
    app: &App,
    address: IpAddr,
    table: &TableHandle,
    resume: Resume,
    socket: &mut WebSocket,
) -> Result<u16, axum::Error> {
    let mut updates = table.subscribe(resume.after);
    let mut pings = interval_at(Instant::now() + PING_EVERY, PING_EVERY);
    let mut stopped = pin!(app.stopped());
    let (mut refusals, timings) = (0, metrics::histogram!("cutcard_socket_command_seconds"));
    while refusals < MOST_REFUSALS {
        let outgoing = tokio::select! {
            biased;
            () = &mut stopped => return Ok(close_code::RESTART),
            update = updates.next(resume.view) => match update {
                Ok(Some(update)) => Message::text(&*update),
                _ if table.view().status == Status::Closed => return Ok(close_code::NORMAL),
                _ => return Ok(close_code::AGAIN),
            },
            incoming = socket.recv() => match incoming {
                Some(Ok(Message::Text(text))) => {
                    let began = Instant::now();
                    let receipt = answer(app, address, table, text.as_bytes()).await;
                    timings.record(began.elapsed());
                    let is_nonsense = receipt.refused.as_ref().is_some_and(|problem| !problem.is_passing());
                    refusals = if is_nonsense { refusals + 1 } else { 0 };
                    let receipt = Message::text(serde_json::to_string(&receipt).unwrap_or_default());
                    // The receipt and the command's own update leave in one packet.
                    match updates.next(resume.view).now_or_never() {
                        Some(Ok(Some(update))) => {
                            socket.feed(receipt).await?;
                            Message::text(&*update)
                        }
                        _ => receipt,
                    }
                }
                Some(Ok(_)) => continue,
                Some(Err(_)) => return Ok(close_code::SIZE),
                None => return Ok(close_code::NORMAL),
            },
            _ = pings.tick() => Message::Ping(Bytes::new()),
            () = async { sleep(HEARTBEAT).await }, if resume.heartbeat => {
                Message::text(serde_json::json!({ "now": Millis::from(SystemTime::now()) }).to_string())
            }
        };
        socket.send(outgoing).await?;
    }
    Ok(close_code::POLICY)
}

async fn answer(app: &App, address: IpAddr, table: &TableHandle, json: &[u8]) -> Receipt {
    let parsed = cutcard_api::parse::<LiveCommand>(json);
    let id = parsed.as_ref().ok().map(|live| live.command.id.clone());
    let outcome = async {
        let LiveCommand { token, command } = parsed?;
        let client = Client::new(address, Some(&token));
        let _place = app.capacity.admit_request(client, 0)?;
        let Me(player) = app.admit(&token).await?.try_into()?;
        let view = app.capacity.lanes.pass(client, "live", table.command(&player, command)).await?;
        Ok::<_, Problem>(view.seq)
    };
    match outcome.await {
        Ok(seq) => Receipt { id, seq: Some(seq), refused: None },
        Err(problem) => Receipt { id, seq: None, refused: Some(problem) },
    }
}
