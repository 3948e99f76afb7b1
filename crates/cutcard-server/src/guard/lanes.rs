//! A client's calls of one route run a few at a time, so that they never fill a table's inbox, the
//! database's connections or a queue of jobs. The rest wait here, where that costs nobody else.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use tokio::sync::Semaphore;

use super::Client;
use super::shares::lock;

/// How many run at once.
const WIDTH: usize = 4;

type Key = (Client, Box<str>);

#[derive(Default)]
pub(crate) struct Lanes(Mutex<HashMap<Key, Arc<Semaphore>>>);

/// A call that is in its lane or waits for it. The last to leave takes the lane away.
struct Entrant<'a> {
    lanes: &'a Lanes,
    key: Key,
    lane: Option<Arc<Semaphore>>,
}

impl Drop for Entrant<'_> {
    fn drop(&mut self) {
        let mut lanes = lock(&self.lanes.0);
        if self.lane.take().is_some_and(|lane| Arc::strong_count(&lane) == 2) {
            lanes.remove(&self.key);
        }
    }
}

impl Lanes {
    pub(crate) async fn pass<T>(
        &self,
        client: Client,
        route: &str,
        call: impl Future<Output = T>,
    ) -> T {
        let key = (client, Box::from(route));
        let lane = lock(&self.0)
            .entry(key.clone())
            .or_insert_with(|| Semaphore::new(WIDTH).into())
            .clone();
        let entrant = Entrant { lanes: self, key, lane: Some(lane) };
        let _turn = match &entrant.lane {
            Some(lane) => lane.acquire().await.ok(),
            None => None,
        };
        call.await
    }
}
