//! Calls to a server's routes.

use std::fmt::Display;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use cutcard_core::Refusal;
use cutcard_table::{Hex, Listing, PlayerCommand, PlayerOrder, TableId, View};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use ureq::Agent;
use ureq::http::{Method, Request, StatusCode};
use ureq::tls::{RootCerts, TlsConfig};

use crate::error::Error;
use crate::interrupt::{self, POLL};

/// How long a call may take, and how long a command is sent again for.
const PATIENCE: Duration = Duration::from_secs(15);
const BETWEEN_TRIES: Duration = Duration::from_millis(250);

/// Why something was not done, worded for the player.
#[derive(Debug, Deserialize)]
pub(crate) struct Rejection {
    pub(crate) message: String,
    /// What the server answered, if it did.
    #[serde(skip)]
    status: Option<StatusCode>,
}

impl Rejection {
    pub(crate) fn new(message: impl Display) -> Rejection {
        Rejection { message: message.to_string(), status: None }
    }

    pub(crate) fn is_unauthorised(&self) -> bool {
        self.status == Some(StatusCode::UNAUTHORIZED)
    }

    pub(crate) fn is_conflict(&self) -> bool {
        self.status == Some(StatusCode::CONFLICT)
    }

    /// Whether a call that failed so may succeed if it is made again.
    fn is_passing(&self) -> bool {
        self.status.is_none_or(|status| matches!(status.as_u16(), 429 | 502..=504))
    }
}

impl From<Refusal> for Rejection {
    fn from(refusal: Refusal) -> Rejection {
        Rejection::new(refusal)
    }
}

impl From<Rejection> for Error {
    fn from(rejection: Rejection) -> Error {
        match rejection.status {
            Some(StatusCode::BAD_REQUEST | StatusCode::NOT_FOUND) => {
                Error::Input(rejection.message)
            }
            _ => Error::Server(rejection.message),
        }
    }
}

pub(crate) struct Client {
    pub(crate) origin: String,
    pub(crate) token: Option<String>,
    agent: Agent,
}

impl Client {
    /// The token goes to `origin` alone: through no proxy, and after no redirect.
    pub(crate) fn new(origin: String) -> Client {
        // This fails only where the process has chosen its cryptography already.
        #[expect(
            deprecated,
            reason = "ring has no post-quantum key exchange, but builds in seconds"
        )]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let direct = Agent::config_builder().proxy(None).max_redirects(0);
        let roots = TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build();
        let config =
            direct.tls_config(roots).http_status_as_error(false).timeout_global(Some(PATIENCE));
        Client { origin, token: None, agent: config.build().into() }
    }

    pub(crate) fn get<T: DeserializeOwned>(&self, route: &str) -> Result<T, Rejection> {
        self.call(Method::GET, route, String::new())
    }

    pub(crate) fn post<T: DeserializeOwned>(
        &self,
        route: &str,
        body: &impl Serialize,
    ) -> Result<T, Rejection> {
        self.call(Method::POST, route, serde_json::to_string(body).map_err(Rejection::new)?)
    }

    /// Sends an order until it is answered. Its id stays the same, so it is carried out once.
    pub(crate) fn command(&self, table: TableId, order: PlayerOrder) -> Result<View, Rejection> {
        let command = PlayerCommand { id: Client::nonce()?, order };
        let began = Instant::now();
        let has_time = || began.elapsed() < PATIENCE && !interrupt::is_overdue();
        loop {
            match self.post(&format!("/tables/{table}/commands"), &command) {
                Err(rejection) if rejection.is_passing() && has_time() => {
                    thread::sleep(BETWEEN_TRIES)
                }
                answer => return answer,
            }
        }
    }

    /// Text that nobody could have guessed.
    pub(crate) fn nonce() -> Result<String, Rejection> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).map_err(Rejection::new)?;
        Ok(Hex(bytes).to_string())
    }

    pub(crate) fn lobby(&self) -> Result<Vec<Listing>, Rejection> {
        #[derive(Deserialize)]
        struct Lobby {
            tables: Vec<Listing>,
        }
        self.get("/tables").map(|lobby: Lobby| lobby.tables)
    }

    /// The table with this id, or the first with this name however it is spelt.
    pub(crate) fn find_table(&self, named: &str) -> Result<TableId, Rejection> {
        if let Ok(id) = named.trim().parse() {
            return Ok(id);
        }
        let letters = |name: &str| name.to_lowercase().replace([' ', '-', '_', ':'], "");
        let table = self.lobby()?.into_iter().find(|table| letters(&table.name) == letters(named));
        table.map(|table| table.id).ok_or_else(|| Rejection {
            message: format!("there is no table called {named:.40}"),
            status: Some(StatusCode::NOT_FOUND),
        })
    }

    fn call<T: DeserializeOwned>(
        &self,
        method: Method,
        route: &str,
        body: String,
    ) -> Result<T, Rejection> {
        let origin = &self.origin;
        let mut request = Request::builder().method(method).uri(format!("{origin}/api/v1{route}"));
        if let Some(token) = &self.token {
            request = request.header("Authorization", format!("Bearer {token}"));
        }
        let request = request.header("Content-Type", "application/json").body(body);
        let (status, text) = self
            .exchange(request.map_err(Rejection::new)?)
            .map_err(|cause| Rejection::new(format_args!("cannot reach {origin}: {cause}")))?;
        let foreign = |_| Rejection {
            message: format!("{origin} does not answer as a cutcard server does ({status})"),
            status: Some(status),
        };
        if status.is_success() {
            return serde_json::from_str(&text).map_err(foreign);
        }
        Err(Rejection { status: Some(status), ..serde_json::from_str(&text).map_err(foreign)? })
    }

    /// Waits on another thread, so that Ctrl-C need not wait for a silent server.
    fn exchange(&self, request: Request<String>) -> Result<(StatusCode, String), String> {
        let (agent, (sender, answer)) = (self.agent.clone(), mpsc::channel());
        thread::spawn(move || {
            let read = agent.run(request).and_then(|mut response| {
                Ok((response.status(), response.body_mut().read_to_string()?))
            });
            drop(sender.send(read));
        });
        loop {
            match answer.recv_timeout(POLL) {
                Ok(Err(ureq::Error::Io(cause))) => return Err(cause.to_string()),
                Ok(read) => return read.map_err(|cause| cause.to_string()),
                Err(RecvTimeoutError::Timeout) if !interrupt::is_overdue() => {}
                Err(_) => return Err("it has not answered".to_owned()),
            }
        }
    }
}
