//! A practice table's record. None of it reaches the database, the ledger or the reports.

use std::collections::VecDeque;
use std::sync::Arc;

use cutcard_floor::{Bots, PracticeLog};
use cutcard_table::HouseTable;
use cutcard_table::record::{CommandId, Entry, Sealed, TableEvent};
use parking_lot::Mutex;

/// How many commands' ids are remembered.
const COMMANDS: usize = 1000;
/// The bytes that a client that reconnects can catch up on. Past that it has only the view.
const RESUMABLE: usize = 128 << 10;

#[derive(Default)]
pub(super) struct PracticeRecord {
    pub(super) log: PracticeLog,
    /// The latest entries, for clients that catch up.
    sealed: VecDeque<Sealed>,
    /// The size of their bodies.
    bytes: usize,
    commands: VecDeque<CommandId>,
}

pub(super) type SharedPracticeRecord = Arc<Mutex<PracticeRecord>>;

impl PracticeRecord {
    /// Notes the entry that the table and its bots are about to take.
    pub(super) fn write(
        &mut self,
        table: &HouseTable,
        bots: &Bots,
        entry: &Entry<TableEvent>,
        sealed: Sealed,
    ) {
        self.bytes += sealed.body.len();
        while let Some(oldest) = self.sealed.pop_front_if(|_| self.bytes > RESUMABLE) {
            self.bytes -= oldest.body.len();
        }
        self.sealed.push_back(sealed);
        self.commands.extend(entry.command_id());
        if self.commands.len() > COMMANDS {
            self.commands.pop_front();
        }
        self.log.write(table, bots, entry);
    }

    pub(super) fn has_command(&self, command: &CommandId) -> bool {
        self.commands.contains(command)
    }

    pub(super) fn entries(&self, after: u64, limit: usize) -> Vec<Sealed> {
        self.sealed.iter().filter(|sealed| sealed.head.seq > after).take(limit).cloned().collect()
    }
}
