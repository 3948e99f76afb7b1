//! Moves that are chosen before their turn.

use cutcard_core::{Card, Command, Event, Move, Question, Seat, Spot, Table};

use super::HouseTable;
use super::step::Step;
use super::viewing::Offer;
use crate::error::Error;
use crate::record::PitEvent;

impl HouseTable {
    /// The seat whose turn has come with its move chosen. The table needs a tick at once.
    pub fn early_move_due(&self) -> Option<Seat> {
        let asked = self.game().questions().find(|&(_, question)| question == Question::Play);
        asked.map(|(seat, _)| seat).filter(|&seat| self.sealed_move(seat).is_some())
    }

    fn has_untouched_hand(&self, seat: Seat) -> bool {
        let Some([hand]) = self.game().spot(seat).map(Spot::hands) else { return false };
        let is_untouched = hand.ended_by.is_none() && hand.cards.cards().len() == 2;
        self.game().phase().in_round() && is_untouched && !hand.is_natural()
    }

    /// The felt with each of these seats asked to play, if there are any. Only a seat's own moves
    /// change its hand, so at its turn the hand will be as it is now.
    fn at_their_turns(&self, seats: impl IntoIterator<Item = Seat>) -> Option<Table> {
        let mut game = None;
        for seat in seats.into_iter().filter(|&seat| self.has_untouched_hand(seat)) {
            let turn = Event::Prompted { seat, hand: 0, question: Question::Play };
            game.get_or_insert_with(|| self.game().clone()).apply(&turn);
        }
        game
    }

    /// The moves that each seat may choose ahead of its turn. Every view has them, so one copy of
    /// the felt serves all the seats.
    pub(super) fn early_moves(&self) -> impl Fn(Seat) -> Vec<Offer> {
        let waits = |seat| self.game().question(seat) != Some(Question::Play);
        let game = self.at_their_turns(self.people().map(|(seat, _)| seat).filter(|&it| waits(it)));
        move |seat| {
            let game = game.as_ref().filter(|it| it.question(seat) == Some(Question::Play));
            let Some(game) = game.filter(|_| waits(seat)) else { return Vec::new() };
            let offer = |&chosen: &Move| Some((chosen, game.check(seat, chosen.into()).ok()?));
            Question::Play.moves().iter().filter_map(offer).collect()
        }
    }
}

impl Step {
    /// Takes a seat's choice for the hand that its player saw, or with none takes the choice back.
    pub(super) fn decide(
        &mut self,
        seat: Seat,
        (round, cards): (u64, &[Card]),
        chosen: Option<Move>,
    ) -> Result<(), Error> {
        let is_as_seen = |game: &Table| {
            game.round() == round && game.active_hand(seat).is_some_and(|it| it.cards() == cards)
        };
        let game = self.table.at_their_turns([seat]).filter(is_as_seen).ok_or_else(|| {
            Error::stale(format_args!("seat {seat} has no such hand waiting for its turn"))
        })?;
        let Some(chosen) = chosen else {
            self.emit(PitEvent::SealWithdrawn { seat });
            return Ok(());
        };
        game.check(seat, chosen.into())?;
        self.seal_move(seat, chosen)
    }

    /// Plays the seat's sealed move. If insurance has since taken its chips, the seat is asked.
    pub(super) fn play_early_move(&mut self, seat: Seat) -> Result<(), Error> {
        let action = self.table.sealed_move(seat).map(Into::into);
        let Some(action) = action.filter(|&action| self.table.game().check(seat, action).is_ok())
        else {
            self.emit(PitEvent::SealWithdrawn { seat });
            return Ok(());
        };
        self.unseal(seat);
        self.play(Command::Act { seat, action })
    }
}
