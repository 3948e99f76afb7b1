//! Reading tables and their chains back.

use std::collections::HashMap;

use cutcard_table::fairness::SEALING_SEED;
use cutcard_table::record::{Chain, CommandId, Entry, Head, PitEvent, Sealed, TableEvent};
use cutcard_table::{Error, HouseTable, Listing, PlayerId, Restart, RoomCode, TableId};
use serde::Deserialize;

use super::{NodeId, Store, UnindexedCommands};
use crate::database::{ENTRIES_AFTER, Row, Transaction, params};
use crate::system;

/// A table as the database has it.
pub(crate) struct Loaded {
    pub(crate) table: HouseTable,
    pub(crate) head: Head,
    pub(crate) epoch: i64,
    pub(crate) owner: Option<NodeId>,
    pub(crate) room: Option<RoomCode>,
    pub(crate) unindexed: UnindexedCommands,
    /// A start of the house that the table has yet to record.
    pub(crate) restart: Option<Restart>,
    /// Its entries since the checkpoint.
    pub(crate) entries: Vec<Entry<TableEvent>>,
}

impl Store {
    /// Rebuilds a table from its last checkpoint, so that the cost does not grow with its history.
    pub(crate) async fn load(&self, number: i64) -> Result<Loaded, Error> {
        #[derive(Deserialize)]
        struct Named {
            id: TableId,
        }
        let mut tx = self.readers.snapshot().await?;
        let sql = "SELECT checkpoint, epoch, owner, seq, restart, room, listing
            FROM tables JOIN listings ON table_id = id WHERE id = ?";
        let row = tx.one(sql, &params![number]).await?;
        let row = row.ok_or_else(Error::no_such_table)?;
        let (start, epoch, owner) = (row.count(0)?, row.get(1)?, NodeId::read(row.get(2)?));
        let room = row.get::<Option<&str>>(5)?.map(str::parse).transpose()?;
        let Named { id } = row.json(6)?;
        let marked = row.get::<i64>(4)?;
        let restart =
            [Restart::Plain, Restart::FromBackup].into_iter().find(|&it| it as i64 == marked);
        let after = start.min(UnindexedCommands::start(row.count(3)?)).saturating_sub(1);
        let rows = tx.all(ENTRIES_AFTER, &params![number, after, i64::MAX]).await?;
        let empty = || Error::damaged(format_args!("table {id} has no records"));
        let head = rows.last().ok_or_else(empty)?.sealed()?.head;
        let entries = rows.iter().map(|row| row.sealed()?.open::<TableEvent>());
        let mut entries = entries.collect::<Result<Vec<_>, _>>()?;
        let mut unindexed = UnindexedCommands::default();
        entries.iter().for_each(|entry| unindexed.follow(entry));
        entries.retain(|entry| entry.seq >= start);

        let first_shoe =
            entries.iter().flat_map(|entry| &entry.events).find_map(|event| match event {
                TableEvent::Pit(PitEvent::ShoeCommitted(promise)) => Some(promise.shoe),
                TableEvent::Pit(PitEvent::Checkpoint(checkpoint)) => {
                    Some(checkpoint.shoe().map_or(checkpoint.promise, |shoe| shoe.promise).shoe)
                }
                _ => None,
            });
        let sql = "SELECT shoe, seed FROM seeds WHERE table_id = ? AND shoe >= ?";
        let first_seed = first_shoe.filter(|_| room.is_none()).unwrap_or(SEALING_SEED);
        let seeds = tx.all(sql, &params![number, first_seed]).await?;
        let seeds = seeds
            .iter()
            .map(|row| Ok((row.count(0)?, row.hex(1)?.into())))
            .collect::<Result<HashMap<_, _>, Error>>()?;
        let table = HouseTable::restored(id, start, &entries, &seeds, system::now())?;
        Ok(Loaded { table, head, epoch, owner, room, unindexed, restart, entries })
    }

