//! What every handler shares.

use std::num::NonZeroU32;
use std::ops::Deref;
use std::sync::Arc;

use cutcard_house::{Caller, House};
use tokio::sync::watch;

use crate::guard::{Capacity, Rates};
use crate::odds::OddsBoard;
use crate::problem::Problem;
use crate::relay::Relay;
use crate::work::Queues;

/// How a server is run.
#[derive(Clone)]
#[non_exhaustive]
pub struct Options {
    /// The addresses by which browsers reach the server, such as `https://cards.example`. An IP
    /// address, `localhost` and a home network's names need not be listed.
    pub public_urls: Vec<String>,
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

#[derive(Clone)]
pub(crate) struct App(Arc<Shared>);

pub(crate) struct Shared {
    pub(crate) house: House,
    pub(crate) options: Options,
    pub(crate) rates: Rates,
    pub(crate) capacity: Capacity,
    pub(crate) relay: Relay,
    pub(crate) odds: OddsBoard,
    pub(crate) queues: Queues,
    /// Turns true when the server is asked to stop.
    pub(crate) stopping: watch::Sender<bool>,
}

impl App {
    pub(crate) fn new(house: House, options: Options) -> App {
        let (rates, stopping) = (Rates::new(&options), watch::Sender::new(false));
        App(Arc::new(Shared {
            house,
            capacity: Capacity::new(&options),
            relay: Relay::new(),
            options,
            rates,
            odds: OddsBoard::default(),
            queues: Queues::default(),
            stopping,
        }))
    }

    /// Finds whose a token is, and counts the call against them.
    pub(crate) async fn admit(&self, token: &str) -> Result<Caller, Problem> {
        let caller = self.house.authenticate(token).await?;
        if let Caller::Player(player) = &caller {
            self.rates.admit_command(player.id)?;
        }
        Ok(caller)
    }

    pub(crate) fn is_stopping(&self) -> bool {
        *self.stopping.borrow()
    }

    /// Ends when the server is asked to stop.
    pub(crate) async fn stopped(&self) {
        // The sender lives in `self`, so waiting cannot fail.
        let _ = self.stopping.subscribe().wait_for(|stopping| *stopping).await;
    }
}

impl Deref for App {
    type Target = Shared;

    fn deref(&self) -> &Shared {
        &self.0
    }
}
