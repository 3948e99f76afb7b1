//! Rooms' rows, and reading a room together with its tables.

use cutcard_table::record::RoomOpening;
use cutcard_table::room::{Room, TableState};
use cutcard_table::{Error, Millis, PIT_BOSS, RoomCode};

use super::Store;
use crate::database::{Transaction, Value, params, to_json};

/// The columns of `rooms`, as [`RoomRow::params`] writes them.
pub(crate) const ROOM_COLUMNS: [&str; 7] =
    ["code", "opener", "address", "opened", "rematch_of", "waiting", "room"];

/// A room, with the parts of its row that never change.
pub(crate) struct RoomRow {
    pub(crate) room: Room,
    fixed: [Value; 5],
}

impl RoomRow {
    pub(crate) fn new(code: RoomCode, opening: &RoomOpening, at: Millis) -> RoomRow {
        let opener = opening.entrants.first().map_or(PIT_BOSS, |host| host.player);
        let fixed = params![code, opener, &opening.address, at, opening.rematch_of];
        RoomRow { room: Room::new(code, opening, at), fixed }
    }

    pub(crate) fn params(&self) -> Result<[Value; 7], Error> {
        let [code, opener, address, opened, rematch_of] = self.fixed.clone();
        let [waiting, room] = params![self.room.is_waiting(), &to_json(&self.room)?];
        Ok([code, opener, address, opened, rematch_of, waiting, room])
    }

    pub(crate) async fn insert(&self, tx: &mut Transaction) -> Result<(), Error> {
        let sql = format!("INSERT INTO rooms ({}) VALUES {{rows}}", ROOM_COLUMNS.join(", "));
        Ok(tx.for_rows(&sql, vec![self.params()?]).await.map(drop)?)
    }
}

/// A room and its tables, as they stood at one moment.
pub(crate) struct StoredRoom {
    pub(crate) room: Room,
    pub(crate) tables: Vec<TableState>,
    pub(crate) rematch: Option<RoomCode>,
}

impl StoredRoom {
    pub(crate) async fn read(tx: &mut Transaction, code: RoomCode) -> Result<StoredRoom, Error> {
        let sql = "SELECT room, (SELECT code FROM rooms WHERE rematch_of = this.code)
            FROM rooms AS this WHERE code = ?";
        let row = tx.one(sql, &params![code]).await?;
        let row = row.ok_or_else(|| Error::not_found("there is no room with that code"))?;
        let rematch = row.get::<Option<&str>>(1)?.map(str::parse).transpose()?;
        let sql =
            "SELECT listing FROM tables JOIN listings ON table_id = id WHERE room = ? ORDER BY id";
        let tables = tx.all(sql, &params![code]).await?;
        let tables = tables.iter().map(|row| row.json(0)).collect::<Result<_, _>>()?;
        Ok(StoredRoom { room: row.json(0)?, tables, rematch })
    }

    pub(crate) async fn update(&self, tx: &mut Transaction) -> Result<(), Error> {
        let (sql, room) = ("UPDATE rooms SET waiting = ?, room = ? WHERE code = ?", &self.room);
        Ok(tx.run(sql, &params![room.is_waiting(), &to_json(room)?, room.code()]).await?)
    }
}

impl Store {
    pub(crate) async fn room(&self, code: RoomCode) -> Result<StoredRoom, Error> {
        StoredRoom::read(&mut self.readers.snapshot().await?, code).await
    }
}
