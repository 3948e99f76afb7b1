//! A practice table's memory. None of it reaches the database, the ledger or the reports.

use std::collections::VecDeque;
use std::sync::Arc;

use cutcard_core::{Card, Event, Move, Seat};
use cutcard_table::record::{CommandId, Entry, PitEvent, Sealed, TableEvent};
use cutcard_table::{ChosenCards, Error, HouseTable, SeenRounds};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::bots::Bots;

/// How many commands' ids are remembered.
const COMMANDS: usize = 1000;
/// The bytes that a client that reconnects can catch up on. Past that it has only the view.
const RESUMABLE: usize = 128 << 10;

/// What only a practice table can be told.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum PracticeOrder {
    /// Go back to before the last decision that a person made in this round.
    Undo,
    /// Make the last undone decision again.
    Redo,
    /// Start the next round with these cards.
    Choose(ChosenCards),
}

/// A decision at a practice table.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Decision {
    /// Who decided.
    pub seat: Seat,
    /// The hand that they held.
    pub cards: Vec<Card>,
    /// What they did.
    pub action: Move,
    /// Whether it has been undone, and so could be redone.
    pub undone: bool,
}

/// The other side of a decision: before one that stands, or after one that was undone.
struct Fork {
    table: HouseTable,
    bots: Bots,
    /// The decision's entry, and those that followed it before the next.
    entries: Vec<Entry<TableEvent>>,
    decision: Decision,
}

#[derive(Default)]
pub(super) struct PracticeLog {
    /// The latest entries, for clients that catch up.
    sealed: VecDeque<Sealed>,
    /// The size of their bodies.
    bytes: usize,
    /// The rounds, as far as they can no longer be undone.
    settled: SeenRounds,
    commands: VecDeque<CommandId>,
    undo: Vec<Fork>,
    redo: Vec<Fork>,
}

pub(super) type SharedPracticeLog = Arc<Mutex<PracticeLog>>;

impl PracticeLog {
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
        match entry.events.as_slice() {
            [
                TableEvent::Pit(
                    PitEvent::Rewound
                    | PitEvent::SeedGiven { .. }
                    | PitEvent::BetsOpened
                    | PitEvent::HandChosen
                    | PitEvent::Unchanged,
                ),
            ] => return,
            &[TableEvent::Game(Event::Acted { seat, action, .. }), ..] if !bots.holds(seat) => {
                let hand = table.game().active_hand(seat);
                let cards = hand.map(|hand| hand.cards().to_vec()).unwrap_or_default();
                let decision = Decision { seat, cards, action, undone: false };
                let (table, bots) = (table.clone(), bots.clone());
                self.undo.push(Fork { table, bots, entries: Vec::new(), decision });
            }
            // A hand that is chosen between rounds retires the shoe, and going back brings that back.
            [TableEvent::Game(Event::Acted { .. }) | TableEvent::Pit(PitEvent::HandChosen), ..] => {
            }
            // Going back past anything else would undo more than a decision.
            _ => self
                .undo
                .drain(..)
                .flat_map(|fork| fork.entries)
                .flat_map(|entry| entry.events)
                .for_each(|event| self.settled.watch(&event)),
        }
        self.redo.clear();
        match self.undo.last_mut() {
            Some(fork) => fork.entries.push(entry.clone()),
            None => entry.events.iter().for_each(|event| self.settled.watch(event)),
        }
    }

    /// Crosses to the other side of the last decision, or of the last undone one, and returns how
    /// things stood there.
    pub(super) fn cross(
        &mut self,
        back: bool,
        table: HouseTable,
        bots: Bots,
    ) -> Result<(HouseTable, Bots), Error> {
        let (from, to, what) = if back {
            (&mut self.undo, &mut self.redo, "undo")
        } else {
            (&mut self.redo, &mut self.undo, "redo")
        };
        let fork = from.pop().ok_or_else(|| {
            Error::conflict("illegal_action", format_args!("there is no decision to {what}"))
        })?;
        let decision = Decision { undone: back, ..fork.decision };
        to.push(Fork { table, bots, entries: fork.entries, decision });
        Ok((fork.table, fork.bots))
    }

    pub(super) fn has_command(&self, command: &CommandId) -> bool {
        self.commands.contains(command)
    }

    pub(super) fn decisions(&self) -> Vec<Decision> {
        self.undo.iter().chain(self.redo.iter().rev()).map(|fork| fork.decision.clone()).collect()
    }

    pub(super) fn entries(&self, after: u64, limit: usize) -> Vec<Sealed> {
        self.sealed.iter().filter(|sealed| sealed.head.seq > after).take(limit).cloned().collect()
    }

    /// The rounds, without what has been undone.
    pub(super) fn rounds(&self) -> SeenRounds {
        let mut rounds = self.settled.clone();
        let standing = self.undo.iter().flat_map(|fork| &fork.entries);
        standing.flat_map(|entry| &entry.events).for_each(|event| rounds.watch(event));
        rounds
    }
}
