//! A room's table reads its room from the database, and does what that calls for. So it does not
//! matter which node runs which table, or who was stopped when.

use std::time::Duration;

use cutcard_table::{Error, HouseTable, Millis, RoomCode, RoomOrder, Status, TableId};

use crate::database::with_timeout;
use crate::store::{Store, StoredRoom};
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

    /// When the room is next to be read: at once if a hand has ended.
    pub(super) fn due(&self, table: &HouseTable) -> Option<Millis> {
        let is_news = table.game().round() > self.played && !table.game().phase().in_round();
        let is_news = is_news || self.read_at > system::now();
        let pause = if table.is_held() { WHILE_HELD } else { USUALLY };
        let due = if is_news { Millis(0) } else { self.read_at + pause };
        (table.status() != Status::Closed).then_some(due)
    }

    /// What the room calls for at this table, and the link as it is once that has been done.
    pub(super) async fn read(
        &self,
        store: &Store,
        table: TableId,
    ) -> Result<(Vec<RoomOrder>, RoomLink), Error> {
        let StoredRoom { room, tables, .. } = with_timeout(store.room(self.code)).await?;
        let own = tables.iter().find(|it| it.id == table).ok_or_else(Error::no_such_table)?;
        let (read_at, played) = (system::now(), own.progress.played);
        Ok((room.orders_for(own, &tables, read_at), RoomLink { code: self.code, read_at, played }))
    }
}
