//! How much the server takes on at once. What is over a limit is refused at once, not queued.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use axum::extract::{Request, State};
use axum::middleware::Next;
use axum::response::Response;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::timeout;

use super::rates::household;
use crate::app::{App, Options};
use crate::listen::Connection;
use crate::problem::Problem;

/// Connections over the limit that stay long enough to hear why. Any more are simply closed.
const SURPLUS_CONNECTIONS: usize = 64;
/// Open files that are kept back for those, the database and the other nodes.
const SPARE_FILES: usize = 192;
/// How long a request may take to be answered.
const PATIENCE: Duration = Duration::from_secs(60);

/// A place under a limit, given back when it is dropped.
pub(crate) type Place = OwnedSemaphorePermit;

pub(crate) struct Capacity {
    connections: Limit,
    surplus: Limit,
    requests: Limit,
    sockets: Arc<Mutex<HashMap<IpAddr, u32>>>,
    sockets_per_address: u32,
}

struct Limit {
    most: usize,
    places: Arc<Semaphore>,
}

impl Limit {
    fn new(most: usize) -> Limit {
        Limit { most, places: Arc::new(Semaphore::new(most)) }
    }

    fn take(&self) -> Option<Place> {
        self.places.clone().try_acquire_owned().ok()
    }

    fn taken(&self) -> usize {
        self.most - self.places.available_permits()
    }
}

impl Capacity {
    pub(crate) fn new(options: &Options) -> Capacity {
        let wanted = options.max_connections.get() as usize;
        let files =
            rlimit::increase_nofile_limit(u64::MAX).map_or(usize::MAX, |most| most as usize);
        let connections = wanted.min(files.saturating_sub(SPARE_FILES).max(1));
        if connections < wanted {
            tracing::debug!(connections, "the limit on open files allows fewer connections");
        }
        Capacity {
            connections: Limit::new(connections),
            surplus: Limit::new(SURPLUS_CONNECTIONS),
            requests: Limit::new(options.max_requests.get() as usize),
            sockets: Arc::default(),
            sockets_per_address: options.sockets_per_address.get(),
        }
    }

    /// A place for a new connection, and whether it is only there to be refused.
    pub(crate) fn admit_connection(&self) -> Option<(Place, bool)> {
        let within = self.connections.take().map(|place| (place, false));
        within.or_else(|| Some((self.surplus.take()?, true)))
    }

    /// A place for a connection of our own, to relay a WebSocket.
    pub(crate) fn admit_tunnel(&self) -> Result<Place, Problem> {
        self.connections.take().ok_or_else(|| Problem::full("connections", self.connections.most))
    }

    pub(crate) fn admit_request(&self) -> Result<Place, Problem> {
        self.requests.take().ok_or_else(|| Problem::full("requests", self.requests.most))
    }

    /// Counts a WebSocket against its address. This machine's own may have any number.
    pub(crate) fn admit_socket(&self, address: IpAddr) -> Result<Option<SocketPlace>, Problem> {
        if address.is_loopback() {
            return Ok(None);
        }
        let address = household(address);
        let mut sockets = self.sockets.lock().unwrap_or_else(PoisonError::into_inner);
        let open = sockets.entry(address).or_default();
        if *open >= self.sockets_per_address {
            return Err(Problem::too_fast("WebSockets from this address", Duration::ZERO));
        }
        *open += 1;
        Ok(Some(SocketPlace { sockets: self.sockets.clone(), address }))
    }

    pub(crate) fn report(&self) {
        metrics::gauge!("cutcard_connections").set(self.connections.taken() as f64);
        metrics::gauge!("cutcard_connections_limit").set(self.connections.most as f64);
        metrics::gauge!("cutcard_requests_in_progress").set(self.requests.taken() as f64);
    }

    /// Ends when the last connection has.
    pub(crate) async fn drained(&self) {
        let all = self.connections.most.try_into().unwrap_or(u32::MAX);
        // The semaphore is never closed.
        let _ = self.connections.places.acquire_many(all).await;
    }
}

pub(crate) struct SocketPlace {
    sockets: Arc<Mutex<HashMap<IpAddr, u32>>>,
    address: IpAddr,
}

impl Drop for SocketPlace {
    fn drop(&mut self) {
        let mut sockets = self.sockets.lock().unwrap_or_else(PoisonError::into_inner);
        if let Entry::Occupied(mut open) = sockets.entry(self.address) {
            *open.get_mut() -= 1;
            if *open.get() == 0 {
                open.remove();
            }
        }
    }
}

/// Refuses what there is no room for. A full server is still alive, and its metrics say why.
pub(crate) async fn within_capacity(
    State(app): State<App>,
    request: Request,
    next: Next,
) -> Result<Response, Problem> {
    if matches!(request.uri().path(), "/healthz" | "/metrics") {
        return Ok(next.run(request).await);
    }
    if request.extensions().get::<Connection>().is_some_and(|connection| connection.is_surplus) {
        return Err(Problem::full("connections", app.capacity.connections.most));
    }
    let _place = app.capacity.admit_request()?;
    let answer = timeout(PATIENCE, next.run(request)).await;
    answer.map_err(|_| Problem::unavailable("that took too long; try again"))
}
