//! Auditing one table: its chain, its seeds, its own row and the money on its felt.

use std::collections::BTreeMap;

use cutcard_core::Money;
use cutcard_table::fairness::SEALING_SEED;
use cutcard_table::ledger::Account;
use cutcard_table::record::{Chain, Entry, Head, PitEvent, TableEvent};
use cutcard_table::verify::{Effects, Finding, Replay, Seeds, Verdict, require};
use cutcard_table::{Error, Listing, RoomCode, TableId};

use super::database::{Audit, Stop};
use super::reader::Reader;
use crate::books::accounts;
use crate::database::{Row, params};
use crate::store::UnindexedCommands;

impl Audit<'_> {
    /// Checks a table as far as its first finding.
    pub(super) async fn table_chain(
        &mut self,
        table: TableId,
        room: Option<RoomCode>,
    ) -> Result<(), Stop> {
        let (number, chain) = (table.number()?, Chain::Table(table));
        let mut replay = Replay::new(table, Seeds::Secret, self.evidence.take(table));
        let (mut reader, mut unindexed) =
            (Reader::new(self.key, chain), UnindexedCommands::default());
        self.report.totals.tables += 1;
        while let Some(links) = reader.next(&mut self.tx).await? {
            self.read_seeds(number, &links.sound, &mut replay).await?;
            let (mut effects, mut transfers, mut indexed) =
                (Effects::default(), Vec::new(), Vec::new());
            for (head, entry) in &links.sound {
                replay.take(head, entry, &mut effects, &mut self.report.totals)?;
                transfers.extend(effects.transfers.drain(..).map(|transfer| (entry.at, transfer)));
                indexed.append(&mut unindexed.due_with(entry));
                unindexed.follow(entry);
            }
            links.broken.map_or(Ok(()), Err)?;
            effects.rounds.iter().try_for_each(|round| self.books.add(round))?;
            self.post(chain, &transfers).await?;
            let indexed = indexed.iter().map(|(player, id)| params![number, *player, id]);
            self.commands.expect(&mut self.tx, indexed.collect()).await?;
        }
        let column = if self.schema > 2 { "room" } else { "CAST(NULL AS TEXT)" };
        let sql = format!(
            "SELECT seq, checkpoint, closed, listing, {column}
            FROM tables LEFT JOIN listings ON table_id = id WHERE id = ?"
        );
        let (row, end) = (self.tx.one(&sql, &params![number]).await?, reader.tip.seq);
        let row = row.ok_or_else(|| Finding::within(chain, "its row in tables is missing"))?;
        check_row(&row, end, room, &replay)
            .and_then(|()| replay.check_receipts_are_met())
            .and_then(|()| replay.check_promised_seed())
            .map_err(|fault| Finding::at(chain, end, fault))?;
        let Some((code, part)) = room.zip(replay.in_its_room()) else {
            return self.check_felt(table, &replay);
        };
        self.rooms.tables.entry(code).or_default().push(part);
        self.check_sealing_seed(table, &replay).await
    }

    async fn check_sealing_seed(&mut self, table: TableId, replay: &Replay) -> Result<(), Stop> {
        let sql = "SELECT seed FROM seeds WHERE table_id = ? AND shoe = ?";
        let row = self.tx.one(sql, &params![table.number()?, SEALING_SEED]).await?;
        self.seeds += 1;
        let is_sound =
            row.and_then(|row| row.hex(0).ok()).is_some_and(|it| replay.is_sealed_by(it.into()));
        require(is_sound, "the stored seed that seals its bets is not the one promised")
            .map_err(|fault| Finding::within(Chain::Table(table), fault).into())
    }

    /// Gives the replay the seeds that these records promise.
    async fn read_seeds(
        &mut self,
        table: i64,
        run: &[(Head, Entry<TableEvent>)],
        replay: &mut Replay,
    ) -> Result<(), Stop> {
        let mut promised =
            run.iter().flat_map(|(_, entry)| &entry.events).filter_map(|event| match event {
                TableEvent::Pit(PitEvent::ShoeCommitted(promise)) => Some(promise.shoe),
                _ => None,
            });
        let Some(first) = promised.next() else { return Ok(()) };
        let count = 1 + promised.count() as u64;
        self.seeds += count;
        let sql = "SELECT shoe, seed FROM seeds WHERE table_id = ? AND shoe >= ? AND shoe < ?";
        for row in self.tx.all(sql, &params![table, first, first.saturating_add(count)]).await? {
            if let (Ok(shoe), Ok(seed)) = (row.count(0), row.hex(1)) {
                replay.learn_seed(shoe, seed.into());
            }
        }
        Ok(())
    }

    /// The ledger and the engine count the same chips in different ways, and must agree.
    fn check_felt(&self, table: TableId, replay: &Replay) -> Result<(), Stop> {
        let mut felt = BTreeMap::<_, Money>::new();
        for (player, chips, stakes) in replay.felt() {
            *felt.entry(accounts::key(Account::Chips { table, player })?).or_default() += chips;
            *felt.entry(accounts::key(Account::Stakes { table, player })?).or_default() += stakes;
        }
        let booked = |key| self.accounts.get(key).copied().unwrap_or_default();
        match felt.iter().find(|(key, held)| booked(*key) != **held) {
            None => Ok(()),
            Some(((player, _, kind), held)) => {
                let fault = format_args!("player {player} has {held} in {kind}, unlike the ledger");
                Err(Finding::within(Chain::Table(table), fault).into())
            }
        }
    }
}

fn check_row(row: &Row, end: u64, room: Option<RoomCode>, replay: &Replay) -> Verdict {
    let unreadable = |_: Error| "its row in tables is damaged".to_owned();
    let claimed = row.count(0).map_err(unreadable)?;
    require(
        claimed == end && end > 0,
        format_args!("the chain ends here, but its row in tables says that it reached {claimed}"),
    )?;
    let listing = Listing::read(row.get(3).map_err(unreadable)?);
    require(
        (row.count(1), row.count(2)) == (Ok(replay.checkpoint()), Ok(replay.is_closed().into()))
            && row.get(4) == Ok(room.map(|code| code.to_string()))
            && listing.is_ok_and(|listing| replay.is_listed_as(&listing)),
        "its row in tables is not how the records leave the table",
    )
}
