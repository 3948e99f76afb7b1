//! Keeping a room's tables in step with it, and with each other.

use serde::Deserialize;

use super::Room;
use crate::clock::Millis;
use crate::error::{Verdict, require};
use crate::ids::TableId;
use crate::record::{Progress, RoomPlan};
use crate::table::{RoomOrder, Status};

/// How one of a room's tables stands. It can be read from the table's listing.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
pub struct TableState {
    /// The table's id.
    pub id: TableId,
    /// Whether it deals.
    pub status: Status,
    /// How far it has come.
    pub progress: Progress,
}

/// One of a room's tables, as its own records leave it.
#[derive(Debug, Clone)]
pub struct ReplayedTable {
    pub(crate) state: TableState,
    /// What it plays, under its own name.
    pub(crate) plan: RoomPlan,
    /// The time of its last record, so that no verdict rests on the auditor's clock.
    pub(crate) at: Millis,
}

impl TableState {
    pub(super) fn is_closed(&self) -> bool {
        self.status == Status::Closed
    }
}

impl Room {
    /// Everything that a table is to do now, given how `all` the room's tables stand.
    pub fn orders_for(
        &self,
        table: &TableState,
        all: &[TableState],
        now: Millis,
    ) -> Vec<RoomOrder> {
        let seated = table.progress.scores.iter().map(|score| score.player);
        let removals = seated.filter(|player| self.removed.contains(player)).map(RoomOrder::Remove);
        let is_due = !table.progress.last_hand_called && self.have_caught_up(all);
        let next = match table.status {
            Status::Closed => return Vec::new(),
            Status::Closing => vec![],
            _ if self.is_ended(now) || self.is_decided(all) => vec![RoomOrder::Close],
            Status::Open if self.paused => vec![RoomOrder::Pause],
            Status::Paused if self.paused => vec![],
            Status::Paused => vec![RoomOrder::Resume],
            Status::Open => Vec::from_iter(is_due.then_some(RoomOrder::CallLastHand)),
        };
        // Were a removal to go first, it could let a hand start.
        next.into_iter().chain(removals).collect()
    }

    /// Whether every table that still plays has only the last hand left.
    fn have_caught_up(&self, all: &[TableState]) -> bool {
        all.iter().all(|it| it.is_closed() || it.progress.played + 1 >= self.plan.terms.hands)
    }

    /// Whether one player is left, who has outlasted all the others.
    fn is_decided(&self, all: &[TableState]) -> bool {
        let scores = all.iter().flat_map(|table| {
            table.progress.scores.iter().map(|score| (score, table.progress.played))
        });
        let scores = Vec::from_iter(scores.filter(|(it, _)| !self.removed.contains(&it.player)));
        let last_out = scores.iter().filter_map(|(score, _)| score.out_after).max().unwrap_or(0);
        match Vec::from_iter(scores.iter().filter(|(score, _)| score.out_after.is_none()))[..] {
            [] => true,
            [&(_, played)] => played >= last_out,
            _ => false,
        }
    }

    /// Checks the tables against the room.
    pub fn check_tables(&self, tables: &[ReplayedTable]) -> Verdict {
        let all = &Vec::from_iter(tables.iter().map(|it| it.state.clone()));
        require(all.iter().map(|it| &it.id).eq(&self.tables), "its tables are not those started")?;
        for (place, ReplayedTable { state: table, plan, at }) in tables.iter().enumerate() {
            let (TableState { id, progress, .. }, seats) = (table, self.seats_at(place));
            let due = self.plan_at(place);
            require(*plan == due, format_args!("table {id} plays on other terms than the room"))?;
            let held = Vec::from_iter(progress.scores.iter().map(|it| (it.seat, it.player)));
            let seats = seats.into_iter().map(|(seat, who)| (seat, who.player));
            let seats = seats.filter(|it| held.contains(it) || !self.removed.contains(&it.1));
            let fault = format_args!("table {id} seats others than the room did");
            require(seats.eq(held.iter().copied()), fault)?;
            require(
                !progress.last_hand_called || self.have_caught_up(all),
                format_args!("table {id} began its last hand before the others had caught up"),
            )?;
            let is_done = progress.played == self.plan.terms.hands
                || progress.scores.iter().all(|score| score.out_after.is_some());
            require(
                !table.is_closed() || is_done || self.is_ended(*at) || self.is_decided(all),
                format_args!("table {id} closed before its last hand"),
            )?;
        }
        Ok(())
    }
}
