//! A room's table reads its room from the database, and does what that calls for. So it does not
//! matter which node runs which table, or who was stopped when.

use std::time::Duration;

use cutcard_table::room::TableState;
use cutcard_table::{Error, Input, Millis, RoomCode, Status};

use super::handle::Log;
use super::runner::Runner;
use crate::database::with_timeout;
use crate::store::StoredRoom;
use crate::system;

/// How often the room is read,
const USUALLY: Duration = Duration::from_secs(1);
/// and how often by a table that waits for the others.
const WHILE_HELD: Duration = Duration::from_millis(200);

/// The room of a table, and when the table last read it.
pub(super) struct RoomLink {
    code: RoomCode,
    read_at: Millis,
    /// The hands that were over then.
    played: u64,
}

impl RoomLink {
    pub(super) fn new(code: RoomCode) -> RoomLink {
        RoomLink { code, read_at: Millis(0), played: 0 }
    }
}

impl Runner {
    /// When the room is next to be read: at once if a hand has ended.
    pub(super) fn room_due(&self) -> Option<Millis> {
        let table = &self.now.table;
        let link = self.room.as_ref().filter(|_| table.status() != Status::Closed)?;
        let is_news = table.game().round() > link.played && !table.game().phase().in_round();
        let is_news = is_news || link.read_at > system::now();
        let pause = if table.is_held() { WHILE_HELD } else { USUALLY };
        Some(if is_news { Millis(0) } else { link.read_at + pause })
    }

    pub(super) async fn follow_room(&mut self) -> Result<(), Error> {
        let (Some(link), Log::Stored(store)) = (&self.room, &self.log) else { return Ok(()) };
        let code = link.code;
        let StoredRoom { room, tables, .. } = with_timeout(store.room(code)).await?;
        let is_own = |table: &&TableState| table.id == self.now.table.id();
        let own = tables.iter().find(is_own).ok_or_else(Error::no_such_table)?;
        for order in room.orders_for(own, &tables, system::now()) {
            self.take(Input::Room(order)).await?;
        }
        self.room = Some(RoomLink { code, read_at: system::now(), played: own.progress.played });
        Ok(())
    }
}
