//! What a table's step stores, and storing many of them with a few statements.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};

use cutcard_core::{Event, Money};
use cutcard_floor::bankroll;
use cutcard_table::ledger::{Transfer, TransferKind};
use cutcard_table::record::{CommandId, Sealed, TableEvent};
use cutcard_table::{Error, FinishedRound, Hash, HouseTable, Millis, PlayerId, Status, Step};

use super::UnindexedCommands;
use crate::books::{self, Guard, accounts};
use crate::database::{Transaction, params, to_json};

/// All that one step of a table stores.
pub(crate) struct Write {
    pub(super) table: i64,
    epoch: i64,
    previous_seq: u64,
    at: Millis,
    sealed: Sealed,
    command: Option<CommandId>,
    /// Earlier commands, whose turn it is to be indexed.
    to_index: Vec<CommandId>,
    checkpoint: u64,
    closed: bool,
    /// The table's listing as JSON, if the step changed it.
    listing: Option<String>,
    seeds: Vec<(u64, Hash)>,
    /// Whose own limits the stakes must keep to.
    pub(crate) guard: Option<Guard>,
    bets: bool,
    transfers: Vec<Transfer>,
    pub(super) finished: Option<FinishedRound>,
}

impl Write {
    /// Takes from `step` what is to be stored. `before` is the table that took it, if it is not new.
    pub(crate) fn new(
        before: Option<&HouseTable>,
        unindexed: &UnindexedCommands,
        step: &mut Step,
        sealed: Sealed,
        epoch: i64,
    ) -> Result<Write, Error> {
        let listing = Some(step.table.listing())
            .filter(|after| before.is_none_or(|before| before.listing() != *after));
        Ok(Write {
            table: step.table.id().number()?,
            epoch,
            previous_seq: step.entry.previous_seq(),
            at: step.entry.at,
            sealed,
            command: step.entry.command_id(),
            to_index: unindexed.due_with(&step.entry),
            checkpoint: step.table.checkpoint(),
            closed: step.table.status() == Status::Closed,
            listing: listing.as_ref().map(to_json).transpose()?,
            seeds: step.seeds.iter().map(|(shoe, seed)| (*shoe, seed.exposed())).collect(),
            guard: None,
            bets: matches!(
                step.entry.events.first(),
                Some(TableEvent::Game(Event::BetPlaced { .. }))
            ),
            transfers: std::mem::take(&mut step.transfers),
            finished: step.finished.take(),
        })
    }

    /// How much more the command puts at stake.
    fn raise(&self) -> Money {
        let first = self.transfers.first().map(|transfer| transfer.seq);
        let own = |transfer: &&Transfer| Some(transfer.seq) == first;
        let moved = self.transfers.iter().filter(own).map(|transfer| match transfer.kind {
            TransferKind::Stake => transfer.amount,
            TransferKind::Withdrawal => -transfer.amount,
            _ => Money::ZERO,
        });
        moved.sum()
    }

    fn buy_in(&self) -> Option<(PlayerId, Money)> {
        let bought = self.transfers.iter().find(|transfer| transfer.kind == TransferKind::BuyIn)?;
        Some((bought.balance_change()?.0, bought.amount))
    }
}

/// Stores each write that may be stored, and says of each whether it was.
pub(super) async fn store(
    tx: &mut Transaction,
    writes: &[Write],
) -> Result<Vec<Result<(), Error>>, Error> {
    let mut outcomes = cover_buy_ins(tx, writes).await?;
    keep_to_limits(tx, writes, &mut outcomes).await?;
    refuse_rivals(writes, &mut outcomes);
    let accepted = |outcomes: &[Result<(), Error>]| -> Vec<&Write> {
        writes.iter().zip(outcomes).filter_map(|(write, it)| it.is_ok().then_some(write)).collect()
    };
    let advanced = advance_tables(tx, &accepted(&outcomes)).await?;
    for (write, outcome) in writes.iter().zip(&mut outcomes) {
        if outcome.is_ok() && !advanced.contains(&write.table) {
            *outcome = Err(why_not_advanced(tx, write).await?);
        }
    }
    insert(tx, &accepted(&outcomes)).await?;
    Ok(outcomes)
}

/// Refuses each buy-in that is more than its player has left.
async fn cover_buy_ins(
    tx: &mut Transaction,
    writes: &[Write],
) -> Result<Vec<Result<(), Error>>, Error> {
    // Cash-outs are locked with them, or two nodes could each hold a row that the other needs.
    let transfers = writes.iter().flat_map(|write| &write.transfers);
    let players = transfers.filter_map(|transfer| Some(transfer.balance_change()?.0));
    // So are players with limits, whose stakes then come one at a time.
    let guarded = writes.iter().filter_map(|write| Some(write.guard?.player));
    let mut balances = accounts::lock_balances(tx, players.chain(guarded).collect()).await?;
    let cover = |write: &Write| {
        let Some((player, amount)) = write.buy_in() else { return Ok(()) };
        let balance = balances.entry(player).or_default();
        *balance = bankroll::withdraw(*balance, amount)?;
        Ok(())
    };
    Ok(writes.iter().map(cover).collect())
}

