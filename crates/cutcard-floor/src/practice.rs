//! What a practice table remembers, so that decisions can be undone and rounds reviewed.

use cutcard_core::{Card, Event, Move, Seat};
use cutcard_table::fairness::Entropy;
use cutcard_table::record::{Actor, Entry, PitEvent, TableEvent};
use cutcard_table::{ChosenCards, Error, HouseTable, Millis, PlayerId, SeenRounds, Step};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::bots::Bots;

/// A player who opens more practice tables than this loses one of them.
pub const MOST_PRACTICE_TABLES_EACH: usize = 5;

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

/// A table's latest rounds, and the decisions of the last one.
#[derive(Default)]
pub struct PracticeLog {
    /// The rounds, as far as they can no longer be undone.
    settled: SeenRounds,
    undo: Vec<Fork>,
    redo: Vec<Fork>,
}

impl PracticeLog {
    /// Notes the entry that the table and its bots are about to take.
    pub fn write(&mut self, table: &HouseTable, bots: &Bots, entry: &Entry<TableEvent>) {
        match entry.events.as_slice() {
            [
                TableEvent::Pit(
                    PitEvent::Rewound
                    | PitEvent::SeedGiven { .. }
                    | PitEvent::BetsOpened
                    | PitEvent::HandChosen
                    | PitEvent::Reacted { .. }
                    | PitEvent::MoveSealed { .. }
                    | PitEvent::SealWithdrawn { .. }
                    | PitEvent::Unchanged,
                ),
            ] => return,
            &[TableEvent::Game(Event::Acted { seat, action, .. }), ..]
            | &[
                TableEvent::Pit(PitEvent::Unsealed { .. }),
                TableEvent::Game(Event::Acted { seat, action, .. }),
                ..,
            ] if !bots.holds(seat) => {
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

    /// The step that carries out a player's order.
    pub fn carry_out(
        &mut self,
        order: PracticeOrder,
        player: PlayerId,
        (table, bots): (&HouseTable, &mut Bots),
        now: Millis,
        entropy: Entropy,
    ) -> Result<Step, Error> {
        if table.owner() != Some(player) && !table.has_seated(player) {
            return Err(Error::forbidden("you have no seat at this table"));
        }
        let by = Actor::Player(player);
        match order {
            PracticeOrder::Choose(cards) => table.choose_cards(cards, by, now, entropy),
            PracticeOrder::Undo | PracticeOrder::Redo => {
                let then = self.cross(order == PracticeOrder::Undo, table, bots)?;
                table.rewind_to(&then, by, now, entropy)
            }
        }
    }

    /// Takes the bots to the other side of the last decision, or of the last undone one, and
    /// returns how the table stood there.
    pub fn cross(
        &mut self,
        back: bool,
        table: &HouseTable,
        bots: &mut Bots,
    ) -> Result<HouseTable, Error> {
        let (from, to, what) = if back {
            (&mut self.undo, &mut self.redo, "undo")
        } else {
            (&mut self.redo, &mut self.undo, "redo")
        };
        let fork = from.pop().ok_or_else(|| {
            Error::conflict("illegal_action", format_args!("there is no decision to {what}"))
        })?;
        let decision = Decision { undone: back, ..fork.decision };
        let (table, bots) = (table.clone(), std::mem::replace(bots, fork.bots));
        to.push(Fork { table, bots, entries: fork.entries, decision });
        Ok(fork.table)
    }

    /// The round's decisions in order, with those that have been undone.
    pub fn decisions(&self) -> Vec<Decision> {
        self.undo.iter().chain(self.redo.iter().rev()).map(|fork| fork.decision.clone()).collect()
    }

    /// The rounds, without what has been undone.
    pub fn rounds(&self) -> SeenRounds {
        let mut rounds = self.settled.clone();
        let standing = self.undo.iter().flat_map(|fork| &fork.entries);
        standing.flat_map(|entry| &entry.events).for_each(|event| rounds.watch(event));
        rounds
    }
}
