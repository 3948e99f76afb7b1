//! The events around the game: who may cause each, and when.

use std::time::Duration;

use cutcard_core::{Event, Seat};

use super::{Context, Replay, Sitter};
use crate::ids::PlayerId;
use crate::record::{Actor, Bans, Departure, Occupant, PitEvent, Retirement, TableEvent};
use crate::table::Status;
use crate::verify::report::{Totals, Verdict, require};

impl Replay {
    pub(super) fn take_pit_event(
        &mut self,
        event: &PitEvent,
        context: Context<'_>,
        totals: &mut Totals,
    ) -> Verdict {
        let in_round = self.game().phase().in_round();
        match event {
            PitEvent::SeatTaken { seat, occupant } => self.seat(*seat, occupant, context),
            PitEvent::Leaving { seat, why, reason } => {
                self.dismiss(*seat, *why, reason.as_deref(), context)
            }
            PitEvent::Renamed { player, name } => {
                self.change_seats(*player, context.by, |sitter| {
                    sitter.occupant.name.clone_from(name)
                })
            }
            PitEvent::Ready { player } => {
                self.change_seats(*player, context.by, |sitter| sitter.ready = true)
            }
            PitEvent::TimedOut { seat } => self.time_out(*seat, context),
            PitEvent::AnsweredFor { seat, why } => {
                let sitter = self.sitter(*seat)?;
                let is_away = sitter.away && *why == Departure::Idle;
                require(
                    is_away || (why.is_absence() && sitter.leaving == Some(*why)),
                    format_args!("the house answers for seat {seat}, whose player is there"),
                )
            }
            PitEvent::Away { player } => {
                let is_timer = |event: &TableEvent| {
                    matches!(
                        event,
                        TableEvent::Pit(PitEvent::TimedOut { .. })
                            | TableEvent::Game(Event::RoundStarted { .. })
                    )
                };
                let is_late = context.by == Actor::House && context.rest.iter().any(is_timer);
                let by = if is_late { Actor::Player(*player) } else { context.by };
                self.change_seats(*player, by, |sitter| sitter.away = true)
            }
            PitEvent::Back { player } => {
                self.change_seats(*player, context.by, |sitter| sitter.away = false)
            }
            PitEvent::Reacted { player, .. } => self.require_seated(*player, context.by),
            PitEvent::MoveSealed { seat, envelope } => {
                require(in_round, "a move is chosen between rounds")?;
                self.seal(*seat, *envelope, context.by)
            }
            PitEvent::BetSealed { seat, envelope } => {
                require(!in_round && self.tournament.is_some(), "a bet is sealed out of turn")?;
                self.seal(*seat, *envelope, context.by)
            }
            PitEvent::SealWithdrawn { seat } => self.withdraw(*seat, context),
            PitEvent::Unsealed { seat, .. } => require(
                matches!(context.rest.get(1), Some(TableEvent::Game(_))),
                format_args!("seat {seat} is unsealed, and plays nothing"),
            ),
            PitEvent::Queued { player, .. } => require(
                context.by == Actor::Player(*player) && self.queue.find(*player).is_none(),
                format_args!("player {player} is put in the queue by another, or twice"),
            ),
            PitEvent::Called { player } => {
                let next = self.queue.0.iter().find(|waiter| waiter.called_at.is_none());
                let is_next = next.is_some_and(|next| next.player == *player);
                require(is_next, format_args!("player {player} is called out of turn"))
            }
            PitEvent::Unqueued { player } => {
                let was_called = self.queue.called().any(|(called, _)| called == *player);
                let by = if was_called { Actor::House } else { Actor::Player(*player) };
                require(
                    [by, Actor::Player(*player)].contains(&context.by),
                    format_args!("player {player} is taken from the queue by another"),
                )
            }
            PitEvent::TermsSet { .. }
            | PitEvent::BetForced { .. }
            | PitEvent::WentOut { .. }
            | PitEvent::LastHandCalled => self.take_room_event(event, context),
            PitEvent::BetReturned { .. } => require_house(context),
            PitEvent::Restarted { from_backup } => {
                totals.restarts += 1;
                totals.voided_rounds += u64::from(*from_backup && in_round);
                self.shoes.expose();
                require_house(context)
            }
            PitEvent::ClockSetBack { millis } => {
                let by = Duration::from_millis(*millis);
                let sitters = self.sitters.iter_mut().flatten();
                sitters.for_each(|sitter| sitter.asked_at = sitter.asked_at - by);
                self.bans.set_back(by);
                require_house(context)
            }
            PitEvent::BetsOpened => require(!in_round, "bets open during a round"),
            PitEvent::ShoeCommitted(promise) => self.shoes.commit(*promise),
            PitEvent::SeedGiven { shoe, player, seed } => {
                self.require_seated(*player, context.by)?;
                self.shoes.give_seed(*shoe, *player, seed)
            }
            PitEvent::ShoeShuffled { shoe, seeds } => {
                self.shoes.shuffle(self.id, *shoe, self.sight.game.rules(), seeds)
            }
            PitEvent::ShoeRetired { shoe, seed, why } => {
                require(!in_round, "the shoe is retired during a round")?;
                totals.early_shuffles += u64::from(*why == Retirement::Ordered);
                self.shoes.retire(*shoe, (*seed).into(), *why, self.status)
            }
            PitEvent::Checkpoint(checkpoint) => {
                (self.checkpoint, self.bans) =
                    (context.seq, Bans(self.bans.in_force(context.at).collect()));
                require(self.agrees_with(checkpoint), "the checkpoint is not how the table stands")
            }
            PitEvent::Closed => {
                let is_paid = self.tournament.is_some() || self.sitters().next().is_none();
                let is_clear = is_paid && self.shoes.dealer().is_none();
                require(is_clear, "the table closes with a seat held or a shoe unrevealed")?;
                self.change_status(&[Status::Closing], Status::Closed)
            }
            order => self.take_order(order, context, totals),
        }
    }

