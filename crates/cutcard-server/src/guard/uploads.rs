//! Bodies that are still arriving. They hold no place among the requests, and when they take too
//! much room the slowest goes, so a flood of unfinished ones turns nobody else away.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::net::IpAddr;
use std::sync::Mutex;
use std::time::Duration;

use axum::body::{Body, Bytes, HttpBody};
use axum::http::StatusCode;
use tokio::sync::oneshot;
use tokio::time::sleep;

use super::shares::lock;
use crate::problem::Problem;

/// The room for all of them, in bytes,
const ROOM: usize = 32 << 20;
/// and the least that one counts for, as its connection has buffers too.
const LEAST: usize = 32 << 10;
/// How long a body may take to arrive.
const PATIENCE: Duration = Duration::from_secs(20);

/// In this order an address's uploads are cut off: the largest, and of those the oldest.
type Key = (Reverse<usize>, u64);

#[derive(Default)]
pub(super) struct Uploads(Mutex<Arriving>);

#[derive(Default)]
struct Arriving {
    issued: u64,
    size: usize,
    by_address: HashMap<IpAddr, FromAddress>,
}

#[derive(Default)]
struct FromAddress {
    size: usize,
    /// An upload ends when its sender is dropped.
    uploads: BTreeMap<Key, oneshot::Sender<()>>,
}

impl Arriving {
    fn add(&mut self, address: IpAddr, size: usize, sender: oneshot::Sender<()>) -> Key {
        self.issued += 1;
        let (key, from) =
            ((Reverse(size), self.issued), self.by_address.entry(address).or_default());
        from.uploads.insert(key, sender);
        (from.size, self.size) = (from.size + size, self.size + size);
        while self.size > ROOM
            && let Some((address, key)) = self.first_to_go()
        {
            metrics::counter!("cutcard_shed_total", "limit" => "slow_body").increment(1);
            self.remove(address, key);
        }
        key
    }

    fn first_to_go(&self) -> Option<(IpAddr, Key)> {
        let (address, heaviest) = self.by_address.iter().max_by_key(|(_, from)| from.size)?;
        Some((*address, *heaviest.uploads.keys().next()?))
    }

    fn remove(&mut self, address: IpAddr, key @ (Reverse(size), _): Key) {
        let Some(from) = self.by_address.get_mut(&address) else { return };
        if from.uploads.remove(&key).is_some() {
            (from.size, self.size) = (from.size - size, self.size - size);
        }
        if from.uploads.is_empty() {
            self.by_address.remove(&address);
        }
    }
}

struct Upload<'a>(&'a Uploads, IpAddr, Key);

impl Drop for Upload<'_> {
    fn drop(&mut self) {
        lock(&self.0.0).remove(self.1, self.2);
    }
}

impl Uploads {
    /// The whole of a body, if it is within `limit` and comes in good time.
    pub(super) async fn receive(
        &self,
        address: IpAddr,
        body: Body,
        limit: usize,
    ) -> Result<Bytes, Problem> {
        if body.is_end_stream() {
            return Ok(Bytes::new());
        }
        let size = body.size_hint().exact().map_or(limit, |size| size.min(limit as u64) as usize);
        let (sender, cut_off) = oneshot::channel();
        let _upload = Upload(self, address, lock(&self.0).add(address, size.max(LEAST), sender));
        tokio::select! {
            biased;
            bytes = axum::body::to_bytes(body, limit) => return bytes.map_err(|cause| unreadable(cause, limit)),
            _ = cut_off => {}
            () = sleep(PATIENCE) => {}
        }
        Err(Problem::new(StatusCode::REQUEST_TIMEOUT, "too_slow", "the body never arrived"))
    }
}

fn unreadable(cause: axum::Error, limit: usize) -> Problem {
    if cause.into_inner().is::<http_body_util::LengthLimitError>() {
        let message = format_args!("the body is over this route's limit of {} KiB", limit >> 10);
        Problem::new(StatusCode::PAYLOAD_TOO_LARGE, "too_large", message)
    } else {
        Problem::invalid("the body is cut short or malformed")
    }
}
