//! One node among several: keeping its lease, and knowing where everything else is.

use std::collections::HashMap;
use std::net::{Ipv4Addr, SocketAddr};
use std::time::Duration;

use cutcard_table::{Error, ErrorKind, Hex, TableId};
use parking_lot::Mutex;
use tokio::sync::watch;
use tokio::time::{Instant, sleep, sleep_until, timeout, timeout_at};

use super::House;
use super::floor::Location;
use crate::config::HouseConfig;
use crate::store::{Node, NodeId, Store};
use crate::system;

/// A lease is renewed this many times in its length,
const BEATS: u32 = 5;
/// and at least this often, as a node that starts waits to see another do so.
const LONGEST_BEAT: Duration = Duration::from_secs(2);

pub(super) struct Cluster {
    pub(super) me: Node,
    lease: Duration,
    standing: watch::Sender<LeaseTerm>,
    pub(super) nodes: watch::Sender<HashMap<NodeId, Node>>,
    /// Who was last heard to own each table. It only spares a query: the owner has the last word.
    pub(super) owners: Mutex<HashMap<i64, NodeId>>,
}

/// A stretch of time in which the lease has been held without a break.
#[derive(Clone, Copy)]
struct LeaseTerm {
    since: Option<Instant>,
    until: Instant,
}

impl Cluster {
    /// Takes a lease, and the place of any node that was at the same address before.
    pub(super) async fn join(
        store: &Store,
        id: NodeId,
        config: &HouseConfig,
    ) -> Result<Cluster, Error> {
        let address = match config.address.parse::<SocketAddr>() {
            Ok(any) if any.ip().is_unspecified() => {
                let own = store.own_address().await?.unwrap_or(Ipv4Addr::LOCALHOST.into());
                SocketAddr::new(own, any.port()).to_string()
            }
            _ => config.address.clone(),
        };
        let me = Node { id, address, pass: system::random()? };
        store.evict(id, Some(me.address.as_str()).filter(|address| !address.is_empty())).await?;
        // This comes before enrolling, or two that start together would each count on the other.
        if config.seed.is_none() && !another_is_alive(store).await? {
            store.mark_restart().await?;
        }
        let until = Instant::now() + config.lease;
        store.enrol(&me, config.lease).await?;
        tracing::info!(node = %id, address = me.address, "this node has joined the house");
        Ok(Cluster {
            me,
            lease: config.lease,
            standing: watch::Sender::new(LeaseTerm { since: None, until }),
            nodes: watch::Sender::default(),
            owners: Mutex::default(),
        })
    }

    /// Requests that are relayed to a shared address reach only one of those who claim it.
    pub(super) fn require_own_address(&self) -> Result<(), Error> {
        let Node { id, address, .. } = &self.me;
        let is_twin = |other: &Node| other.id != *id && other.address == *address;
        if !address.is_empty() && self.nodes.borrow().values().any(is_twin) {
            let message = "another node advertises the same address; give each its own --advertise";
            return Err(Error::new(ErrorKind::Unavailable, "unavailable", message));
        }
        Ok(())
    }

    pub(super) fn beat(&self) -> Duration {
        (self.lease / BEATS).min(LONGEST_BEAT)
    }

    pub(super) fn holds_lease(&self) -> bool {
        Instant::now() < self.standing.borrow().until
    }

    /// After a break the database itself may have been away, so the others get time to return.
    pub(super) fn may_evict(&self) -> bool {
        self.holds_lease()
            && self.standing.borrow().since.is_none_or(|since| since.elapsed() >= self.lease)
    }

    /// Gives a lease that has run out two beats to be renewed.
    pub(super) async fn await_lease(&self) -> Result<(), Error> {
        let mut standing = self.standing.subscribe();
        let renewed = standing.wait_for(|standing| Instant::now() < standing.until);
        timeout(self.beat() * 2, renewed).await.map(drop).map_err(|_| {
            let message = "this server has lost touch with its database; try again";
            Error::new(ErrorKind::Unavailable, "unavailable", message)
        })
    }

    pub(super) fn lapse(&self) {
        self.standing.send_modify(|standing| standing.until = Instant::now());
    }

    pub(super) fn hear_of(&self, table: i64, owner: Option<NodeId>) {
        match owner {
            Some(owner) => self.owners.lock().insert(table, owner),
            None => self.owners.lock().remove(&table),
        };
    }

