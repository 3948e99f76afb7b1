//! The ids of a table's latest commands, which the database's index does not have yet.
//!
//! Indexing each id with its command would write a page of the index for every command. So a chain
//! is cut into stretches, and a stretch's ids are indexed together with the entry that leaves it.
//! Until then they are known from the entries themselves.

use std::collections::HashSet;

use cutcard_table::record::{CommandId, Entry};

/// The events in a stretch. It is part of the database's format, as an audit goes by it.
const STRETCH: u64 = 256;

fn enters_a_stretch<E>(entry: &Entry<E>) -> bool {
    entry.previous_seq() < UnindexedCommands::start(entry.seq)
}

/// The commands of the entries that end in the same stretch as their chain does.
#[derive(Default)]
pub(crate) struct UnindexedCommands(HashSet<CommandId>);

impl UnindexedCommands {
    /// The first event of the stretch that event number `seq` lies in.
    pub(crate) fn start(seq: u64) -> u64 {
        seq - seq % STRETCH
    }

    pub(crate) fn has(&self, command: &CommandId) -> bool {
        self.0.contains(command)
    }

    /// The ids to be indexed with `next`, in the order of the index.
    pub(crate) fn due_with<E>(&self, next: &Entry<E>) -> Vec<CommandId> {
        if !enters_a_stretch(next) {
            return Vec::new();
        }
        let mut due = Vec::from_iter(self.0.iter().cloned());
        due.sort_unstable();
        due
    }

    /// Follows the chain to an entry that has been stored.
    pub(crate) fn follow<E>(&mut self, next: &Entry<E>) {
        if enters_a_stretch(next) {
            self.0.clear();
        }
        self.0.extend(next.command_id());
    }
}
