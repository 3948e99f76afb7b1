//! Group commit: whatever the tables have queued goes into one synced transaction.

use std::num::NonZeroUsize;
use std::time::{Duration, Instant};
use std::{io, thread};

use cutcard_table::Error;
use tokio::runtime::Builder;
use tokio::sync::{mpsc, oneshot};

use super::Store;
use super::writes::{self, Write};
use crate::config::LARGEST_GROUP;
use crate::database::{Pool, with_timeout};

type Outcome = Result<(), Error>;

/// A write, and where to say how its group fared and then how it did.
pub(super) type Queued = (Write, oneshot::Sender<Result<Outcome, Error>>);

/// A node is not ready for this long after a commit fails, unless another succeeds.
const UNREADY_FOR: Duration = Duration::from_secs(30);

impl Store {
    pub(super) fn note_commit<T>(&self, commit: Result<T, Error>) -> Result<T, Error> {
        *self.failed_at.lock() = commit.is_err().then(Instant::now);
        commit
    }

    pub(super) fn has_just_failed(&self) -> bool {
        self.failed_at.lock().is_some_and(|at| at.elapsed() < UNREADY_FOR)
    }

    /// A commit that failed while the database was away says nothing of it once it is back.
    pub(crate) fn forget_failure(&self) {
        *self.failed_at.lock() = None;
    }

    /// Returns once the write is durable. After an `Unavailable` error it may or may not be. A
    /// command that has been indexed is refused.
    pub(crate) async fn commit(&self, write: Write) -> Outcome {
        let (reply, outcome) = oneshot::channel();
        self.queue.send((write, reply)).await.map_err(Error::unavailable)?;
        self.note_commit(outcome.await.map_err(Error::unavailable)?)?
    }

    /// Commits these writes as one group, which the queue leaves to chance.
    #[cfg(test)]
    pub(crate) async fn commit_together<const N: usize>(&self, writes: [Write; N]) -> [Outcome; N] {
        commit(&self.writer, &writes).await.unwrap().try_into().unwrap()
    }
}

/// Starts the committer, which ends with the last [`Store`]. SQLite's has a thread of its own.
pub(super) fn start(writer: Pool, largest_group: NonZeroUsize) -> io::Result<mpsc::Sender<Queued>> {
    let (queue, queued) = mpsc::channel(LARGEST_GROUP.get());
    let blocks = matches!(writer, Pool::Sqlite(_));
    let committer = keep_committing(writer, queued, largest_group.get());
    if blocks {
        let own = Builder::new_current_thread().enable_time().build()?;
        thread::Builder::new().name("committer".into()).spawn(move || own.block_on(committer))?;
    } else {
        tokio::spawn(committer);
    }
    Ok(queue)
}

async fn keep_committing(writer: Pool, mut queued: mpsc::Receiver<Queued>, largest_group: usize) {
    let mut group = Vec::new();
    while queued.recv_many(&mut group, largest_group).await > 0 {
        // In this order, one table's rows lie beside the last one's in every index.
        group.sort_by_key(|(write, _): &Queued| write.table);
        let (writes, replies): (Vec<_>, Vec<_>) = group.drain(..).unzip();
        let outcomes = match with_timeout(commit(&writer, &writes)).await {
            Ok(each) => each.into_iter().map(Ok).collect(),
            Err(error) => vec![Err(error); writes.len()],
        };
        for (reply, outcome) in replies.into_iter().zip(outcomes) {
            // A table that has been stopped is past caring.
            let _ = reply.send(outcome);
        }
    }
}

async fn commit(writer: &Pool, writes: &[Write]) -> Result<Vec<Outcome>, Error> {
    let began = Instant::now();
    let mut tx = writer.begin_on_own_thread().await?;
    let outcomes = writes::store(&mut tx, writes).await?;
    tx.commit().await?;
    metrics::histogram!("cutcard_commit_seconds").record(began.elapsed());
    let stored = writes.iter().zip(&outcomes).filter(|(_, outcome)| outcome.is_ok());
    let rounds = stored.clone().filter(|(write, _)| write.finished.is_some());
    metrics::counter!("cutcard_rounds_total").increment(rounds.count() as u64);
    metrics::counter!("cutcard_entries_total").increment(stored.count() as u64);
    Ok(outcomes)
}
