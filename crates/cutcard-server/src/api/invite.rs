//! The link to give a friend, which is often not the one in the host's own address bar.

use std::net::SocketAddr;

use axum::Json;
use axum::http::header;
use axum::http::request::Parts;
use cutcard_table::{RoomCode, TableId};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use crate::app::{App, Route};
use crate::extract::Query;
use crate::guard::{hosts, is_from_this_machine};
use crate::problem::{Problem, Reply};
use crate::share::{home_addresses, qr_code};
use crate::site::Origin;

pub(super) fn routes() -> Vec<Route> {
    vec![routes!(invite)]
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Destination {
    /// The table to lead to.
    table: Option<String>,
    /// Or the code of the room to lead to. With neither, the link leads to the lobby.
    room: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct Invitation {
    link: String,
    reach: Reach,
    /// The link's QR code with its margin: a string for each row, in which `1` is dark.
    qr: Vec<String>,
}

/// Who can open a link: anyone (`public`), those on the same `network`, or only this machine,
/// because the server is `not_shared` or the machine is on `no_network`.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum Reach {
    Public,
    Network,
    NotShared,
    NoNetwork,
}

/// The link by which friends get in, and its QR code
///
/// It has the server's public URL if there is one. Otherwise a caller on the server's own machine
/// gets its address on the home network, and any other gets the address that they called.
#[utoipa::path(get, path = "/invite", params(Destination), responses((status = OK, body = Invitation)))]
async fn invite(app: App, Query(to): Query<Destination>, parts: Parts) -> Reply<Invitation> {
    let table = to.table.map(|id| id.parse::<TableId>()).transpose()?;
    let (site, reach) = way_in(&app, &parts).await?;
    let link = match (table, to.room.map(|code| code.parse::<RoomCode>()).transpose()?) {
        (Some(id), _) => format!("{site}/table/{id}"),
        (None, Some(code)) => format!("{site}/room/{code}"),
        (None, None) => format!("{site}/"),
    };
    let row = |row: Vec<bool>| row.into_iter().map(|dark| if dark { '1' } else { '0' }).collect();
    let qr = qr_code(&link).into_iter().flatten().map(row).collect();
    Ok(Json(Invitation { link, reach, qr }))
}

async fn way_in(app: &App, parts: &Parts) -> Result<(String, Reach), Problem> {
    let (host, urls) = (hosts::host(&parts.headers), &app.options.public_urls);
    let public = urls.iter().find(|url| hosts::has_name(url, &host)).or(urls.first());
    if let Some(site) = public.and_then(|url| Origin::of_url(url)) {
        return Ok((site.to_string(), Reach::Public));
    }
    let listening = app.listening;
    let is_shared = !listening.ip().to_canonical().is_loopback();
    let mut reach = if hosts::is_loopback(&host) { Reach::NotShared } else { Reach::Network };
    if is_shared && is_from_this_machine(parts, &app.options) {
        // Looked up each time, as a laptop moves between networks. Windows is slow to answer.
        let found = tokio::task::spawn_blocking(move || home_addresses(listening.ip())).await;
        if let Some(&address) = found.unwrap_or_default().first() {
            let address = SocketAddr::new(address, listening.port());
            return Ok((format!("http://{address}"), Reach::Network));
        }
        reach = Reach::NoNetwork;
    }
    // Only the page's own address tells that a proxy in front speaks TLS.
    let page = parts.headers.get(header::REFERER).map(|page| page.as_bytes());
    let is_secure =
        page.is_some_and(|page| page.starts_with(format!("https://{host}/").as_bytes()));
    let site = format!("{}://{host}", if is_secure { "https" } else { "http" }).parse::<Origin>();
    Ok((site.map_err(|why| Problem::invalid(format_args!("Host: {why}")))?.to_string(), reach))
}
