//! Sharing the tables out among the nodes.

use std::collections::BTreeMap;

use cutcard_table::Error;
use futures_util::{StreamExt, stream};

use super::House;
use super::cluster::Cluster;
use crate::database::with_timeout;
use crate::store::NodeId;

/// Tables that a node takes up at the same time.
const AT_ONCE: usize = 4;
/// A move makes a table's players reconnect, so only a real surplus is moved, a little each beat.
const TOLERATED_SURPLUS: usize = 8;
const MOVES_A_BEAT: usize = 32;

/// What one node should do about the tables.
#[derive(Debug, Default, PartialEq, Eq)]
struct Plan {
    run: Vec<i64>,
    give: Vec<(i64, NodeId)>,
}

impl Plan {
    /// Every node works out the same homes for the tables that have none, and takes its own.
    fn new(me: NodeId, nodes: &[NodeId], owners: &[(i64, Option<NodeId>)]) -> Plan {
        let mut held: BTreeMap<_, _> = nodes.iter().map(|&node| (node, Vec::new())).collect();
        let mut homeless = Vec::new();
        for &(table, owner) in owners {
            match owner {
                Some(owner) => held.entry(owner).or_default().push(table),
                None => homeless.push(table),
            }
        }
        homeless.sort_unstable();
        let is_settled = homeless.is_empty();
        for table in homeless {
            if let Some(emptiest) = held.values_mut().min_by_key(|tables| tables.len()) {
                emptiest.push(table);
            }
        }
        let share = owners.len().div_ceil(held.len().max(1));
        let mut run = held.remove(&me).unwrap_or_default();
        let surplus = run.len().saturating_sub(share);
        let emptiest = held.iter().min_by_key(|(_, tables)| tables.len());
        let give = match emptiest.filter(|_| is_settled && surplus > TOLERATED_SURPLUS + share / 16)
        {
            Some((&node, tables)) => {
                let moves = surplus.min(share.saturating_sub(tables.len())).min(MOVES_A_BEAT);
                run.drain(..moves).map(|table| (table, node)).collect()
            }
            None => Vec::new(),
        };
        Plan { run, give }
    }
}

impl House {
    /// For ever, frees the tables of nodes that have gone silent and hears who is left.
    pub(super) async fn watch_nodes(&self, cluster: &Cluster) {
        loop {
            let look = async {
                if cluster.may_evict() {
                    self.store.evict(cluster.me.id, None).await?;
                }
                cluster.refresh_nodes(&self.store).await
            };
            // A failure has been logged, and the next beat tries again.
            let _ = with_timeout(look).await;
            tokio::time::sleep(cluster.beat() / 2).await;
        }
    }

    /// For ever, keeps this node running its share of the tables, so that their timers run.
    pub(super) async fn keep_share(&self, cluster: &Cluster) {
        loop {
            if cluster.holds_lease() {
                // A failure has been logged, and the next beat tries again.
                let _ = self.take_share(cluster).await;
            }
            tokio::time::sleep(cluster.beat()).await;
        }
    }

    async fn take_share(&self, cluster: &Cluster) -> Result<(), Error> {
        let me = cluster.me.id;
        let owners = with_timeout(self.store.owners()).await?;
        *cluster.owners.lock() =
            owners.iter().filter_map(|&(table, owner)| Some((table, owner?))).collect();
        let nodes: Vec<NodeId> = cluster.nodes.borrow().keys().copied().collect();
        let Plan { run, give } = Plan::new(me, &nodes, &owners);

        for &(table, _) in owners.iter().filter(|(_, owner)| *owner != Some(me)) {
            self.stop_if_lost(table, me).await?;
        }
        stream::iter(run).for_each_concurrent(AT_ONCE, |table| self.resume(table)).await;
        for (table, node) in give {
            self.hand_over(table, me, node).await?;
        }
        Ok(())
    }

    async fn stop_if_lost(&self, table: i64, me: NodeId) -> Result<(), Error> {
        if let Some(running) = self.floor.running(table)
            && with_timeout(self.store.owner(table)).await? != Some(me)
        {
            running.stop();
        }
        Ok(())
    }

    async fn hand_over(&self, table: i64, me: NodeId, to: NodeId) -> Result<(), Error> {
        let _turn = self.floor.turn(table).await;
        if let Some(running) = self.floor.running(table) {
            running.stop();
            running.stopped().await;
        }
        with_timeout(self.store.transfer(table, Some(me), to)).await.map(drop)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const NODES: [NodeId; 3] = [NodeId(7), NodeId(8), NodeId(9)];

    #[test]
    fn each_table_with_no_owner_goes_to_one_node_and_the_emptiest_come_first() {
        let owners: Vec<_> =
            (1..=9).map(|table| (table, (table <= 5).then_some(NODES[0]))).collect();
        let plans = NODES.map(|me| Plan::new(me, &NODES, &owners).run);
        assert_eq!(plans, [vec![1, 2, 3, 4, 5], vec![6, 8], vec![7, 9]]);
    }

    #[test]
    fn a_surplus_drains_to_the_other_nodes_and_then_nothing_moves() {
        let mut owners: Vec<_> = (0..600).map(|table| (table, Some(NODES[0]))).collect();
        let moves = |owners: &[_]| NODES.map(|me| Plan::new(me, &NODES, owners).give).concat();
        for _ in 0..15 {
            for (table, node) in moves(&owners) {
                owners[table as usize].1 = Some(node);
            }
        }
        assert_eq!(moves(&owners), []);
        let held = NODES.map(|me| Plan::new(me, &NODES, &owners).run.len());
        assert!(held.iter().all(|tables| (180..=220).contains(tables)), "{held:?}");
    }
}
