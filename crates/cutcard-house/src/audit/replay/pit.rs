//! The events around the game: who may cause each, and when.

use std::time::Duration;

use cutcard_core::{Event, Money, Seat, Table};

use super::{Replay, Setting, Sitter};
use crate::audit::report::{Totals, Verdict, require};
use crate::ids::PlayerId;
use crate::record::{
    Actor, Bars, Checkpoint, Departure, Occupant, PitEvent, Retirement, TableEvent,
};
use crate::table::{Listing, Status};

impl Replay {
    pub(super) fn take_pit_event(
        &mut self,
        event: &PitEvent,
        setting: Setting<'_>,
        totals: &mut Totals,
    ) -> Verdict {
        let in_round = self.game.phase().in_round();
        match event {
            PitEvent::SeatTaken { seat, occupant } => self.seat(*seat, occupant, setting),
            PitEvent::Leaving { seat, why, reason } => {
                self.dismiss(*seat, *why, reason.as_deref(), setting)
            }
            PitEvent::Renamed { player, name } => {
                self.change_seats(*player, setting.by, |sitter| {
                    sitter.occupant.name.clone_from(name)
                })
            }
            PitEvent::Ready { player } => {
                self.change_seats(*player, setting.by, |sitter| sitter.ready = true)
            }
            PitEvent::TimedOut { seat } => self.time_out(*seat, setting),
            PitEvent::BetsOpened => require(!in_round, "bets open during a round"),
            PitEvent::ShoeCommitted(promise) => self.shoes.commit(*promise),
            PitEvent::SeedGiven { shoe, player, seed } => {
                self.require_seated(*player, setting.by)?;
                self.shoes.give_seed(*shoe, *player, seed)
            }
            PitEvent::ShoeShuffled { shoe, seeds } => {
                totals.shoes += 1;
                totals.unseeded_shoes += u64::from(seeds.is_empty());
                self.shoes.shuffle(self.id, *shoe, self.game.rules(), seeds)
            }
            PitEvent::ShoeRetired { shoe, seed, why } => {
                require(!in_round, "the shoe is retired during a round")?;
                totals.early_shuffles += u64::from(*why == Retirement::Ordered);
                self.shoes.retire(*shoe, (*seed).into(), *why, self.status)
            }
            PitEvent::Checkpoint(checkpoint) => {
                (self.checkpoint, self.bars) =
                    (setting.seq, Bars(self.bars.in_force(setting.at).collect()));
                require(self.agrees_with(checkpoint), "the checkpoint is not how the table stands")
            }
            PitEvent::Closed => {
                let is_clear = self.sitters().next().is_none() && self.shoes.dealer().is_none();
                require(is_clear, "the table closes with a seat held or a shoe unrevealed")?;
                self.change_status(&[Status::Closing], Status::Closed)
            }
            order => self.take_order(order, setting, totals),
        }
    }

    fn take_order(
        &mut self,
        order: &PitEvent,
        setting: Setting<'_>,
        totals: &mut Totals,
    ) -> Verdict {
        match order {
            PitEvent::Opened { name, rules, timing } => {
                (self.name, self.timing, self.checkpoint) = (name.clone(), *timing, setting.seq);
                self.game = Table::new(rules.clone());
            }
            PitEvent::Adjusted { name, timing } => {
                (self.name, self.timing) = (name.clone(), *timing)
            }
            PitEvent::RulesOrdered { rules } => self.ordered_rules = Some(rules.clone()),
            PitEvent::Paused => self.change_status(&[Status::Open], Status::Paused)?,
            PitEvent::Resumed => self.change_status(&[Status::Paused], Status::Open)?,
            PitEvent::Closing => {
                self.change_status(&[Status::Open, Status::Paused], Status::Closing)?
            }
            PitEvent::ShuffleOrdered { reason } => {
                require_reason(Some(reason))?;
                self.shoes.note_order();
            }
            PitEvent::VoidOrdered { reason } => {
                require_reason(Some(reason))?;
                totals.voided_rounds += 1;
            }
            _ => return Err("a table of the house does what only a practice table may".to_owned()),
        }
        require(setting.by == Actor::Pit, "someone gives an order that only the pit boss may")
    }

    fn change_status(&mut self, from: &[Status], to: Status) -> Verdict {
        let was = std::mem::replace(&mut self.status, to);
        require(from.contains(&was), format_args!("the table goes from {was:?} to {to:?}"))
    }

