//! The parts of a request, each refused in the API's own form when it is wrong.

use std::convert::Infallible;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use axum::body::Bytes;
use axum::extract::{FromRequest, FromRequestParts, RawPathParams, Request};
use axum::http::request::Parts;
use axum::http::{HeaderMap, header};
use cutcard_core::in_plain_words;
use cutcard_house::{AuthenticatedPlayer, Caller, TableHandle};
use cutcard_table::{Error, ErrorKind, TableId};
use serde::de::DeserializeOwned;

use crate::app::App;
use crate::guard::{Client, Connection};
use crate::problem::Problem;
use crate::relay::relayed_for;

/// A JSON body, whatever its content type. An empty body or `null` reads as `{}`.
pub(crate) struct Body<T>(pub(crate) T);

impl<T: DeserializeOwned> FromRequest<App> for Body<T> {
    type Rejection = Problem;

    async fn from_request(request: Request, _: &App) -> Result<Body<T>, Problem> {
        Ok(Body(cutcard_api::parse_body(&read_body(request.into_body()).await?)?))
    }
}

/// A body, which has arrived whole and within its limit before any handler is called.
pub(crate) async fn read_body(body: axum::body::Body) -> Result<Bytes, Problem> {
    axum::body::to_bytes(body, usize::MAX).await.map_err(Problem::invalid)
}

pub(crate) struct Query<T>(pub(crate) T);

impl<T: DeserializeOwned> FromRequestParts<App> for Query<T> {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &App) -> Result<Query<T>, Problem> {
        let query = axum::extract::Query::try_from_uri(&parts.uri);
        query.map(|query| Query(query.0)).map_err(|refused| {
            let text = refused.body_text();
            Problem::invalid(in_plain_words(
                text.split_once(": ").map_or(&*text, |(_, cause)| cause),
            ))
        })
    }
}

pub(crate) struct Path<T>(pub(crate) T);

impl<T: DeserializeOwned + Send> FromRequestParts<App> for Path<T> {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Path<T>, Problem> {
        let path = axum::extract::Path::from_request_parts(parts, app).await;
        path.map(|path| Path(path.0))
            .map_err(|_| Error::not_found("there is nothing at that address").into())
    }
}

/// The table that the route's `{table}` names.
pub(crate) struct Table(pub(crate) TableHandle);

impl FromRequestParts<App> for Table {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Table, Problem> {
        Ok(Table(app.house.table(table_named(parts).await?).await?))
    }
}

/// The id in the route's `{table}`. A route without one names no table.
pub(crate) async fn table_named(parts: &mut Parts) -> Result<TableId, Error> {
    let params = RawPathParams::from_request_parts(parts, &()).await.ok();
    let id = params.iter().flatten().find_map(|(name, id)| (name == "table").then_some(id));
    id.unwrap_or_default().parse()
}

/// The bearer token, not yet checked.
pub(crate) fn token(headers: &HeaderMap) -> Result<&str, Problem> {
    bearer(headers).ok_or_else(|| unauthorised("send Authorization: Bearer TOKEN"))
}

pub(crate) fn bearer(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) = headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| token.trim())
}

pub(crate) fn unauthorised(message: &str) -> Problem {
    Error::new(ErrorKind::Unauthorised, "unauthorised", message).into()
}

/// The player who is calling.
pub(crate) struct Me(pub(crate) AuthenticatedPlayer);

impl TryFrom<Caller> for Me {
    type Error = Problem;

    fn try_from(caller: Caller) -> Result<Me, Problem> {
        match caller {
            Caller::Player(player) => Ok(Me(player)),
            Caller::Pit => {
                Err(Error::forbidden("that takes a player's token, not the pit boss's").into())
            }
        }
    }
}

impl FromRequestParts<App> for Me {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Me, Problem> {
        app.admit(token(&parts.headers)?).await?.try_into()
    }
}

/// Proof that the pit boss is calling.
pub(crate) struct PitBoss;

impl FromRequestParts<App> for PitBoss {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<PitBoss, Problem> {
        match app.admit(token(&parts.headers)?).await? {
            Caller::Pit => Ok(PitBoss),
            Caller::Player(_) => Err(Error::forbidden("only the pit boss can do that").into()),
        }
    }
}

/// A table that the caller runs: any as the pit boss, or their own practice table.
pub(crate) struct OwnTable(pub(crate) TableHandle);

impl FromRequestParts<App> for OwnTable {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<OwnTable, Problem> {
        let caller = app.admit(token(&parts.headers)?).await?;
        let Table(table) = Table::from_request_parts(parts, app).await?;
        match caller {
            Caller::Pit => Ok(OwnTable(table)),
            Caller::Player(player) if table.view().owner == Some(player.id) => Ok(OwnTable(table)),
            _ => {
                Err(Error::forbidden("only the pit boss, or a practice table's owner, can do that")
                    .into())
            }
        }
    }
}

impl FromRequestParts<App> for Client {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Client, Infallible> {
        Ok(Client::new(Address::of(parts, app).0, bearer(&parts.headers)))
    }
}

/// Where a request came from.
pub(crate) struct Address(pub(crate) IpAddr);

impl FromRequestParts<App> for Address {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Address, Infallible> {
        Ok(Address::of(parts, app))
    }
}

impl Address {
    pub(crate) fn of(parts: &Parts, app: &App) -> Address {
        // The proxy adds the last address; any before it are the client's own claims.
        let header = parts
            .headers
            .get_all("x-forwarded-for")
            .iter()
            .next_back()
            .filter(|_| app.options.behind_proxy);
        let forwarded = header.and_then(|list| {
            let last = list.to_str().ok()?.rsplit(',').next()?.trim();
            let with_port = last.parse().map(|both: SocketAddr| both.ip());
            with_port.or_else(|_| last.trim_matches(['[', ']']).parse()).ok()
        });
        let peer = parts.extensions.get::<Connection>().map(|connection| connection.peer.ip());
        let client = relayed_for(app, &parts.headers).or(forwarded).or(peer);
        Address(client.unwrap_or(Ipv4Addr::UNSPECIFIED.into()).to_canonical())
    }
}
