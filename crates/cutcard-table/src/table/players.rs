//! A player's commands.

use cutcard_core::{Command, Money, Refusal, Seat, Wager};

use super::step::Step;
use super::{PlayerCommand, PlayerOrder, Stakes, Status};
use crate::bytes::Hash;
use crate::error::{Error, ErrorKind};
use crate::ids::PlayerId;
use crate::record::{Departure, Occupant, PitEvent};
use crate::text::SEED;

/// The most that can be brought to a seat at once.
const LARGEST_BUY_IN: Money = Money::units(1_000_000_000);

impl Step {
    pub(super) fn take_player_command(
        &mut self,
        who: Occupant,
        command: PlayerCommand,
    ) -> Result<(), Error> {
        let (player, name) = (who.player, who.name.clone());
        self.entry.command = Some(command.id);
        if let PlayerOrder::Bet(Stakes { side, .. }) = command.order
            && let Some(field) = side.unknown_to(self.table.game().rules())
        {
            return Err(Error::invalid(format_args!(
                "unknown field `{field}`: this table has no such side bet"
            )));
        }
        self.require_room_in_round(&command.order)?;
        if self.table.status == Status::Closed && self.table.tournament.is_some() {
            // Its players are still in their seats.
            return self.require_open();
        }
        // A browser gives seeds by itself, so they are no sign of its player.
        let is_back =
            !matches!(command.order, PlayerOrder::Seed { .. } | PlayerOrder::Leave { .. });
        let is_in_room = self.table.tournament.is_some();
        let order = if is_in_room {
            self.take_in_room(player, command.order)?
        } else {
            Some(command.order)
        };
        order.map(|order| self.take_player_order(who, order)).transpose()?;
        if is_back && self.table.is_away(player) {
            self.emit(PitEvent::Back { player });
        }
        let is_outdated =
            |seat| self.table.sitter(seat).is_some_and(|sitter| sitter.occupant.name != name);
        // A room has its own names, which tell its players apart.
        if !is_in_room && self.table.seats_of(player).into_iter().any(is_outdated) {
            self.emit(PitEvent::Renamed { player, name });
        }
        Ok(())
    }

    /// No checkpoint can fall inside a round, so one that is overlong takes only what ends it.
    fn require_room_in_round(&self, order: &PlayerOrder) -> Result<(), Error> {
        let stays = |seat| self.table.sitter(seat).is_some_and(|sitter| sitter.leaving.is_none());
        let helps = matches!(*order, PlayerOrder::Leave { seat } if stays(seat))
            || order.as_answer().is_some();
        if self.table.is_overlong() && !helps {
            Err(Refusal::RoundInProgress.into())
        } else {
            Ok(())
        }
    }

    /// Gives back the stakes that a player has down for the coming round, or would put down next.
    pub(super) fn return_bets(&mut self, player: PlayerId) -> Result<(), Error> {
        for seat in self.table.seats_of(player) {
            if self.table.early_move_due() == Some(seat) {
                self.emit(PitEvent::SealWithdrawn { seat });
            }
            if self.table.has_bet(seat) {
                self.emit(PitEvent::BetReturned { seat });
                self.play(Command::ClearBet { seat })?;
            }
        }
        Ok(())
    }