    fn require_seated(&self, player: PlayerId, by: Actor) -> Verdict {
        require(by == Actor::Player(player), format_args!("someone speaks for player {player}"))?;
        require(self.has_seated(player), format_args!("player {player} has no seat"))
    }

    fn change_seats(
        &mut self,
        player: PlayerId,
        by: Actor,
        change: impl Fn(&mut Sitter),
    ) -> Verdict {
        let seats = self.sitters.iter_mut().flatten();
        seats.filter(|sitter| sitter.occupant.player == player).for_each(change);
        self.require_seated(player, by)
    }

    fn seat(&mut self, seat: Seat, occupant: &Occupant, setting: Setting<'_>) -> Verdict {
        let buys_in = matches!(setting.after, Some(TableEvent::Game(Event::Seated { .. })));
        require(buys_in, format_args!("seat {seat} is taken with no chips"))?;
        let sitter = Sitter {
            occupant: occupant.clone(),
            ready: false,
            leaving: None,
            asked_at: setting.at,
        };
        let was_free = self.sitters[seat.index()].replace(sitter).is_none();
        require(was_free, format_args!("seat {seat} is taken from its player"))?;
        self.require_owner(seat, setting.by)
    }

    fn dismiss(
        &mut self,
        seat: Seat,
        why: Departure,
        reason: Option<&str>,
        Setting { at, by, .. }: Setting<'_>,
    ) -> Verdict {
        let is_closing = self.status == Status::Closing;
        let sitter = self.sitter(seat)?;
        sitter.leaving = Some(why);
        let player = sitter.occupant.player;
        let is_due = match why {
            _ if by == Actor::Player(player) => true,
            Departure::Asked => false,
            Departure::Removed => by == Actor::Pit && require_reason(reason).is_ok(),
            Departure::GaveWay => sitter.occupant.bot.is_some(),
            Departure::Closing => is_closing,
            Departure::Idle => true,
        };
        if why == Departure::Removed {
            self.bars.impose(player, at);
        }
        require(is_due, format_args!("seat {seat} is given up for a reason that does not hold"))
    }

    fn time_out(&mut self, seat: Seat, Setting { at, by, .. }: Setting<'_>) -> Verdict {
        let allowed = Duration::from_secs(self.timing.turn_seconds.unwrap_or(1).into());
        let sitter = self.sitter(seat)?;
        let is_late = by == Actor::House && at.since(sitter.asked_at) >= allowed;
        require(
            is_late || sitter.leaving == Some(Departure::Removed),
            format_args!("seat {seat} is timed out before its time is up"),
        )
    }

    fn agrees_with(&self, checkpoint: &Checkpoint) -> bool {
        let claimed =
            checkpoint.seats.iter().map(|held| (held.seat, &held.occupant, held.chips, held.wager));
        let actual = self.sitters().filter_map(|(seat, sitter)| {
            let spot = self.game.spot(seat)?;
            Some((seat, &sitter.occupant, spot.chips() + spot.staked(), spot.wager()))
        });
        (&checkpoint.name, checkpoint.timing) == (&self.name, self.timing)
            && (&checkpoint.rules, checkpoint.round) == (self.game.rules(), self.game.round())
            && self.shoes.is_about_to_shuffle(checkpoint.promise)
            && claimed.eq(actual)
            && checkpoint.barred == self.bars.0
    }

    /// Whether the lobby tells the truth about this table.
    pub(in crate::audit) fn is_listed_as(&self, listing: &Listing) -> bool {
        let free = Seat::ALL.into_iter().filter(|seat| self.sitters[seat.index()].is_none());
        let bots = self.sitters().filter(|(_, sitter)| sitter.occupant.bot.is_some());
        (listing.id, &listing.name, listing.status) == (self.id, &self.name, self.status)
            && (&listing.rules, listing.timing) == (self.game.rules(), self.timing)
            && listing.predictable == self.shoes.are_predictable()
            && free.eq(listing.free_seats.iter().copied())
            && bots.map(|(seat, _)| seat).eq(listing.bot_seats.iter().copied())
    }

    /// Each seat's player, with the chips and the open stakes that the engine has for it.
    pub(in crate::audit) fn felt(&self) -> impl Iterator<Item = (PlayerId, Money, Money)> {
        self.sitters().filter_map(|(seat, sitter)| {
            let spot = self.game.spot(seat)?;
            Some((sitter.occupant.player, spot.chips(), spot.staked()))
        })
    }
}

fn require_reason(reason: Option<&str>) -> Verdict {
    require(reason.is_some_and(|text| !text.trim().is_empty()), "the pit boss gives no reason")
}