    /// Up to `limit` entries that end after event number `after`.
    pub(crate) async fn entries(
        &self,
        chain: Chain,
        after: u64,
        limit: u64,
    ) -> Result<Vec<Sealed>, Error> {
        let rows = self.readers.all(ENTRIES_AFTER, &params![chain.number()?, after, limit]).await?;
        rows.iter().map(Row::sealed).collect()
    }

    /// The first and last events of a player's `most` latest rounds at a table, oldest first.
    pub(crate) async fn rounds_played(
        &self,
        table: TableId,
        player: PlayerId,
        most: u64,
    ) -> Result<Vec<(u64, u64)>, Error> {
        // No index leads from a player to one table, so only so many of their rounds are searched.
        let sql = "SELECT first_seq, last_seq FROM plays JOIN rounds USING (table_id, round)
            WHERE player = ? AND table_id = ?
            AND ordinal > (SELECT MAX(ordinal) FROM plays WHERE player = ?) - 10000
            ORDER BY ordinal DESC LIMIT ?";
        let rows = self.readers.all(sql, &params![player, table.number()?, player, most]).await?;
        rows.iter().rev().map(|row| Ok((row.count(0)?, row.count(1)?))).collect()
    }

    /// The number of the last entry before an event that holds a checkpoint, or 0.
    pub(crate) async fn checkpoint_before(&self, table: TableId, seq: u64) -> Result<u64, Error> {
        // No name can pass for this, as its quotes would be escaped.
        let sql = r#"SELECT seq FROM entries WHERE chain = ? AND seq < ?
            AND body LIKE '%"type":"checkpoint"%' ORDER BY seq DESC LIMIT 1"#;
        let row = self.readers.one(sql, &params![table.number()?, seq]).await?;
        row.map_or(Ok(0), |row| row.count(0))
    }

    /// Whether this table has indexed this command.
    pub(crate) async fn has_indexed(
        &self,
        table: TableId,
        (player, id): &CommandId,
    ) -> Result<bool, Error> {
        let sql = "SELECT 1 FROM commands WHERE table_id = ? AND player = ? AND id = ?";
        Ok(self.readers.one(sql, &params![table.number()?, *player, id]).await?.is_some())
    }

    /// The `most` newest tables of the house that are closed, or that are not, in the order of opening.
    pub(crate) async fn listings(&self, closed: bool, most: u64) -> Result<Vec<Listing>, Error> {
        let sql = "SELECT listing FROM tables JOIN listings ON table_id = id
            WHERE closed = ? AND room IS NULL ORDER BY id DESC LIMIT ?";
        let rows = self.readers.all(sql, &params![closed, most]).await?;
        // One that only a newer node can read must not take the lobby with it.
        let read = |row: &Row| {
            let listing = Listing::read(row.get(0).ok()?);
            listing.inspect_err(|cause| tracing::warn!(%cause, "cannot list a table")).ok()
        };
        Ok(rows.iter().rev().filter_map(read).collect())
    }

    /// Has every open table give up its shoes, which a copy of the house may have revealed.
    pub(crate) async fn mark_restart(&self) -> Result<(), Error> {
        let sql =
            "UPDATE tables SET restart = ?, epoch = epoch + 1 WHERE closed = 0 AND restart = 0";
        self.house_writer.all(sql, &params![Restart::Plain as i64]).await?;
        Ok(())
    }
}

/// Whether any table, open or closed, deals cards that nobody can foresee.
pub(super) async fn has_unseeded(tx: &mut Transaction) -> Result<bool, Error> {
    let sql = r#"SELECT 1 FROM listings WHERE listing LIKE '%"predictable":false%' LIMIT 1"#;
    Ok(tx.one(sql, &[]).await?.is_some())
}

/// The number that the next table will have.
pub(crate) async fn next_table(tx: &mut Transaction) -> Result<i64, Error> {
    let row = tx.one("SELECT COALESCE(MAX(id), 0) + 1 FROM tables", &[]).await?;
    row.ok_or_else(Error::no_such_table)?.get(0)
}
