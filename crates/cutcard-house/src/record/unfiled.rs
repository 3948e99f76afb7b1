//! The ids of a table's latest commands, which the database's index does not have yet.
//!
//! Filing each id with its command would write a page of the index for every command. So a chain
//! is cut into stretches, and a stretch's ids are filed together with the entry that leaves it.
//! Until then they are known from the entries themselves.

use std::collections::HashSet;

use super::Entry;
use crate::ids::PlayerId;

/// The events in a stretch. It is part of the database's format, as an audit goes by it.
const STRETCH: u64 = 256;

/// Whose a command was, and the id that they gave it.
pub(crate) type CommandId = (PlayerId, String);

impl<E> Entry<E> {
    pub(crate) fn command_id(&self) -> Option<CommandId> {
        Some((self.by.number()?, self.command.clone()?))
    }

    fn enters_a_stretch(&self) -> bool {
        self.previous_seq() < Unfiled::start(self.seq)
    }
}

/// The commands of the entries that end in the same stretch as their chain does.
#[derive(Default)]
pub(crate) struct Unfiled(HashSet<CommandId>);

impl Unfiled {
    /// The first event of the stretch that event number `seq` lies in.
    pub(crate) fn start(seq: u64) -> u64 {
        seq - seq % STRETCH
    }

    pub(crate) fn has(&self, command: &CommandId) -> bool {
        self.0.contains(command)
    }

    /// The ids to be filed with `next`, in the order of the index.
    pub(crate) fn due_with<E>(&self, next: &Entry<E>) -> Vec<CommandId> {
        if !next.enters_a_stretch() {
            return Vec::new();
        }
        let mut due = Vec::from_iter(self.0.iter().cloned());
        due.sort_unstable();
        due
    }

    /// Follows the chain to an entry that has been stored.
    pub(crate) fn follow<E>(&mut self, next: &Entry<E>) {
        if next.enters_a_stretch() {
            self.0.clear();
        }
        self.0.extend(next.command_id());
    }
}
