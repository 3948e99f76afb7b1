//! Jobs that take turns, on threads that give way to the tables.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::Duration;

use axum::Json;
use axum::http::StatusCode;
use cutcard_lab::{Ask, LabError, Monitor};
use cutcard_table::Error;
use tokio::sync::{oneshot, watch};

use super::priority::{Priority, giving_way};
use crate::guard::Client;
use crate::problem::{Problem, Reply};

/// A line of jobs, of which the first is running. A client may hold a quarter of its places and an
/// address half, and everyone's first job goes ahead of anyone's second.
pub(crate) struct Queue {
    what: &'static str,
    places: usize,
    priority: Priority,
    issued: AtomicU64,
    line: watch::Sender<Vec<Ticket>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Ticket {
    number: u64,
    client: Client,
    /// How many jobs its client, and its address, had in line when it joined.
    rank: (usize, usize),
}

/// A place in a queue, given up when it is dropped.
pub(crate) struct Place {
    ticket: Ticket,
    priority: Priority,
    line: watch::Sender<Vec<Ticket>>,
}

impl Queue {
    pub(super) fn new(what: &'static str, places: usize, priority: Priority) -> Queue {
        Queue { what, places, priority, issued: AtomicU64::new(0), line: watch::Sender::default() }
    }

    pub(crate) fn join(&self, client: Client) -> Result<Place, Problem> {
        let mut ticket = Ticket { number: self.issued.fetch_add(1, Relaxed), client, rank: (0, 0) };
        let mut admitted = Ok(());
        self.line.send_if_modified(|line| {
            let near = line.iter().filter(|other| other.client.address == client.address);
            ticket.rank =
                (near.clone().filter(|other| other.client == client).count(), near.count());
            admitted = self.has_room(line.len(), ticket.rank).map(|()| {
                let behind = line.iter().rposition(|other| other.rank <= ticket.rank).unwrap_or(0);
                line.insert(line.len().min(behind + 1), ticket);
            });
            // Nobody's turn comes because another has joined.
            false
        });
        admitted.map(|()| Place { ticket, priority: self.priority, line: self.line.clone() })
    }

    /// Joins the queue, and answers the question in its turn.
    pub(crate) async fn ask<Q: Ask + Send + 'static>(
        &self,
        client: Client,
        question: Q,
    ) -> Reply<Q::Answer> {
        self.join(client)?.run(|| question.ask(&Monitor::on_this_thread())).await.map(Json)
    }

    fn has_room(&self, in_line: usize, (own, near): (usize, usize)) -> Result<(), Problem> {
        if own >= self.places / 4 || near >= self.places / 2 {
            let what = format!("{} at once from this address", self.what);
            Err(Problem::too_fast(&what, Duration::ZERO))
        } else if in_line >= self.places {
            let message =
                format!("this server has {} {} in hand; try again", self.places, self.what);
            Err(Problem::new(StatusCode::SERVICE_UNAVAILABLE, "busy", message))
        } else {
            Ok(())
        }
    }
}

impl Place {
    pub(crate) fn jobs_ahead(&self) -> usize {
        self.line.borrow().iter().take_while(|&&ticket| ticket != self.ticket).count()
    }

    /// Ends when no job is ahead.
    pub(crate) async fn turn(&self) {
        // The sender lives in `self`, so waiting cannot fail.
        let _ = self.line.subscribe().wait_for(|line| line.first() == Some(&self.ticket)).await;
    }

    /// Does the work in its turn. Once begun, it keeps the place to its end, awaited or not.
    pub(crate) async fn run<T: Send + 'static>(
        self,
        work: impl FnOnce() -> Result<T, LabError> + Send + 'static,
    ) -> Result<T, Problem> {
        let (sender, mut outcome) = oneshot::channel();
        self.run_boxed(Box::new(|| drop(sender.send(work())))).await?;
        let broke = |_| Problem::new(StatusCode::INTERNAL_SERVER_ERROR, "failed", "the job broke");
        Ok(outcome.try_recv().map_err(broke)??)
    }

    /// The work is boxed so that the code for its threads is compiled once.
    async fn run_boxed(self, work: Box<dyn FnOnce() + Send>) -> Result<(), Problem> {
        self.turn().await;
        let (sender, ended) = oneshot::channel();
        // The thread loses a core, so none of the runtime's will do.
        let worker = move || {
            giving_way(self.priority, work);
            drop(sender.send(self));
        };
        thread::Builder::new().name("nudger".into()).spawn(worker).map_err(Error::unavailable)?;
        drop(ended.await);
        Ok(())
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        self.line.send_modify(|line| line.retain(|&ticket| ticket != self.ticket));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_newcomer_waits_for_one_job_however_many_another_has_in_line() {
        let queue = Queue::new("jobs", 64, Priority::Low);
        let from =
            |last, token: u8| Client::new([127, 0, 0, last].into(), Some(&token.to_string()));
        let _one_token: Vec<_> = (0..16).map(|_| queue.join(from(1, 0)).unwrap()).collect();
        assert!(queue.join(from(1, 0)).is_err());
        assert_eq!(queue.join(from(1, 1)).unwrap().jobs_ahead(), 1);
        let _many_tokens: Vec<_> =
            (1..=16).map(|token| queue.join(from(1, token)).unwrap()).collect();
        assert!(queue.join(from(1, 17)).is_err());
        assert_eq!(queue.join(from(2, 0)).unwrap().jobs_ahead(), 1);
    }
}
