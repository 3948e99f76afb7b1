//! Betting, and answering the dealer.

use cutcard_core::{Money, Move, Question, Refusal, Seat, Wager};
use cutcard_table::{Answer, PlayerOrder, Prompt, SeatView};

use super::{Moment, Session};
use crate::connection::Rejection;

impl Session {
    /// What this seat will bet at the next deal.
    pub(crate) fn plan(&self, seat: Seat) -> Wager {
        self.plans[seat.index()]
    }

    /// The plan is checked only at the deal, as it may be half typed.
    pub(crate) fn set_plan(&mut self, seat: Seat, wager: Wager) {
        self.plans[seat.index()] = wager;
    }

    pub(super) fn bet(&mut self, seat: Option<Seat>, wager: Wager) -> Result<(), Rejection> {
        let seats = self.betting_seats()?;
        for seat in seat.map_or(seats, |seat| vec![seat]) {
            self.put_down(seat, wager)?;
            self.set_plan(seat, wager);
        }
        Ok(())
    }

    pub(super) fn clear_bets(&mut self) -> Result<(), Rejection> {
        self.betting_seats()?.into_iter().try_for_each(|seat| self.put_down(seat, Wager::default()))
    }

    pub(super) fn deal(&mut self) -> Result<(), Rejection> {
        let seats = self.betting_seats()?;
        seats.iter().try_for_each(|&seat| self.check(self.plan(seat)))?;
        seats.iter().try_for_each(|&seat| self.put_down(seat, self.plan(seat)))?;
        self.give_seed();
        self.hurry();
        self.show_frames();
        self.order(PlayerOrder::Deal { seat: None })
    }

    /// The player's seats, if bets are open. One who has none sits down.
    fn betting_seats(&mut self) -> Result<Vec<Seat>, Rejection> {
        if self.watch.latest.phase.in_round() {
            return Err(Refusal::RoundInProgress.into());
        }
        if self.held_seats().is_empty() {
            self.sit(None)?;
        }
        Ok(self.held_seats())
    }

    /// No stakes at all sit the round out.
    fn check(&self, wager: Wager) -> Result<(), Refusal> {
        if wager == Wager::default() { Ok(()) } else { wager.check(&self.watch.latest.rules) }
    }

    fn put_down(&mut self, seat: Seat, wager: Wager) -> Result<(), Rejection> {
        self.check(wager)?;
        let sitter = self.held(seat)?;
        let placed = sitter.wager.filter(|_| sitter.hands.is_empty()).unwrap_or_default();
        if wager == placed && !sitter.sealed {
            return Ok(());
        }
        if wager == Wager::default() {
            return self.order(PlayerOrder::ClearBet { seat });
        }
        self.cover(seat, wager.total() - placed.total())?;
        self.order(PlayerOrder::betting(seat, wager))
    }

    pub(super) fn accept(&mut self, amount: Option<Money>) -> Result<(), Rejection> {
        match self.prompt()?.question {
            Question::Play => Err(Rejection::new("nothing is on offer: the hand is yours to play")),
            offer => self.answer(offer.moves()[0], amount),
        }
    }

    /// Answers the prompt on show, and so never one that the player has not seen.
    pub(super) fn answer(&mut self, chosen: Move, amount: Option<Money>) -> Result<(), Rejection> {
        let is_asked = matches!(self.moment(), Moment::Asked(_));
        let waiting = self.own_seats().find(|own| !is_asked && !own.early.is_empty()).cloned();
        if let Some(own) = waiting {
            return self.decide(own, chosen);
        }
        let prompt = self.prompt()?.clone();
        if let Some(reason) = self.why_not(&prompt, chosen) {
            return Err(Rejection::new(reason));
        }
        let Prompt { seat, turn, .. } = prompt;
        let full = self.full_stake(&prompt, chosen);
        // Short of the whole stake, the table may still take what the seat has.
        self.cover(seat, amount.unwrap_or(full).min(full).min(self.means(seat)))?;
        self.order(PlayerOrder::answering(chosen, Answer { seat, turn, amount }))
    }

    /// Chooses the move for a hand whose turn is to come.
    fn decide(&mut self, own: SeatView, chosen: Move) -> Result<(), Rejection> {
        let (seat, round) = (own.seat, self.view().round);
        let cards = own.hands.into_iter().flat_map(|hand| hand.cards).collect();
        if let (Move::Double | Move::Split, Some(wager)) = (chosen, own.wager) {
            self.cover(seat, wager.ante.min(self.means(seat)))?;
        }
        self.order(PlayerOrder::Decide { seat, round, cards, action: Some(chosen) })?;
        self.tell(format!("You will {chosen} when your turn comes."));
        Ok(())
    }

    /// Why a move cannot be made. A lack of chips is no reason while the player can buy more.
    pub(crate) fn why_not(&self, prompt: &Prompt, chosen: Move) -> Option<String> {
        match prompt.unavailable.get(&chosen) {
            None if prompt.legal.contains(&chosen) => None,
            None => Some(Refusal::NotAsked(chosen).to_string()),
            Some(reason) if reason.error == "insufficient_chips" => {
                let is_short = self.means(prompt.seat) < self.full_stake(prompt, chosen);
                is_short.then(|| reason.message.clone())
            }
            Some(reason) => Some(reason.message.clone()),
        }
    }

    /// The most that a move puts down.
    pub(crate) fn full_stake(&self, prompt: &Prompt, chosen: Move) -> Money {
        let wager = self.held(prompt.seat).ok().and_then(|sitter| sitter.wager);
        match (chosen, wager.unwrap_or_default().ante) {
            (Move::Double | Move::Split, ante) => ante,
            (Move::Insure, ante) => ante.half(),
            _ => Money::ZERO,
        }
    }

    fn prompt(&self) -> Result<&Prompt, Rejection> {
        match self.moment() {
            Moment::Asked(prompt) => Ok(prompt),
            _ => Err(Rejection::new("the dealer is not asking you anything")),
        }
    }
}
