//! Betting, and answering the dealer.

use cutcard_core::{BetKind, Money, Move, Question, Refusal, Seat, SideBet, Wager};
use cutcard_table::{Answer, HandView, PlayerOrder, Prompt, SeatView};

use super::{Moment, Session};
use crate::connection::Rejection;
use crate::words;

/// A seat's side bets that are not yet settled, with their stakes.
pub(crate) fn open_side_bets(sitter: &SeatView) -> impl Iterator<Item = (SideBet, Money)> {
    let is_open = |&(bet, _): &_| sitter.results.iter().all(|it| it.bet != BetKind::Side(bet));
    sitter.wager.iter().flat_map(|wager| wager.side.iter()).filter(is_open)
}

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
        if let Some(own) = self.waiting_seat().cloned() {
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

    pub(super) fn answer_as(&mut self, chosen: Move, name: &str) -> Result<(), Rejection> {
        let called = match self.waiting_seat() {
            Some(own) => self.early_name_of(own, chosen),
            None => self.name_of(self.prompt()?, chosen),
        };
        if called != name {
            return Err(Rejection::new(format!("this hand has no {name}")));
        }
        self.answer(chosen, None)
    }

    /// The seat that may choose its move early, while the player is not asked anything.
    pub(crate) fn waiting_seat(&self) -> Option<&SeatView> {
        let is_asked = matches!(self.moment(), Moment::Asked(_));
        self.own_seats().find(|own| !is_asked && !own.early.is_empty())
    }

    /// Chooses the move for a hand whose turn is to come.
    fn decide(&mut self, own: SeatView, chosen: Move) -> Result<(), Rejection> {
        let (seat, round) = (own.seat, self.view().round);
        let is_free = own.early_free.contains(&chosen);
        let cards = own.hands.into_iter().flat_map(|hand| hand.cards).collect();
        if let (Move::Double | Move::Split, Some(wager), false) = (chosen, own.wager, is_free) {
            self.cover(seat, wager.ante.min(self.means(seat)))?;
        }
        self.order(PlayerOrder::Decide { seat, round, cards, action: Some(chosen) })?;
        let free = if is_free { ", free," } else { "" };
        self.tell(format!("You will {chosen}{free} when your turn comes."));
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
        match (chosen, self.ante_of(prompt)) {
            _ if prompt.free.contains(&chosen) => Money::ZERO,
            (Move::Double, _) if let Some(hand) = self.doubled_hand(prompt) => hand.bet,
            (Move::Double | Move::Split, ante) => ante,
            (Move::Insure, ante) => ante.half(),
            _ => Money::ZERO,
        }
    }

    /// What a doubled hand's redouble puts down or, below nothing, what its rescue gives up.
    pub(crate) fn cost_of_doubled(&self, prompt: &Prompt, chosen: Move) -> Option<Money> {
        let (whole, ante) = (self.doubled_hand(prompt)?.bet, self.ante_of(prompt));
        match chosen {
            Move::Double => Some(whole),
            Move::Surrender => Some(ante.half() + (whole - ante).half() - whole),
            _ => None,
        }
    }

    /// What a move is called, such as "free split" or "rescue".
    pub(crate) fn name_of(&self, prompt: &Prompt, chosen: Move) -> String {
        let named = |hand| words::named(chosen, hand, &prompt.free, &self.view().rules);
        self.asked_hand(prompt).map_or_else(|| chosen.to_string(), named)
    }

    /// What a move is called before its turn.
    pub(crate) fn early_name_of(&self, own: &SeatView, chosen: Move) -> String {
        let named = |hand| words::named(chosen, hand, &own.early_free, &self.view().rules);
        own.hands.first().map_or_else(|| chosen.to_string(), named)
    }

    fn ante_of(&self, prompt: &Prompt) -> Money {
        self.held(prompt.seat).ok().and_then(|sitter| sitter.wager).unwrap_or_default().ante
    }

    fn asked_hand(&self, prompt: &Prompt) -> Option<&HandView> {
        self.own_seats().find(|own| own.seat == prompt.seat)?.hands.get(prompt.hand)
    }

    fn doubled_hand(&self, prompt: &Prompt) -> Option<&HandView> {
        self.asked_hand(prompt).filter(|hand| hand.doubles > 0)
    }

    fn prompt(&self) -> Result<&Prompt, Rejection> {
        match self.moment() {
            Moment::Asked(prompt) => Ok(prompt),
            _ => Err(Rejection::new("the dealer is not asking you anything")),
        }
    }
}
