//! A table's recent past.

use super::notebook::SharedNotebook;
use crate::error::Error;
use crate::record::{Entry, PitEvent, Sealed, TableEvent};

/// A table's recent entries, not yet read: that takes long enough to want a thread of its own.
pub struct Timeline(pub(super) Past);

pub(super) enum Past {
    Stored(Vec<Sealed>),
    Practice(SharedNotebook),
}

impl Timeline {
    /// The events. They begin with the table's opening or a checkpoint, and leave out what was undone.
    pub fn events(self) -> Result<Vec<TableEvent>, Error> {
        let entries: Vec<Entry<TableEvent>> = match self.0 {
            Past::Stored(sealed) => sealed.iter().map(Sealed::open).collect::<Result<_, _>>()?,
            Past::Practice(notebook) => notebook.lock().standing(),
        };
        let is_start = |event: &TableEvent| {
            matches!(event, TableEvent::Pit(PitEvent::Opened { .. } | PitEvent::Checkpoint(_)))
        };
        let events = entries.into_iter().flat_map(|entry| entry.events);
        Ok(events.skip_while(|event| !is_start(event)).collect())
    }
}
