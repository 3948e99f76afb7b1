//! Who is asking, as far as that can be told before any work is done for them.

use std::hash::{BuildHasher, RandomState};
use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::sync::LazyLock;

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
}

/// What is known of the connection that a request came on.
#[derive(Clone, Copy)]
pub(crate) struct Connection {
    pub(crate) peer: SocketAddr,
    /// Whether it is over the limit.
    pub(crate) is_surplus: bool,
}

/// One household has a whole /64 of IPv6 addresses.
pub(crate) fn household(address: IpAddr) -> IpAddr {
    match address {
        IpAddr::V4(_) => address,
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
    }
}
