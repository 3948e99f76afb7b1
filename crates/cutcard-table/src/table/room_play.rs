//! What is different at a room's table: it is seated once, everyone bets, and it deals by itself.

use cutcard_core::{Command, Refusal, Seat, Wager};

use super::step::Step;
use super::{HouseTable, PlayerOrder, Stakes, Status};
use crate::clock::Millis;
use crate::error::{Error, ErrorKind};
use crate::fairness::{Entropy, SEALING_SEED};
use crate::ids::{PlayerId, TableId};
use crate::record::{Actor, Departure, Occupant, PitEvent, Progress, RoomPlan, Terms};

/// A room's table has no checkpoints, so this bounds what a restart must read.
const MOST_COMMANDS_A_HAND: u32 = 100;

/// What a room has one of its tables do.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RoomOrder {
    /// Start no more hands for now.
    Pause,
    /// Start hands again.
    Resume,
    /// Stand this player's hand, and clear their seat once it is over.
    Remove(PlayerId),
    /// Take bets for the last hand.
    CallLastHand,
    /// Finish the hand, and close.
    Close,
}

impl HouseTable {
    /// The first step of a room's table, which seats everyone.
    pub(crate) fn open_in_room(
        id: TableId,
        RoomPlan { name, rules, terms, timing }: RoomPlan,
        seats: Vec<(Seat, Occupant)>,
        now: Millis,
        entropy: Entropy,
    ) -> Result<Step, Error> {
        let (_, seed) = entropy.promise(id, SEALING_SEED)?;
        let table = HouseTable { sealing_seed: Some(seed), ..HouseTable::blank(id, None) };
        let mut step = Step::new(table, Actor::House, now, entropy);
        step.seeds.push((SEALING_SEED, seed));
        step.emit(PitEvent::Opened { name, rules, timing });
        step.emit(PitEvent::TermsSet { terms, sealed_by: seed.commitment() });
        for (seat, occupant) in seats {
            step.emit(PitEvent::SeatTaken { seat, occupant });
            step.play(Command::Sit { seat, chips: terms.stack })?;
        }
        if terms.hands == 1 {
            step.emit(PitEvent::LastHandCalled);
        }
        step.promise(1)?;
        step.finish()
    }

    /// What the table plays for, if it is a room's.
    pub fn terms(&self) -> Option<Terms> {
        self.tournament.as_ref().map(|it| it.terms)
    }

    /// How far it has come, if it is a room's.
    pub fn progress(&self) -> Option<Progress> {
        self.tournament.as_ref().map(|it| it.progress(self.game(), self.occupants()))
    }

    /// Whether it waits for its room's other tables before the last hand.
    pub fn is_held(&self) -> bool {
        self.tournament.as_ref().is_some_and(|it| it.is_held(self.game()))
            && !self.game().phase().in_round()
    }

    /// Whether the seat's player has gone out of a room's tournament.
    pub fn is_out(&self, seat: Seat) -> bool {
        self.tournament.as_ref().is_some_and(|it| it.is_out(seat))
    }
}

impl Step {
    /// Takes an order that means something else in a room, and gives back any other.
    pub(super) fn take_in_room(
        &mut self,
        player: PlayerId,
        order: PlayerOrder,
    ) -> Result<Option<PlayerOrder>, Error> {
        let seat = self.table.seats_of(player).pop();
        let given = seat.and_then(|seat| self.table.sitter(seat)).map_or(0, |it| it.commands);
        if given >= MOST_COMMANDS_A_HAND && order.as_answer().is_none() {
            let message = format_args!("a room takes {MOST_COMMANDS_A_HAND} commands a hand");
            return Err(Error::new(ErrorKind::TooMany, "rate_limited", message));
        }
        match order {
            PlayerOrder::Sit { .. } | PlayerOrder::AddChips { .. } | PlayerOrder::Queue { .. } => {
                let message = "a room seats its own players, each with one stack";
                return Err(Error::conflict("illegal_action", message));
            }
            PlayerOrder::Leave { seat } => {
                self.own(player, seat)?;
                self.mark_away(player);
            }
            PlayerOrder::Bet(Stakes { seat, amount: ante, side }) => {
                let wager = Wager { ante, side };
                self.require_bets_open(self.own(player, seat)?)?;
                self.table.sight.outcome_of(Command::Bet { seat, wager }, None)?;
                self.seal_bet(seat, wager)?;
            }
            PlayerOrder::ClearBet { seat } => {
                self.require_bets_open(self.own(player, seat)?)?;
                self.emit(PitEvent::SealWithdrawn { seat });
            }
            PlayerOrder::Deal { .. } => {
                seat.map(|seat| self.require_bets_open(seat)).transpose()?;
                return Ok(Some(order));
            }
            other => return Ok(Some(other)),
        }
        Ok(None)
    }

    fn require_bets_open(&self, seat: Seat) -> Result<(), Error> {
        self.require_open()?;
        if self.table.is_out(seat) {
            Err(Error::conflict("out", "you cannot cover the least bet, so you are out"))
        } else if self.table.game().phase().in_round() {
            Err(Refusal::RoundInProgress.into())
        } else if self.table.is_held() {
            Err(Error::conflict(
                "too_soon",
                "the last hand starts when every table is ready for it",
            ))
        } else {
            Ok(())
        }
    }

    /// An order that asks for what already holds changes nothing.
    pub(super) fn take_room_order(&mut self, order: RoomOrder) {
        match (order, self.table.status) {
            (RoomOrder::Pause, Status::Open) => self.emit(PitEvent::Paused),
            (RoomOrder::Resume, Status::Paused) => self.emit(PitEvent::Resumed),
            (RoomOrder::Close, Status::Open | Status::Paused) => self.emit(PitEvent::Closing),
            (RoomOrder::CallLastHand, Status::Open) if self.table.is_held() => {
                self.emit(PitEvent::LastHandCalled)
            }
            (RoomOrder::Remove(player), Status::Open | Status::Paused | Status::Closing) => {
                for seat in self.table.seats_of(player) {
                    if self.table.sitter(seat).is_some_and(|sitter| sitter.leaving.is_none()) {
                        self.dismiss(seat, Departure::Removed, None);
                    }
                }
            }
            _ => {}
        }
    }

    /// Moves the button, and puts down every bet: the sealed one, or else the least.
    pub(super) fn show_bets(&mut self) -> Result<(), Error> {
        let (game, Some(tournament)) = (self.table.game(), &self.table.tournament) else {
            return Ok(());
        };
        let (seats, least) = (tournament.contenders(game), Wager::ante(game.rules().min_bet));
        if let Some(seat) = tournament.next_button(game) {
            self.play(Command::MoveButton { seat })?;
        }
        for seat in seats {
            let sealed = self.table.sealed_bet(seat);
            match sealed {
                Some(_) => self.unseal(seat),
                None => self.emit(PitEvent::BetForced { seat }),
            }
            self.play(Command::Bet { seat, wager: sealed.unwrap_or(least) })?;
        }
        Ok(())
    }

    /// Between hands, puts out those who are short, and closes a table that has nothing to deal.
    pub(super) fn tidy_tournament(&mut self) {
        let short = self.table.tournament.as_ref().map(|it| it.short(self.table.game()));
        short.into_iter().flatten().for_each(|seat| self.emit(PitEvent::WentOut { seat }));
        if self.table.tournament.as_ref().is_some_and(|it| it.is_done(self.table.game())) {
            self.take_room_order(RoomOrder::Close);
        }
    }
}
