//! Passing a request on to the node that holds what it is about, so that any node serves any.

use std::net::IpAddr;
use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::extract::Request;
use axum::http::request::Parts;
use axum::http::{HeaderMap, HeaderValue, StatusCode, Uri, Version, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use cutcard_house::Node;
use cutcard_table::{Error, Hex, TableId};
use hyper::upgrade::OnUpgrade;
use hyper_util::client::legacy::Client;
use hyper_util::client::legacy::connect::{HttpConnector, capture_connection};
use hyper_util::rt::{TokioExecutor, TokioIo, TokioTimer};
use tokio::io::copy_bidirectional_with_sizes;
use tokio::time::{Instant, sleep};

use crate::app::App;
use crate::extract::{Address, read_body, table_named};
use crate::problem::Problem;

/// Holds the receiving node's pass, and the client's address.
const RELAYED: &str = "cutcard-relayed";
/// How long a request waits for another node to take over from one that does not answer.
const HOLD: Duration = Duration::from_secs(10);
const FIRST_PAUSE: Duration = Duration::from_millis(10);
const LONGEST_PAUSE: Duration = Duration::from_millis(250);
/// A relayed WebSocket's buffers, from the client and to it.
const BUFFERS: (usize, usize) = (512, 4 << 10);

/// Connections to the other nodes.
pub(crate) struct Relay(Client<HttpConnector, Body>);

impl Relay {
    pub(crate) fn new() -> Relay {
        let mut connector = HttpConnector::new();
        connector.set_nodelay(true);
        connector.set_connect_timeout(Some(Duration::from_secs(2)));
        let mut client = Client::builder(TokioExecutor::new());
        // Idle connections are given up before the other end would close them.
        client.pool_timer(TokioTimer::new()).pool_idle_timeout(Duration::from_secs(10));
        Relay(client.build(connector))
    }
}

/// The client's address, if another node has relayed this request.
pub(crate) fn relayed_for(app: &App, headers: &HeaderMap) -> Option<IpAddr> {
    let (pass, client) = headers.get(RELAYED)?.to_str().ok()?.split_once(' ')?;
    let (given, own) = (pass.parse::<Hex<16>>().ok()?, app.house.node()?.pass);
    // As numbers they are compared at one go, so the time taken gives nothing away.
    (u128::from_ne_bytes(given.0) == u128::from_ne_bytes(own.0)).then(|| client.parse().ok())?
}

/// Sends on each request whose `{table}` is on another node.
pub(crate) async fn to_its_node(
    app: App,
    request: Request,
    next: Next,
) -> Result<Response, Problem> {
    let (mut parts, mut body) = request.into_parts();
    if let Ok(table) = table_named(&mut parts).await {
        if parts.headers.contains_key(RELAYED) {
            // It goes no further, so none goes round in circles: its sender will look again.
            let is_ours = relayed_for(&app, &parts.headers).is_some()
                && app.house.locate_afresh(table).await?.is_none();
            if !is_ours {
                let message = "that is on another node";
                return Err(Problem::new(StatusCode::MISDIRECTED_REQUEST, "misdirected", message));
            }
        } else if let Some(node) = app.house.locate(table).await? {
            let bytes = read_body(body).await?;
            match Box::pin(pursue(&app, table, node, &mut parts, &bytes)).await? {
                Some(response) => return Ok(response),
                None => body = bytes.into(),
            }
        }
    }
    Ok(next.run(Request::from_parts(parts, body)).await)
}

/// Follows `table` from node to node until one answers, or it turns out to be here.
async fn pursue(
    app: &App,
    table: TableId,
    mut node: Node,
    parts: &mut Parts,
    body: &Bytes,
) -> Result<Option<Response>, Problem> {
    let (deadline, mut pause) = (Instant::now() + HOLD, FIRST_PAUSE);
    loop {
        if let Some(response) = ask(app, &node, parts, body).await? {
            metrics::counter!("cutcard_relayed_total").increment(1);
            return Ok(Some(response));
        }
        if Instant::now() >= deadline || app.is_stopping() {
            tracing::warn!(
                address = node.address,
                "cannot reach another node; is its --advertise right?"
            );
            return Err(unreachable());
        }
        sleep(pause).await;
        pause = LONGEST_PAUSE.min(pause * 2);
        let Some(found) = app.house.locate_afresh(table).await? else { return Ok(None) };
        node = found;
    }
}

fn unreachable() -> Problem {
    Problem::unavailable("the server that holds this does not answer; try again")
}

/// The node's answer, or `None` where there is none and it is safe to ask again.
async fn ask(
    app: &App,
    node: &Node,
    parts: &mut Parts,
    body: &Bytes,
) -> Result<Option<Response>, Problem> {
    let Address(client) = Address::of(parts, app);
    let is_upgrade = parts.extensions.get::<OnUpgrade>().is_some();
    let place = is_upgrade.then(|| app.capacity.admit_tunnel()).transpose()?;
    let mut request = relayed(parts, body, node, client, is_upgrade).map_err(Error::unavailable)?;
    let connection = capture_connection(&mut request);
    let answer = tokio::select! {
        answer = app.relay.0.request(request) => answer.map_err(|error| error.is_connect()),
        () = app.house.departure_of(node) => Err(connection.connection_metadata().is_none()),
    };
    let mut response = match answer {
        Ok(response) if response.status() == StatusCode::MISDIRECTED_REQUEST => return Ok(None),
        Ok(response) => response,
        Err(was_never_sent) if was_never_sent || parts.method.is_safe() => return Ok(None),
        Err(_) => return Err(unreachable()),
    };
    if response.status() != StatusCode::SWITCHING_PROTOCOLS {
        response.headers_mut().remove(header::CONNECTION);
    } else if let Some(near) = parts.extensions.remove::<OnUpgrade>() {
        let (app, node, far) = (app.clone(), node.clone(), hyper::upgrade::on(&mut response));
        tokio::spawn(async move {
            let _place = place;
            tokio::select! {
                _ = tunnel(near, far) => {}
                () = app.house.departure_of(&node) => {}
                () = app.stopped() => {}
            }
        });
    }
    Ok(Some(response.into_response()))
}

fn relayed(
    parts: &Parts,
    body: &Bytes,
    node: &Node,
    client: IpAddr,
    is_upgrade: bool,
) -> Result<Request, axum::http::Error> {
    let path = parts.uri.path_and_query().map_or("/", |path| path.as_str());
    let uri = Uri::builder().scheme("http").authority(node.address.as_str()).path_and_query(path);
    let request = Request::builder().method(&parts.method).uri(uri.build()?);
    let mut request = request.version(Version::HTTP_11).body(Body::from(body.clone()))?;
    let headers = request.headers_mut();
    headers.clone_from(&parts.headers);
    headers.remove(header::TRANSFER_ENCODING);
    headers.remove(header::EXPECT);
    if !is_upgrade {
        headers.remove(header::CONNECTION);
    }
    headers.insert(RELAYED, HeaderValue::try_from(format!("{} {client}", node.pass))?);
    Ok(request)
}

async fn tunnel(near: OnUpgrade, far: OnUpgrade) -> Option<()> {
    let (mut near, mut far) = (TokioIo::new(near.await.ok()?), TokioIo::new(far.await.ok()?));
    copy_bidirectional_with_sizes(&mut near, &mut far, BUFFERS.0, BUFFERS.1).await.ok().map(drop)
}
