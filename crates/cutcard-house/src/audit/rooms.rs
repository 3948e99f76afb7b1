//! Auditing rooms: each order is given again, and the tables are held against their room.

use std::collections::BTreeMap;

use cutcard_table::record::{Actor, RoomEvent};
use cutcard_table::room::ReplayedTable;
use cutcard_table::verify::{AuditReport, Finding, Verdict, require};
use cutcard_table::{Error, Millis, RoomCode};

use super::rows::Rows;
use crate::database::Transaction;
use crate::store::{ROOM_COLUMNS, RoomRow};

/// The rooms as the house's chain leaves them.
#[derive(Default)]
pub(super) struct Rooms {
    rows: BTreeMap<RoomCode, RoomRow>,
    pub(super) tables: BTreeMap<RoomCode, Vec<ReplayedTable>>,
}

impl Rooms {
    pub(super) fn take(
        &mut self,
        code: RoomCode,
        event: &RoomEvent,
        by: Actor,
        at: Millis,
    ) -> Verdict {
        if let RoomEvent::Opened(opening) = event {
            let host = opening.entrants.first().map(|host| Actor::Player(host.player));
            require(host == Some(by), "a room is opened for another player")?;
            let is_new = self.rows.insert(code, RoomRow::new(code, opening, at)).is_none();
            return require(is_new, "a room is opened twice");
        }
        let room = &mut self.rows.get_mut(&code).ok_or("its room was never opened")?.room;
        room.check(event, by, at).map(|()| room.apply(event, at))
    }

    /// The standings are worked out from a room's row and its tables' listings, and from nothing else.
    pub(super) async fn check(
        self,
        tx: &mut Transaction,
        report: &mut AuditReport,
    ) -> Result<(), Error> {
        let Rooms { rows, mut tables } = self;
        let mut stored = Rows::new("rooms", ROOM_COLUMNS, 1);
        for (code, row) in rows {
            if let Err(fault) = row.room.check_tables(&tables.remove(&code).unwrap_or_default()) {
                report.findings.push(Finding::within(format_args!("room {code}"), fault));
            }
            stored.expect(tx, vec![row.params()?]).await?;
            report.totals.rooms += 1;
        }
        report.findings.extend(stored.finish(tx).await?);
        Ok(())
    }
}
