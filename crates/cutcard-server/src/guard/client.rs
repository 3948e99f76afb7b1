//! Who is asking, as far as that can be told before any work is done for them.

use std::convert::Infallible;
use std::hash::{BuildHasher, RandomState};
use std::net::{IpAddr, Ipv6Addr};
use std::sync::LazyLock;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;

use crate::app::App;
use crate::extract::{Address, bearer};

static HASHER: LazyLock<RandomState> = LazyLock::new(RandomState::new);

/// A token at an address, or all at an address who show none. The token is not checked, so made-up
/// ones get their address's share and no more.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Client {
    pub(crate) address: IpAddr,
    pub(super) token: Option<u64>,
}

impl Client {
    pub(crate) fn new(address: IpAddr, token: Option<&str>) -> Client {
        Client { address: household(address), token: token.map(|token| HASHER.hash_one(token)) }
    }

    pub(crate) fn of(parts: &Parts, app: &App) -> Client {
        Client::new(Address::of(parts, app).0, bearer(&parts.headers))
    }
}

impl FromRequestParts<App> for Client {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Client, Infallible> {
        Ok(Client::of(parts, app))
    }
}

/// One household has a whole /64 of IPv6 addresses.
pub(crate) fn household(address: IpAddr) -> IpAddr {
    match address {
        IpAddr::V4(_) => address,
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
    }
}