/// Refuses each stake that would pass its player's own limits.
async fn keep_to_limits(
    tx: &mut Transaction,
    writes: &[Write],
    outcomes: &mut [Result<(), Error>],
) -> Result<(), Error> {
    let mut rooms = HashMap::new();
    for (write, outcome) in writes.iter().zip(outcomes) {
        let Some(guard) = write.guard.filter(|_| outcome.is_ok()) else { continue };
        let room = match rooms.entry(guard.player) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(unknown) => unknown.insert(guard.headroom(tx).await?),
        };
        let in_time = if write.bets { room.require_time() } else { Ok(()) };
        *outcome = in_time.and_then(|()| room.stake(write.raise()));
    }
    Ok(())
}

/// Leaves each table one write. A table that was stopped with a write queued may be running again
/// before that is committed, and the fence cannot tell two writes of one table apart.
fn refuse_rivals(writes: &[Write], outcomes: &mut [Result<(), Error>]) {
    let mut tables = HashSet::with_capacity(writes.len());
    for (Write { table, .. }, outcome) in writes.iter().zip(outcomes) {
        if outcome.is_ok() && !tables.insert(*table) {
            *outcome = Err(Error::unavailable(format_args!("table {table} has two writers")));
        }
    }
}

/// Moves on each table that still stands where its writer thinks, in the writer's epoch,
/// unless the write repeats a command that has been indexed.
async fn advance_tables(tx: &mut Transaction, writes: &[&Write]) -> Result<HashSet<i64>, Error> {
    let sql =
        "UPDATE tables SET seq = step.column4, checkpoint = step.column5, closed = step.column6, restart = 0
        FROM (VALUES {rows}) AS step
        WHERE id = step.column1 AND epoch = step.column2 AND seq = step.column3
            AND NOT EXISTS (SELECT 1 FROM commands
                WHERE table_id = step.column1 AND player = step.column7 AND commands.id = step.column8)
        RETURNING id";
    let rows = writes.iter().map(|write| {
        let Write { table, epoch, previous_seq, checkpoint, closed, .. } = **write;
        let (player, command) =
            write.command.as_ref().map(|(player, id)| (player.0, id.as_str())).unzip();
        let seq = write.sealed.head.seq;
        params![table, epoch, previous_seq, seq, checkpoint, closed, player, command]
    });
    tx.for_rows(sql, rows.collect()).await?.iter().map(|row| row.get(0)).collect()
}

async fn why_not_advanced(tx: &mut Transaction, write: &Write) -> Result<Error, Error> {
    let Write { table, epoch, previous_seq, .. } = *write;
    let sql = "SELECT 1 FROM tables WHERE id = ? AND epoch = ? AND seq = ?";
    Ok(if tx.one(sql, &params![table, epoch, previous_seq]).await?.is_some() {
        Error::conflict("repeated", "that command has been carried out already")
    } else {
        metrics::counter!("cutcard_fenced_writes_total").increment(1);
        Error::unavailable(format_args!("table {table} has moved on without this server"))
    })
}

async fn insert(tx: &mut Transaction, writes: &[&Write]) -> Result<(), Error> {
    let entries = writes.iter().map(|Write { table, sealed: Sealed { body, head }, .. }| {
        params![*table, head.seq, body, &head.hash, &head.signature]
    });
    let sql = "INSERT INTO entries (chain, seq, body, hash, signature) VALUES {rows}";
    tx.for_rows(sql, entries.collect()).await?;

    let commands = writes.iter().flat_map(|write| {
        write.to_index.iter().map(|(player, id)| params![write.table, *player, id])
    });
    let sql = "INSERT INTO commands (table_id, player, id) VALUES {rows}";
    tx.for_rows(sql, commands.collect()).await?;

    let listings =
        writes.iter().filter_map(|write| Some(params![write.table, write.listing.as_ref()?]));
    let sql = "INSERT INTO listings (table_id, listing) VALUES {rows}
        ON CONFLICT (table_id) DO UPDATE SET listing = excluded.listing";
    tx.for_rows(sql, listings.collect()).await?;

    let seeds = writes
        .iter()
        .flat_map(|write| write.seeds.iter().map(|(shoe, seed)| params![write.table, *shoe, seed]));
    let sql = "INSERT INTO seeds (table_id, shoe, seed) VALUES {rows}";
    tx.for_rows(sql, seeds.collect()).await?;

    let transfers = writes
        .iter()
        .flat_map(|write| write.transfers.iter().map(|transfer| (write.table, write.at, transfer)));
    accounts::post(tx, &transfers.collect::<Vec<_>>()).await?;

    let rounds: Vec<_> = writes.iter().filter_map(|write| write.finished.as_ref()).collect();
    books::post(tx, &rounds).await
}
