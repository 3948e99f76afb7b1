//! What was read about a player a moment ago, so that a run of commands costs one query.

use std::collections::HashMap;
use std::hash::Hash;
use std::time::{Duration, Instant};

use cutcard_table::{Error, Limits, PlayerId};
use parking_lot::{Mutex, MutexGuard};

use super::Store;
use crate::books::{Guard, Headroom, own_limits};
use crate::database::Pool;
use crate::system;

/// How long a reading is believed where other servers share the database,
const SHARED_MEMORY: Duration = Duration::from_secs(1);
/// and where every change is this server's own.
const OWN_MEMORY: Duration = Duration::from_secs(10);

/// Everything is forgotten together, which bounds the memory with no bookkeeping.
pub(crate) struct ReadCache<K, V> {
    memory: Duration,
    readings: Mutex<(Instant, HashMap<K, V>)>,
}

impl<K: Hash + Eq, V: Clone> ReadCache<K, V> {
    pub(super) fn of(database: &Pool) -> ReadCache<K, V> {
        let memory = if let Pool::Postgres(_) = database { SHARED_MEMORY } else { OWN_MEMORY };
        ReadCache { memory, readings: Mutex::new((Instant::now(), HashMap::new())) }
    }

    /// The readings since the last were forgotten, unless that was longer ago than `longest`.
    fn within(&self, longest: Duration) -> MutexGuard<'_, (Instant, HashMap<K, V>)> {
        let mut readings = self.readings.lock();
        if readings.0.elapsed() >= longest {
            *readings = (Instant::now(), HashMap::new());
        }
        readings
    }

    /// The value for `key`, which is read afresh unless it is remembered.
    pub(crate) async fn get<E, F>(&self, key: K, read: impl FnOnce() -> F) -> Result<V, E>
    where
        F: Future<Output = Result<V, E>>,
    {
        let asked = {
            let (since, known) = &*self.within(self.memory);
            if let Some(value) = known.get(&key) {
                return Ok(value.clone());
            }
            *since
        };
        let value = Box::pin(read()).await?;
        // If all has been forgotten meanwhile, this may be the very thing that changed.
        let (since, known) = &mut *self.within(self.memory);
        if *since == asked {
            known.insert(key, value.clone());
        }
        Ok(value)
    }
}

impl Store {
    /// The player's guard, unless they have no limit.
    pub(crate) async fn guard(&self, player: PlayerId) -> Result<Option<Guard>, Error> {
        let now = system::now();
        let read = || async { own_limits(&mut self.readers.snapshot().await?, player, now).await };
        let limits = self.cached_limits.get(player, read).await?.at(now);
        Ok((limits.in_force != Limits::default()).then_some(Guard { player, limits }))
    }

    /// The player's headroom, unless they have no limit.
    pub(crate) async fn headroom(&self, player: PlayerId) -> Result<Option<Headroom>, Error> {
        let Some(guard) = self.guard(player).await? else { return Ok(None) };
        guard.headroom(&mut self.readers.snapshot().await?).await.map(Some)
    }

    /// Follows a change to a token, a name or a limit. It returns once no node has the old one.
    pub(crate) async fn clear_caches(&self) {
        drop(self.cached_players.within(Duration::ZERO));
        drop(self.cached_limits.within(Duration::ZERO));
        if let Pool::Postgres(_) = self.readers {
            tokio::time::sleep(SHARED_MEMORY).await;
        }
    }
}