    fn take_player_order(&mut self, who: Occupant, order: PlayerOrder) -> Result<(), Error> {
        let player = who.player;
        if let Some((answer, action)) = order.as_answer() {
            let seat = self.own(player, answer.seat)?;
            let asked = self.table.game().question(seat).and(self.table.sitter(seat));
            if asked.map(|sitter| sitter.turn) != Some(answer.turn) {
                let message = format_args!("prompt {} is not open for seat {seat}", answer.turn);
                return Err(Error::stale(message));
            }
            return self.play(Command::Act { seat, action });
        }
        match order {
            PlayerOrder::Sit { seat, buy_in } => self.sit(who, seat, buy_in),
            PlayerOrder::AddChips { seat, amount } => self.play(Command::AddChips {
                seat: self.own(player, seat)?,
                chips: within_limit(amount)?,
            }),
            PlayerOrder::Leave { seat } => {
                let why =
                    self.table.sitter(self.own(player, seat)?).and_then(|sitter| sitter.leaving);
                self.dismiss(seat, why.unwrap_or(Departure::Asked), None);
                Ok(())
            }
            PlayerOrder::Bet(Stakes { seat, amount: ante, side }) => {
                self.require_open()?;
                self.play(Command::Bet {
                    seat: self.own(player, seat)?,
                    wager: Wager { ante, side },
                })
            }
            PlayerOrder::ClearBet { seat } => {
                self.play(Command::ClearBet { seat: self.own(player, seat)? })
            }
            PlayerOrder::Seed { commitment, seed, .. } => self.give_seed(player, commitment, seed),
            PlayerOrder::Deal { seat } => self.be_ready(player, seat),
            PlayerOrder::Decide { seat, round, cards, action } => {
                self.decide(self.own(player, seat)?, (round, &cards), action)
            }
            PlayerOrder::Back { .. } => self.require_seated(player),
            PlayerOrder::React { reaction, .. } => {
                self.require_seated(player).and_then(|()| self.react(player, reaction))
            }
            PlayerOrder::Queue {} => self.join_queue(who),
            PlayerOrder::LeaveQueue {} => {
                self.leave_queue(player);
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// Refuses someone who could not sit here even if there were a seat.
    pub(super) fn require_welcome(&self, player: PlayerId) -> Result<(), Error> {
        if self.table.status != Status::Paused {
            self.require_open()?;
        }
        if self.table.bans.keep_out(player, self.table.clocks.now) {
            return Err(Error::forbidden("you were removed from this table, for an hour"));
        }
        Ok(())
    }

    fn sit(&mut self, occupant: Occupant, seat: Seat, buy_in: Money) -> Result<(), Error> {
        self.require_welcome(occupant.player)?;
        self.table.require_turn_to_sit(occupant.player)?;
        let is_spare =
            || self.table.spare_seats().contains(&seat) && !self.table.has_seated(occupant.player);
        match self.table.sitter(seat) {
            Some(sitter) if occupant.bot.is_none() && (sitter.is_bot() || is_spare()) => {
                self.give_way(seat, sitter.is_bot())?
            }
            Some(_) => return Err(Refusal::SeatTaken(seat).into()),
            None => {}
        }
        let least = self.table.game().rules().min_bet;
        if Money::ZERO < buy_in && buy_in < least {
            let message =
                format_args!("a seat takes at least the least bet, {least}, not {buy_in}");
            return Err(Error::new(ErrorKind::Invalid, "invalid_bet", message));
        }
        self.emit(PitEvent::SeatTaken { seat, occupant });
        self.play(Command::Sit { seat, chips: within_limit(buy_in)? })
    }

    fn give_way(&mut self, seat: Seat, is_bot: bool) -> Result<(), Error> {
        if self.table.is_playing(seat) {
            let (code, who) =
                if is_bot { ("bot_playing", "bot") } else { ("seat_playing", "player") };
            let message = format_args!(
                "the {who} in seat {seat} is in this round; the seat is yours to take when the round is over"
            );
            return Err(Error::conflict(code, message));
        }
        self.dismiss(seat, Departure::GaveWay, None);
        self.play(Command::Leave { seat })
    }

    fn give_seed(&mut self, player: PlayerId, commitment: Hash, seed: String) -> Result<(), Error> {
        SEED.check(&seed)?;
        self.require_seated(player)?;
        let promise = self.table.shoes.next.as_ref().map(|next| next.promise);
        let open = promise.filter(|promise| promise.commitment == commitment);
        let shoe = open.ok_or_else(|| Error::stale("that commitment is not open for seeds"))?.shoe;
        self.emit(PitEvent::SeedGiven { shoe, player, seed });
        Ok(())
    }

    fn be_ready(&mut self, player: PlayerId, seat: Option<Seat>) -> Result<(), Error> {
        seat.map(|seat| self.own(player, seat)).transpose()?;
        self.require_seated(player)?;
        self.require_open()?;
        if self.table.game().phase().in_round() {
            return Err(Refusal::RoundInProgress.into());
        }
        if !self.table.may_deal() && !self.table.is_shared() {
            return Err(Refusal::NoBets.into());
        }
        self.emit(PitEvent::Ready { player });
        Ok(())
    }

    /// The seat, if it is this player's.
    pub(super) fn own(&self, player: PlayerId, seat: Seat) -> Result<Seat, Error> {
        match self.table.sitter(seat) {
            Some(sitter) if sitter.occupant.player == player => Ok(seat),
            _ => Err(Error::forbidden(format_args!("seat {seat} is not yours"))),
        }
    }

    fn require_seated(&self, player: PlayerId) -> Result<(), Error> {
        let unseated = || Error::forbidden("you have no seat at this table");
        self.table.has_seated(player).then_some(()).ok_or_else(unseated)
    }

    pub(super) fn require_open(&self) -> Result<(), Error> {
        match self.table.status {
            Status::Open => Ok(()),
            Status::Paused => {
                let who = if self.table.tournament.is_some() { "host" } else { "pit boss" };
                Err(Error::conflict(
                    "table_paused",
                    format_args!("the {who} has paused this table"),
                ))
            }
            Status::Closing | Status::Closed => {
                Err(Error::conflict("table_closed", "this table is closed"))
            }
        }
    }
}

fn within_limit(chips: Money) -> Result<Money, Error> {
    let too_much = || Error::invalid(format_args!("a seat takes {LARGEST_BUY_IN} at most at once"));
    (chips <= LARGEST_BUY_IN).then_some(chips).ok_or_else(too_much)
}
