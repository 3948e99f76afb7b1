//! Jobs that take turns, on threads that give way to the tables.

use std::net::IpAddr;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use axum::http::StatusCode;
use cutcard_house::Error;
use tokio::sync::{oneshot, watch};

use super::priority::giving_way;
use crate::guard::household;
use crate::problem::Problem;

/// One address may hold one in so many of a queue's places.
const SHARES: usize = 4;

/// A line of jobs, of which the first is running.
pub(super) struct Queue {
    what: &'static str,
    places: usize,
    issued: AtomicU64,
    line: watch::Sender<Vec<Ticket>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Ticket {
    number: u64,
    address: IpAddr,
}

/// A place in a queue, given up when it is dropped.
pub(super) struct Place {
    ticket: Ticket,
    line: watch::Sender<Vec<Ticket>>,
}

impl Queue {
    pub(super) fn new(what: &'static str, places: usize) -> Queue {
        Queue { what, places, issued: AtomicU64::new(0), line: watch::Sender::default() }
    }

    pub(super) fn join(&self, address: IpAddr) -> Result<Place, Problem> {
        let address = household(address);
        let ticket = Ticket { number: self.issued.fetch_add(1, Relaxed), address };
        let mut admitted = Ok(());
        self.line.send_modify(|line| {
            admitted = self.has_room(line, address).map(|()| line.push(ticket));
        });
        admitted.map(|()| Place { ticket, line: self.line.clone() })
    }

    fn has_room(&self, line: &[Ticket], address: IpAddr) -> Result<(), Problem> {
        if line.iter().filter(|ticket| ticket.address == address).count() >= self.places / SHARES {
            let what = format!("{} at once from this address", self.what);
            Err(Problem::too_fast(&what, Duration::ZERO))
        } else if line.len() >= self.places {
            let message = format!("the lab has {} {} in hand; try again", self.places, self.what);
            Err(Problem::new(StatusCode::SERVICE_UNAVAILABLE, "busy", message))
        } else {
            Ok(())
        }
    }
}

impl Place {
    pub(super) fn jobs_ahead(&self) -> usize {
        self.line.borrow().iter().take_while(|&&ticket| ticket != self.ticket).count()
    }

    /// Ends when no job is ahead.
    pub(super) async fn turn(&self) {
        // The sender lives in `self`, so waiting cannot fail.
        let _ = self.line.subscribe().wait_for(|line| line.first() == Some(&self.ticket)).await;
    }

    /// Does the work in its turn. Once begun, it keeps the place to its end, awaited or not.
    pub(super) async fn run<T: Send + 'static>(
        self,
        work: impl FnOnce() -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        self.turn().await;
        let (sender, outcome) = oneshot::channel();
        // The thread loses a core, so none of the runtime's will do.
        let worker = move || drop(sender.send((giving_way(work), self)));
        thread::Builder::new().name("nudger".into()).spawn(worker).map_err(Error::unavailable)?;
        let broke = || Problem::new(StatusCode::INTERNAL_SERVER_ERROR, "failed", "the job broke");
        outcome.await.ok().and_then(|(outcome, _place)| outcome).ok_or_else(broke)?
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        self.line.send_modify(|line| line.retain(|&ticket| ticket != self.ticket));
    }
}