    fn take_order(
        &mut self,
        order: &PitEvent,
        context: Context<'_>,
        totals: &mut Totals,
    ) -> Verdict {
        match order {
            PitEvent::Opened { name, timing, .. } => {
                (self.name, self.timing, self.checkpoint) = (name.clone(), *timing, context.seq);
            }
            PitEvent::Adjusted { name, timing } => {
                (self.name, self.timing) = (name.clone(), *timing)
            }
            PitEvent::RulesOrdered { rules } => self.ordered_rules = Some(rules.clone()),
            PitEvent::Unchanged => {}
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
        let is_allowed = match (order, &self.tournament) {
            (PitEvent::Opened { .. }, _) => [Actor::Pit, Actor::House].contains(&context.by),
            (_, None) => context.by == Actor::Pit,
            (PitEvent::Closing, Some(tournament)) if tournament.is_done(self.game()) => true,
            (PitEvent::Paused | PitEvent::Resumed | PitEvent::Closing, Some(_)) => {
                context.by == Actor::House
            }
            (_, Some(_)) => false,
        };
        require(is_allowed, "someone gives an order that only the pit boss or a room may")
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

    fn seat(&mut self, seat: Seat, occupant: &Occupant, context: Context<'_>) -> Verdict {
        let buys_in = matches!(context.rest.get(1), Some(TableEvent::Game(Event::Seated { .. })));
        require(buys_in, format_args!("seat {seat} is taken with no chips"))?;
        let (occupant, asked_at) = (occupant.clone(), context.at);
        let (ready, leaving, away, envelope) = Default::default();
        let sitter = Sitter { occupant, ready, leaving, away, envelope, asked_at };
        let was_free = self.sitters[seat.index()].replace(sitter).is_none();
        require(was_free, format_args!("seat {seat} is taken from its player"))?;
        if self.tournament.is_some() { Ok(()) } else { self.require_owner(seat, context.by) }
    }

    fn dismiss(
        &mut self,
        seat: Seat,
        why: Departure,
        reason: Option<&str>,
        Context { at, by, .. }: Context<'_>,
    ) -> Verdict {
        let (is_closing, is_in_room) = (self.status == Status::Closing, self.tournament.is_some());
        let is_newcomer = by.number().is_some_and(|player| !self.has_seated(player));
        let is_spare = is_newcomer && self.seating().spare().contains(&seat);
        let sitter = self.sitter(seat)?;
        sitter.leaving = Some(why);
        let player = sitter.occupant.player;
        let is_due = match why {
            _ if is_in_room => why == Departure::Removed && by == Actor::House,
            _ if by == Actor::Player(player) => true,
            Departure::Asked => false,
            Departure::Removed => by == Actor::Pit && require_reason(reason).is_ok(),
            Departure::GaveWay => sitter.occupant.bot.is_some() || is_spare,
            Departure::Closing => is_closing,
            Departure::Idle => true,
        };
        if why == Departure::Removed {
            self.bans.impose(player, at);
        }
        require(is_due, format_args!("seat {seat} is given up for a reason that does not hold"))
    }

    fn time_out(&mut self, seat: Seat, Context { at, by, format, .. }: Context<'_>) -> Verdict {
        let allowed = Duration::from_secs(self.timing.turn_seconds.unwrap_or(1).into());
        let sitter = self.sitter(seat)?;
        let is_late = by == Actor::House && at.since(sitter.asked_at) >= allowed;
        require(
            is_late || (format == 1 && sitter.leaving == Some(Departure::Removed)),
            format_args!("seat {seat} is timed out before its time is up"),
        )
    }
}

fn require_house(context: Context<'_>) -> Verdict {
    require(context.by == Actor::House, "someone does what only the house's routine may")
}

fn require_reason(reason: Option<&str>) -> Verdict {
    require(reason.is_some_and(|text| !text.trim().is_empty()), "the pit boss gives no reason")
}
