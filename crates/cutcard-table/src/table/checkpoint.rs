//! Writing down how a table stands, and starting from there.

use std::collections::HashMap;

use cutcard_core::Seat;

use super::step::Step;
use super::{HouseTable, Sitter, Status};
use crate::fairness::HouseSeed;
use crate::record::{Checkpoint, PitEvent, SeatCheckpoint, Waiting};

/// A checkpoint before a shuffle is worth its bytes once a restart would read this many events.
const BEFORE_A_SHUFFLE: u64 = 400;
/// After this many, one is made without waiting for a shuffle. No shoe of steady play has so many.
const WHILE_WAITING: u64 = 4000;
/// A round of more events than this is being dragged out. Seven seats need a few hundred at most.
const LONGEST_ROUND: u64 = 2000;

impl Step {
    pub(super) fn checkpoint_before_a_shuffle(&mut self) {
        if self.table.seq - self.table.checkpoint >= BEFORE_A_SHUFFLE {
            self.checkpoint(None);
        }
    }

    /// A checkpoint sweeps the felt, so it never comes with the end of a round.
    pub(super) fn checkpoint_while_waiting(&mut self) {
        let table = &self.table;
        if table.seq - table.checkpoint < WHILE_WAITING
            || table.game().phase().in_round()
            || table.status == Status::Closed
            || self.finished.is_some()
        {
            return;
        }
        let ready = table.sitters().filter(|(_, sitter)| sitter.ready);
        self.checkpoint(Some(Waiting {
            paused: table.status == Status::Paused,
            next_rules: table.next_rules.clone(),
            ready: ready.map(|(seat, _)| seat).collect(),
            given: table.shoes.next.iter().flat_map(|next| next.given.clone()).collect(),
            shoe: table.shoes.to_checkpoint(&table.sight.seen),
        }));
    }

    fn checkpoint(&mut self, waiting: Option<Waiting>) {
        let table = &self.table;
        // A room's table is short-lived, and a restart reads it all.
        let (Some(next), None) = (&table.shoes.next, &table.tournament) else { return };
        let seats = table.sitters().filter_map(|(seat, sitter)| {
            let spot = table.game().spot(seat)?;
            Some(SeatCheckpoint {
                seat,
                occupant: sitter.occupant.clone(),
                chips: spot.chips() + spot.staked(),
                wager: spot.wager().filter(|_| table.has_bet(seat)),
                idle_rounds: sitter.idle_rounds,
                away: sitter.away,
            })
        });
        self.emit(PitEvent::Checkpoint(Box::new(Checkpoint {
            name: table.name.clone(),
            rules: table.game().rules().clone(),
            timing: table.timing,
            round: table.game().round(),
            promise: next.promise,
            seats: seats.collect(),
            barred: table.bans.in_force(table.clocks.now).collect(),
            queue: table.queue.0.clone(),
            waiting,
        })));
    }
}

impl HouseTable {
    pub(super) fn is_overlong(&self) -> bool {
        self.game().phase().in_round() && self.seq - self.round_start > LONGEST_ROUND
    }

    /// Takes on all that a checkpoint says, unless a seed of its shoes is missing.
    pub(super) fn start_from(
        &mut self,
        checkpoint: &Checkpoint,
        seeds: &HashMap<u64, HouseSeed>,
    ) -> Option<()> {
        (self.name, self.timing) = (checkpoint.name.clone(), checkpoint.timing);
        let waiting = checkpoint.waiting.as_ref();
        let is_ready = |seat: &Seat| waiting.is_some_and(|waiting| waiting.ready.contains(seat));
        for SeatCheckpoint { seat, occupant, idle_rounds, away, .. } in &checkpoint.seats {
            let (idle_rounds, away, ready) = (*idle_rounds, *away, is_ready(seat));
            self.sitters[seat.index()] =
                Some(Sitter { idle_rounds, away, ready, ..self.newcomer(occupant) });
        }
        if let Some(shoe) = checkpoint.shoe() {
            self.shoes.resume(self.id, &checkpoint.rules, shoe, *seeds.get(&shoe.promise.shoe)?)?;
        }
        self.shoes.promise(checkpoint.promise, *seeds.get(&checkpoint.promise.shoe)?);
        if let Some(Waiting { paused, next_rules, given, .. }) = waiting {
            self.status = if *paused { Status::Paused } else { Status::Open };
            self.next_rules.clone_from(next_rules);
            given.iter().for_each(|given| self.shoes.give_seed(given.player, &given.seed));
            self.time_bets();
        }
        Some(())
    }
}
