//! What an operator may choose.

use std::num::NonZeroU32;

use crate::site::Origin;

/// How a server is run.
#[derive(Clone)]
pub struct Options {
    /// The addresses by which browsers reach the server, such as `https://cards.example`. An IP
    /// address, `localhost` and a home network's names need not be listed.
    pub public_urls: Vec<String>,
    /// Other sites whose pages may call the API, and frame any page but the pit's.
    pub allowed_origins: Vec<Origin>,
    /// Whether a proxy stands in front, whose `X-Forwarded-For` names the client.
    pub behind_proxy: bool,
    /// How many guests one address may bring in each minute, after five minutes' worth at once.
    pub guests_per_minute: NonZeroU32,
    /// How many commands and other calls one player may make each second, after five seconds' worth at once.
    pub commands_per_second: NonZeroU32,
    /// The most connections, WebSockets included, if the limit on open files allows as many.
    pub max_connections: NonZeroU32,
    /// The most requests and commands in progress.
    pub max_requests: NonZeroU32,
    /// The most WebSockets from one address other than this machine's.
    pub sockets_per_address: NonZeroU32,
    /// A token with which another machine may read `/metrics`, as it may with the pit boss's.
    pub metrics_token: Option<String>,
}

impl Default for Options {
    fn default() -> Options {
        let limit = |most| NonZeroU32::new(most).unwrap_or(NonZeroU32::MIN);
        Options {
            public_urls: Vec::new(),
            allowed_origins: Vec::new(),
            behind_proxy: false,
            guests_per_minute: limit(600),
            commands_per_second: limit(1000),
            max_connections: limit(50_000),
            max_requests: limit(4096),
            sockets_per_address: limit(1000),
            metrics_token: None,
        }
    }
}