    pub(super) async fn refresh_nodes(&self, store: &Store) -> Result<(), Error> {
        let nodes = store.nodes().await?;
        metrics::gauge!("cutcard_nodes").set(nodes.len() as f64);
        self.nodes.send_if_modified(|known| std::mem::replace(known, nodes) != *known);
        Ok(())
    }

    fn known(&self, id: NodeId) -> Option<Node> {
        self.nodes.borrow().get(&id).cloned()
    }

    async fn other(&self, store: &Store, id: NodeId) -> Result<Option<Node>, Error> {
        if id != self.me.id && self.known(id).is_none() {
            self.refresh_nodes(store).await?;
        }
        Ok(self.known(id).filter(|node| node.id != self.me.id))
    }
}

/// Waits until some node renews its lease, or all have run out. A row alone may be a dump's.
async fn another_is_alive(store: &Store) -> Result<bool, Error> {
    let first = store.live_leases().await?;
    let mut latest = first.clone();
    while !latest.is_empty() && latest.is_subset(&first) {
        sleep(Duration::from_millis(50)).await;
        latest = store.live_leases().await?;
    }
    Ok(!latest.is_empty())
}

impl House {
    /// This node, where the house can have several.
    pub fn node(&self) -> Option<&Node> {
        self.cluster.as_deref().map(|cluster| &cluster.me)
    }

    /// An unguessable id for a practice table, by which any node can find it on this one.
    pub(super) fn local_id(&self) -> Result<Hex<16>, Error> {
        let mut id = system::random()?;
        if let Some(node) = self.node() {
            id.0[..4].copy_from_slice(&node.id.0.to_be_bytes());
        }
        Ok(id)
    }

    /// The node that was last known to run `table`, unless it is this one's to serve.
    pub async fn locate(&self, table: TableId) -> Result<Option<Node>, Error> {
        if let (Some(cluster), Ok(number)) = (&self.cluster, table.number()) {
            let owner = cluster.owners.lock().get(&number).copied();
            let other = owner.filter(|&owner| owner != cluster.me.id);
            if let Some(node) = other.and_then(|owner| cluster.known(owner)) {
                return Ok(Some(node));
            }
        }
        self.locate_afresh(table).await
    }

    /// As [`House::locate`], but trusting no hearsay. A table that nobody owns becomes this node's.
    pub async fn locate_afresh(&self, table: TableId) -> Result<Option<Node>, Error> {
        let Some(cluster) = &self.cluster else { return Ok(None) };
        match table {
            TableId::Practice(id) => cluster.other(&self.store, NodeId::of(id)).await,
            TableId::House(number) | TableId::Room(number, _) => loop {
                let Location::There(owner) = self.find(number).await? else { return Ok(None) };
                // An owner that has left since has freed the table.
                if let Some(node) = cluster.other(&self.store, owner).await? {
                    return Ok(Some(node));
                }
            },
        }
    }

    /// Ends once `node` has stopped or been given up for lost.
    pub async fn departure_of(&self, node: &Node) {
        if let Some(cluster) = &self.cluster {
            // The sender lives in `self`, so waiting cannot fail.
            let _ = cluster.nodes.subscribe().wait_for(|nodes| !nodes.contains_key(&node.id)).await;
        }
    }

    /// Renews the lease for ever. Whenever it runs out the tables stop, as they may be another's.
    pub(super) async fn keep_lease(&self, cluster: &Cluster) {
        let mut until = cluster.standing.borrow().until;
        let (mut since, mut was_held) = (None, true);
        loop {
            let asked = Instant::now();
            let patience = if asked < until { until } else { asked + cluster.lease };
            let renewed =
                timeout_at(patience, self.store.renew(cluster.me.id, cluster.lease)).await;
            let mut is_held = matches!(renewed, Ok(Ok(true)));
            let is_evicted = matches!(renewed, Ok(Ok(false)));
            if is_evicted || until <= Instant::now() {
                cluster.lapse();
                self.floor.abandon_house_tables();
            }
            if is_evicted {
                tracing::warn!("the other nodes gave this one up for lost; joining again");
                let enrolled = timeout(cluster.lease, self.store.enrol(&cluster.me, cluster.lease));
                is_held = matches!(enrolled.await, Ok(Ok(())));
            }
            if !is_held || until <= Instant::now() {
                since = Some(Instant::now());
            }
            if !std::mem::replace(&mut was_held, is_held) && is_held {
                self.store.forget_failure();
            }
            if is_held {
                until = asked + cluster.lease;
                cluster.standing.send_replace(LeaseTerm { since, until });
            }
            sleep_until(asked + cluster.beat()).await;
        }
    }
}
