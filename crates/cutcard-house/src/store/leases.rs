//! Which nodes are alive, and which tables each one owns. Only PostgreSQL has several.
//!
//! A node holds one lease for all its tables, timed by the database's clock. Its row going away
//! frees them, and whoever takes one raises its epoch, which every write checks.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use cutcard_table::{Error, Hex};

use super::Store;
use crate::database::postgres::{LIVE_LEASES, now};
use crate::database::{Value, params};

/// A server's number, drawn afresh at each start.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, derive_more::Display)]
pub(crate) struct NodeId(pub(crate) u32);

impl NodeId {
    /// The node that an id begins with.
    pub(crate) fn of(Hex([a, b, c, d, ..]): Hex<16>) -> NodeId {
        NodeId(u32::from_be_bytes([a, b, c, d]))
    }

    pub(super) fn read(number: Option<i64>) -> Option<NodeId> {
        number?.try_into().ok().map(NodeId)
    }
}

impl From<NodeId> for Value {
    fn from(node: NodeId) -> Self {
        Value::Int(Some(node.0.into()))
    }
}

/// One of the servers that share a house.
#[derive(Clone, PartialEq, Eq)]
pub struct Node {
    pub(crate) id: NodeId,
    /// The host and port at which the others reach it.
    pub address: String,
    /// A secret of the database, by which it knows a request that another node relays.
    pub pass: Hex<16>,
}

enum Ownership {
    Open { owner: Option<NodeId> },
    Closed,
}

impl Store {
    /// This machine's address as the database sees it, unless they talk over a Unix socket.
    pub(crate) async fn own_address(&self) -> Result<Option<std::net::IpAddr>, Error> {
        let row = self.leases.one("SELECT host(inet_client_addr())", &[]).await?;
        Ok(row.and_then(|row| row.get::<&str>(0).ok()?.parse().ok()))
    }

    pub(crate) async fn enrol(&self, node: &Node, lease: Duration) -> Result<(), Error> {
        let sql = concat!(
            "INSERT INTO nodes (id, address, pass, expires) VALUES (?, ?, ?, ? + ",
            now!(),
            ")"
        );
        self.leases.all(sql, &params![node.id, &node.address, &node.pass, lease]).await?;
        Ok(())
    }

    /// Whether the node still had its lease to renew.
    pub(crate) async fn renew(&self, node: NodeId, lease: Duration) -> Result<bool, Error> {
        let sql = concat!("UPDATE nodes SET expires = ? + ", now!(), " WHERE id = ? RETURNING id");
        Ok(self.leases.one(sql, &params![lease, node]).await?.is_some())
    }

    /// Gives up the lease, so that nobody waits for it to run out.
    pub(crate) async fn resign(&self, node: NodeId) -> Result<(), Error> {
        self.leases.all("DELETE FROM nodes WHERE id = ?", &params![node]).await?;
        Ok(())
    }

    /// Frees the tables of other nodes whose leases have run out, and of any that was at `address`.
    pub(crate) async fn evict(&self, by: NodeId, address: Option<&str>) -> Result<(), Error> {
        let sql = concat!(
            "SELECT id, expires FROM nodes WHERE id <> ? AND (address = ? OR expires < ",
            now!(),
            ")"
        );
        for row in self.leases.all(sql, &params![by, address]).await? {
            let (node, expires): (i64, i64) = (row.get(0)?, row.get(1)?);
            tracing::warn!(node, "a node has gone silent; freeing its tables");
            // One that froze in the middle of a commit still holds that commit's locks.
            let sql = "SELECT 1 FROM pg_stat_activity WHERE CASE
                WHEN application_name = ? AND usename = session_user AND datname = current_database()
                THEN pg_terminate_backend(pid) END";
            self.leases.all(sql, &params![&format!("cutcard {node}")]).await?;
            // One that has renewed in this very moment is counting on its lease, and keeps it.
            let sql = "DELETE FROM nodes WHERE id = ? AND expires = ? RETURNING id";
            let evicted = self.leases.all(sql, &params![node, expires]).await?;
            metrics::counter!("cutcard_evictions_total").increment(evicted.len() as u64);
        }
        Ok(())
    }

    /// When each lease that has not run out will do so.
    pub(crate) async fn live_leases(&self) -> Result<HashSet<(i64, i64)>, Error> {
        let rows = self.leases.all(LIVE_LEASES, &[]).await?;
        rows.iter().map(|row| Ok((row.get(0)?, row.get(1)?))).collect()
    }

    pub(crate) async fn nodes(&self) -> Result<HashMap<NodeId, Node>, Error> {
        let rows = self.leases.all("SELECT id, address, pass FROM nodes", &[]).await?;
        let nodes = rows.iter().map(|row| {
            let id = NodeId(row.get::<i64>(0)?.try_into().map_err(Error::damaged)?);
            Ok((id, Node { id, address: row.get(1)?, pass: row.hex(2)? }))
        });
        nodes.collect()
    }

    /// Each open table, and who owns it.
    pub(crate) async fn owners(&self) -> Result<Vec<(i64, Option<NodeId>)>, Error> {
        let rows = self.leases.all("SELECT id, owner FROM tables WHERE closed = 0", &[]).await?;
        rows.iter().map(|row| Ok((row.get(0)?, NodeId::read(row.get(1)?)))).collect()
    }

    /// Who owns a table. A closed one needs no owner.
    pub(crate) async fn owner(&self, table: i64) -> Result<Option<NodeId>, Error> {
        Ok(match self.ownership(table).await? {
            Ownership::Open { owner } => owner,
            Ownership::Closed => None,
        })
    }

    /// Takes a table unless another node owns it, and says who does.
    ///
    /// The epoch rises even if the table was `claimant`'s already. A write that was under way when
    /// it last stopped the table has then either landed or never will, so what it reads is whole.
    pub(crate) async fn claim(
        &self,
        table: i64,
        claimant: NodeId,
    ) -> Result<Option<NodeId>, Error> {
        while let Ownership::Open { owner } = self.ownership(table).await? {
            if owner.is_some_and(|owner| owner != claimant) {
                return Ok(owner);
            }
            if self.transfer(table, owner, claimant).await? {
                return Ok(Some(claimant));
            }
        }
        Ok(None)
    }

    async fn ownership(&self, table: i64) -> Result<Ownership, Error> {
        let sql = "SELECT closed, owner FROM tables WHERE id = ?";
        let row = self.readers.one(sql, &params![table]).await?;
        let row = row.ok_or_else(Error::no_such_table)?;
        let owner = NodeId::read(row.get(1)?);
        Ok(if row.count(0)? == 0 { Ownership::Open { owner } } else { Ownership::Closed })
    }

    /// Gives a table to another node, and says whether it was still `from`'s to give.
    pub(crate) async fn transfer(
        &self,
        table: i64,
        from: Option<NodeId>,
        to: NodeId,
    ) -> Result<bool, Error> {
        let sql = "UPDATE tables SET owner = ?, epoch = epoch + 1
            WHERE id = ? AND owner IS NOT DISTINCT FROM ? RETURNING id";
        let from = from.map(|node| i64::from(node.0));
        Ok(self.readers.one(sql, &params![to, table, from]).await?.is_some())
    }
}
