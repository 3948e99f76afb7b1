//! What every handler shares.

use std::convert::Infallible;
use std::net::SocketAddr;
use std::ops::Deref;
use std::sync::Arc;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use cutcard_core::Rules;
use cutcard_house::{Caller, House};
use cutcard_lab::{Odds, OddsCache};
use tokio::sync::watch;
use utoipa_axum::router::UtoipaMethodRouter;

use crate::guard::{Capacity, Client, KnownCodes, Rates};
use crate::options::Options;
use crate::problem::Problem;
use crate::relay::Relay;
use crate::work::{Nights, Queues};

/// The handlers of one path, and their part of the OpenAPI document.
pub(crate) type Route = UtoipaMethodRouter<App>;

#[derive(Clone)]
pub(crate) struct App(Arc<Shared>);

pub(crate) struct Shared {
    pub(crate) house: House,
    pub(crate) options: Options,
    pub(crate) listening: SocketAddr,
    pub(crate) rates: Rates,
    pub(crate) codes: KnownCodes,
    pub(crate) capacity: Capacity,
    pub(crate) relay: Relay,
    pub(crate) odds: OddsCache,
    pub(crate) nights: Nights,
    pub(crate) queues: Queues,
    /// Turns true when the server is asked to stop.
    pub(crate) stopping: watch::Sender<bool>,
}

impl App {
    pub(crate) fn new(house: House, options: Options, listening: SocketAddr) -> App {
        let (rates, stopping) = (Rates::new(&options), watch::Sender::new(false));
        App(Arc::new(Shared {
            house,
            capacity: Capacity::new(&options),
            relay: Relay::new(),
            options,
            listening,
            rates,
            codes: KnownCodes::default(),
            odds: OddsCache::default(),
            nights: Nights::default(),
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

    /// The job stores its answer, so that is kept even if the caller has stopped waiting.
    pub(crate) async fn odds_of(&self, rules: &Rules, client: Client) -> Result<Odds, Problem> {
        if let Some(odds) = self.odds.known(rules) {
            return Ok(odds);
        }
        let (app, rules) = (self.clone(), rules.clone());
        self.queues.studies.join(client)?.run(move || Ok(app.odds.work_out(&rules)?)).await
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

impl FromRequestParts<App> for App {
    type Rejection = Infallible;

    async fn from_request_parts(_: &mut Parts, app: &App) -> Result<App, Infallible> {
        Ok(app.clone())
    }
}

impl Deref for App {
    type Target = Shared;

    fn deref(&self) -> &Shared {
        &self.0
    }
}
