//! What a table does when nobody acts.

use std::time::Duration;

use cutcard_core::Seat;

use super::step::Step;
use super::{HouseTable, Sitter, Status};
use crate::clock::Millis;
use crate::error::Error;
use crate::ids::PlayerId;
use crate::record::{Departure, PitEvent};

/// The timers of a table that sets none, which run only while someone is kept waiting.
const USUAL_BET_SECONDS: u32 = 20;
const USUAL_TURN_SECONDS: u32 = 30;

/// A room's table with nobody to wait for leaves as long as this many cards take, for bets.
const UNATTENDED_BEATS: u32 = 8;

/// A seat is freed after this many rounds without a sign of its player,
pub(super) const IDLE_ROUNDS: u32 = 3;
/// or after this long, in case no rounds are dealt.
const IDLE_TIME: Duration = Duration::from_secs(30 * 60);

#[derive(Debug, Clone, Default)]
pub(super) struct Clocks {
    /// The time of the latest entry.
    pub(super) now: Millis,
    /// When a client will have shown that entry's cards so far.
    pub(super) shown: Millis,
    /// When the pause after a round ends.
    pub(super) bets_open: Option<Millis>,
    /// When the betting timer started: at the first bet, or in a room when bets opened.
    pub(super) first_bet: Option<Millis>,
    /// No timer counts from before this.
    pub(super) restarted: Millis,
    /// Nor do the usual timers count from before this.
    waiting_since: Millis,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Timer {
    EarlyMove(Seat),
    OpenBets,
    Deal,
    Answer(Seat),
    Idle(Seat),
    HeldSeat(PlayerId),
}

impl HouseTable {
    /// When the table next needs a tick.
    pub fn next_deadline(&self) -> Option<Millis> {
        self.next_timer().map(|(deadline, _)| deadline)
    }

    fn next_timer(&self) -> Option<(Millis, Timer)> {
        if self.status == Status::Closed {
            return None;
        }
        if let Some(seat) = self.early_move_due() {
            return Some((Millis(0), Timer::EarlyMove(seat)));
        }
        let of_seat = |(seat, sitter): (Seat, &Sitter)| match self.game().question(seat) {
            Some(_) => Some((self.answer_deadline(sitter)?, Timer::Answer(seat))),
            None if self.is_playing(seat) || !self.is_for_money() => None,
            None => {
                Some((sitter.last_active.max(self.clocks.restarted) + IDLE_TIME, Timer::Idle(seat)))
            }
        };
        let of_table = [
            self.clocks.bets_open.zip(Some(Timer::OpenBets)),
            self.deal_deadline().zip(Some(Timer::Deal)),
            self.next_lapse().map(|(at, player)| (at, Timer::HeldSeat(player))),
        ];
        self.people().filter_map(of_seat).chain(of_table.into_iter().flatten()).min()
    }

    pub(super) fn deal_deadline(&self) -> Option<Millis> {
        let first_bet = self.clocks.first_bet.filter(|_| self.status == Status::Open)?;
        if self.tournament.is_some() && self.awaited().next().is_none() {
            let moment = self.timing.pace.per_card() * UNATTENDED_BEATS;
            return Some(first_bet.max(self.clocks.restarted) + moment);
        }
        self.deadline(first_bet, self.timing.bet_seconds, USUAL_BET_SECONDS)
    }

    pub(super) fn answer_deadline(&self, sitter: &Sitter) -> Option<Millis> {
        self.deadline(sitter.asked_at, self.timing.turn_seconds, USUAL_TURN_SECONDS)
    }

    fn deadline(&self, from: Millis, set: Option<u32>, usual: u32) -> Option<Millis> {
        let (from, seconds) = match set {
            Some(seconds) => (from, seconds),
            None if self.keeps_someone_waiting() => (from.max(self.clocks.waiting_since), usual),
            None => return None,
        };
        Some(from.max(self.clocks.restarted) + Duration::from_secs(seconds.into()))
    }

    fn keeps_someone_waiting(&self) -> bool {
        self.is_shared()
            || self.is_full()
            || self.is_overlong()
            || self.status == Status::Closing
            || self.people().any(|(_, sitter)| sitter.leaving.is_some())
    }

    /// Whether nobody could take a seat, and so start the usual timers.
    fn is_full(&self) -> bool {
        self.is_for_money() && self.seating().is_full()
    }

    /// Moves every moment that a timer counts from, as the clock has moved.
    pub(super) fn set_back(&mut self, by: Duration) {
        let Clocks { now, bets_open, first_bet, restarted, waiting_since, .. } = &mut self.clocks;
        let of_seats = self.sitters.iter_mut().flatten();
        let of_seats = of_seats.flat_map(|sitter| {
            [&mut sitter.asked_at, &mut sitter.last_active, &mut sitter.calm_at]
        });
        of_seats.chain(bets_open).chain(first_bet).for_each(|moment| *moment = *moment - by);
        // These may have been read from the clock since it moved.
        [restarted, waiting_since].into_iter().for_each(|moment| *moment = (*moment).min(*now));
        self.bans.set_back(by);
    }

    /// Comes before any change that could start the usual timers, so that they count from now.
    pub(super) fn start_usual_timers(&mut self) {
        if !self.keeps_someone_waiting() {
            self.clocks.waiting_since = self.clocks.now;
        }
    }
}

impl Step {
    /// Acts on the earliest timer, if it has run out.
    pub(super) fn tick(&mut self) -> Result<(), Error> {
        match self.table.next_timer().filter(|(deadline, _)| *deadline <= self.table.clocks.now) {
            Some((_, Timer::OpenBets)) => self.emit(PitEvent::BetsOpened),
            Some((_, Timer::EarlyMove(seat))) => self.play_early_move(seat)?,
            Some((_, Timer::HeldSeat(player))) => self.leave_queue(player),
            Some((_, Timer::Deal)) => {
                self.mark_the_silent_away();
                self.deal()?
            }
            Some((_, Timer::Answer(seat))) => self.time_out(seat)?,
            Some((_, Timer::Idle(seat))) => self.dismiss(seat, Departure::Idle, None),
            None => {}
        }
        Ok(())
    }

    /// One who has the whole table and lets the usual timer run out has walked away from it.
    fn time_out(&mut self, seat: Seat) -> Result<(), Error> {
        let table = &self.table;
        let has_left = table.is_full() && !table.is_shared() && table.timing.turn_seconds.is_none();
        if let Some(player) = table.sitter(seat).map(|sitter| sitter.occupant.player) {
            self.mark_away(player);
        }
        if has_left {
            Seat::ALL.into_iter().for_each(|seat| self.dismiss(seat, Departure::Idle, None));
        }
        self.answer_for(seat, PitEvent::TimedOut { seat })
    }
}
