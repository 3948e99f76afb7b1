//! What is said of how a table stands, held against how its records leave it.

use cutcard_core::{Money, Seat};

use super::Replay;
use crate::ids::PlayerId;
use crate::record::{Checkpoint, Waiting};
use crate::table::{Listing, Seating, Status};

impl Replay {
    pub(super) fn agrees_with(&self, checkpoint: &Checkpoint) -> bool {
        let claimed =
            checkpoint.seats.iter().map(|it| (it.seat, &it.occupant, it.chips, it.wager, it.away));
        let actual = self.sitters().filter_map(|(seat, sitter)| {
            let spot = self.game().spot(seat)?;
            let wager = spot.wager().filter(|_| spot.hands().is_empty());
            Some((seat, &sitter.occupant, spot.chips() + spot.staked(), wager, sitter.away))
        });
        (&checkpoint.name, checkpoint.timing) == (&self.name, self.timing)
            && (&checkpoint.rules, checkpoint.round) == (self.game().rules(), self.game().round())
            && !self.game().phase().in_round()
            && self.shoes.agree_with(checkpoint, &self.sight.seen)
            && claimed.eq(actual)
            && (&checkpoint.barred, &checkpoint.queue) == (&self.bans.0, &self.queue.0)
            && self.tournament.is_none()
            && checkpoint.waiting.as_ref().is_none_or(|waiting| self.is_waiting_as(waiting))
    }

    fn is_waiting_as(&self, waiting: &Waiting) -> bool {
        let ready = self.sitters().filter(|(_, sitter)| sitter.ready).map(|(seat, _)| seat);
        self.status == if waiting.paused { Status::Paused } else { Status::Open }
            && waiting.next_rules == self.ordered_rules
            && ready.eq(waiting.ready.iter().copied())
    }

    pub(super) fn seating(&self) -> Seating {
        Seating::of(Seat::ALL.map(|seat| Some(&self.sitters[seat.index()].as_ref()?.occupant)))
    }

    /// Whether the lobby tells the truth about this table.
    pub fn is_listed_as(&self, listing: &Listing) -> bool {
        let seating = self.seating();
        let names_truly = match &listing.players {
            Some(players) => {
                *players == seating.players() && listing.spare_seats == seating.spare()
            }
            None => listing.spare_seats.is_empty(),
        };
        (listing.id, &listing.name, listing.status) == (self.id, &self.name, self.status)
            && (&listing.rules, listing.timing) == (self.game().rules(), self.timing)
            && !listing.has_newer_rules
            && listing.predictable == self.shoes.are_predictable()
            && (&listing.free_seats, &listing.bot_seats) == (&seating.free(), &seating.bots())
            && (listing.queued, &listing.progress) == (self.queue.0.len(), &self.progress())
            && names_truly
    }

    /// Each seat's player, with the chips and the open stakes that the engine has for it.
    pub fn felt(&self) -> impl Iterator<Item = (PlayerId, Money, Money)> {
        self.sitters().filter_map(|(seat, sitter)| {
            let spot = self.game().spot(seat)?;
            Some((sitter.occupant.player, spot.chips(), spot.staked()))
        })
    }
}
