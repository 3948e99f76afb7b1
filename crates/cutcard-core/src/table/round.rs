//! The dealer's part: all that follows from a command without a player's choice.

use super::payout::Verdict;
use super::spot::OpenBet;
use super::{Spot, Table};
use crate::action::{Move, Question};
use crate::card::{Card, Rank};
use crate::command::Command;
use crate::dealer::Dealer;
use crate::event::{Event, EventSink};
use crate::hand::Hand;
use crate::phase::Phase;
use crate::refusal::Refusal;
use crate::rules::HoleCard;
use crate::seat::Seat;
use crate::settlement::Reason;
use crate::shoe::CardSource;

impl Table {
    /// Carries out a command and plays on to the next question or the round's end, adding what
    /// happened to `events`. A refused command changes nothing.
    // Inlined, a known command is neither copied nor told from the others.
    #[inline(always)]
    pub fn execute<S: CardSource>(
        &mut self,
        command: Command,
        dealer: &mut Dealer<S>,
        events: &mut impl EventSink,
    ) -> Result<(), Refusal> {
        let mut round = Round { table: self, dealer, events };
        if round.carry_out(&command)?.is_err() {
            round.emit(Event::RoundVoided);
            round.return_stakes();
        }
        Ok(())
    }
}

/// The shoe and the discards are both spent.
struct NoCards;

type Step = Result<(), NoCards>;

struct Round<'a, S, E> {
    table: &'a mut Table,
    dealer: &'a mut Dealer<S>,
    events: &'a mut E,
}

impl<S: CardSource, E: EventSink> Round<'_, S, E> {
    // Inlined, each call keeps only its own event's arm of `apply`.
    #[inline(always)]
    fn emit(&mut self, event: Event) {
        self.table.apply(&event);
        self.events.hear(event);
    }

    fn enter(&mut self, phase: Phase) {
        self.emit(Event::PhaseChanged { phase });
    }

    /// Nothing after a command's first event can be refused. Each arm makes its own, as passing
    /// an event of any kind along would copy all its 128 bytes.
    #[inline(always)]
    fn carry_out(&mut self, command: &Command) -> Result<Step, Refusal> {
        self.table.admit(command)?;
        match *command {
            Command::Sit { seat, chips } => self.emit(Event::Seated { seat, chips }),
            Command::AddChips { seat, chips } => self.emit(Event::ChipsAdded { seat, chips }),
            Command::Leave { seat } => {
                let chips = self.table.occupied(seat)?.at_hand();
                self.emit(Event::Left { seat, chips });
            }
            Command::Bet { seat, wager } => self.emit(Event::BetPlaced { seat, wager }),
            Command::ClearBet { seat } => self.emit(Event::BetCleared { seat }),
            Command::MoveButton { seat } => self.emit(Event::ButtonMoved { seat }),
            Command::Deal => {
                self.emit(Event::RoundStarted { round: self.table.round.saturating_add(1) });
                return Ok(self.deal());
            }
            Command::Act { seat, action } => {
                let stake = self.table.check(seat, action)?;
                let (question, hand) =
                    self.table.occupied(seat)?.asked.ok_or(Refusal::OutOfTurn(seat))?;
                self.emit(Event::Acted { seat, hand, action: action.kind(), stake });
                return Ok(self.after_answer(seat, hand, question, action.kind()));
            }
            Command::Void => {
                self.emit(Event::RoundVoided);
                self.return_stakes();
            }
            Command::ChangeRules(ref rules) => {
                self.emit(Event::RulesChanged { rules: rules.clone() });
                self.return_wagers();
            }
        }
        Ok(Ok(()))
    }

    fn deal(&mut self) -> Step {
        self.dealer.start_round();
        self.deal_to_each_seat()?;
        let upcard = self.draw_for_dealer()?.rank;
        self.deal_to_each_seat()?;
        if self.table.rules.hole_card != HoleCard::None {
            self.dealer.hole = Some(self.draw()?);
            self.emit(Event::HoleCardDealt);
        }
        self.settle_decided();
        if self.table.rules.surrenders_early_against(upcard) && self.table.rules.peeks_under(upcard)
        {
            self.offer(|natural| (!natural).then_some(Question::EarlySurrender));
        }
        self.after_offers()
    }

    fn after_answer(&mut self, seat: Seat, hand: u8, question: Question, action: Move) -> Step {
        if matches!(action, Move::Hit | Move::Double) {
            self.deal_to(seat, hand)?;
        }
        self.settle_seat(seat, Table::verdict);
        match (question, action) {
            (Question::Play, _) => self.play_turns(seat),
            (Question::EvenMoney, Move::Decline) => {
                self.emit(Event::Prompted { seat, hand, question: Question::Insurance });
                Ok(())
            }
            _ => self.after_offers(),
        }
    }

    /// Once every seat has answered: early surrender leads to insurance, and that to the peek.
    fn after_offers(&mut self) -> Step {
        if self.table.questions().next().is_some() {
            return Ok(());
        }
        let upcard = self.table.upcard().ok_or(NoCards)?;
        if self.table.phase == Phase::Dealing
            && upcard.rank == Rank::Ace
            && self.table.rules.insurance
        {
            let rules = &self.table.rules;
            let (is_paid, even_money) = (rules.player_21_wins, rules.offers_even_money());
            self.enter(Phase::InsuranceOffered);
            self.offer(|natural| match natural {
                true if is_paid => None,
                true if even_money => Some(Question::EvenMoney),
                _ => Some(Question::Insurance),
            });
            return self.after_offers();
        }
        if self.table.rules.peeks_under(upcard.rank) {
            let natural =
                Hand::from_iter([upcard, self.dealer.hole.ok_or(NoCards)?]).is_two_card_21();
            self.emit(Event::Peeked { natural });
            if natural {
                return self.dealer_turn();
            }
            self.settle_decided();
        }
        self.enter(Phase::PlayerTurns);
        self.play_turns(self.table.first_seat())
    }

    /// Puts a question to each seat in the round, by whether it holds a natural.
    fn offer(&mut self, question: impl Fn(bool) -> Option<Question>) {
        for seat in Seat::ALL {
            let first_hand = self.table.spot(seat).and_then(|spot| spot.hands.first());
            if let Some(question) = first_hand.and_then(|hand| question(hand.is_natural())) {
                self.emit(Event::Prompted { seat, hand: 0, question });
            }
        }
    }

    /// Asks about the first hand that has a choice, giving a split hand its second card on the way.
    /// The seats before `from` have finished.
    fn play_turns(&mut self, from: Seat) -> Step {
        while let Some((seat, hand, has_two_cards)) = self.next_hand(from) {
            if has_two_cards {
                self.emit(Event::Prompted { seat, hand, question: Question::Play });
                return Ok(());
            }
            self.deal_to(seat, hand)?;
            self.settle_seat(seat, Table::verdict);
        }
        self.dealer_turn()
    }

    fn next_hand(&self, from: Seat) -> Option<(Seat, u8, bool)> {
        let first = self.table.first_seat();
        for seat in from.onwards().take_while(|&seat| seat == from || seat != first) {
            let Some(spot) = self.table.spot(seat) else { continue };
            for (hand, index) in spot.hands.iter().zip(0..) {
                let has_two_cards = hand.cards.cards().len() >= 2;
                if !has_two_cards || self.table.awaits_decision(spot, hand) {
                    return Some((seat, index, has_two_cards));
                }
            }
        }
        None
    }

    fn dealer_turn(&mut self) -> Step {
        self.enter(Phase::DealerTurn);
        if let Some(card) = self.dealer.hole.take() {
            self.emit(Event::HoleCardShown { card });
        } else if self.table.spots().any(|(_, spot)| !spot.open.is_empty()) {
            self.draw_for_dealer()?;
        }
        let plays_out =
            self.table.spots().any(|(_, spot)| spot.awaits_the_dealer(&self.table.rules));
        while plays_out && self.table.rules.dealer_hits(&self.table.dealer) {
            self.draw_for_dealer()?;
        }
        self.enter(Phase::Resolving);
        self.settle_decided();
        self.enter(Phase::RoundComplete);
        Ok(())
    }

    fn settle_decided(&mut self) {
        let mut open = 0u8;
        for (seat, spot) in self.table.spots() {
            open |= u8::from(!spot.open.is_empty()) << seat.index();
        }
        while let Some(&seat) = Seat::ALL.get(open.trailing_zeros() as usize) {
            self.settle_seat(seat, Table::verdict);
            open &= open - 1;
        }
    }

    #[inline(always)]
    fn settle_seat(
        &mut self,
        seat: Seat,
        verdict: impl Fn(&Table, &Spot, &OpenBet) -> Option<Verdict>,
    ) {
        let mut place = 0;
        while let Some(spot) = self.table.spot(seat)
            && let Some(open) = spot.open.get(place)
        {
            match verdict(self.table, spot, open) {
                // That takes the bet out, and the next one has its place.
                Some(verdict) => self.emit(Event::Settled(open.ended(seat, verdict))),
                None => place += 1,
            }
        }
    }

    /// Ends a void round.
    fn return_stakes(&mut self) {
        for seat in Seat::ALL {
            self.settle_seat(seat, |_, _, _| Some(Verdict::Returned(Reason::Void)));
        }
        self.enter(Phase::RoundComplete);
    }

    /// Hands back the wagers that were made under the old rules.
    fn return_wagers(&mut self) {
        for seat in Seat::ALL {
            if self.table.spot(seat).is_some_and(|spot| !spot.undealt().is_zero()) {
                self.emit(Event::BetCleared { seat });
            }
        }
    }

    fn deal_to_each_seat(&mut self) -> Step {
        for seat in self.table.first_seat().onwards() {
            if self.table.spot(seat).is_some_and(|spot| !spot.hands.is_empty()) {
                self.deal_to(seat, 0)?;
            }
        }
        Ok(())
    }

    fn deal_to(&mut self, seat: Seat, hand: u8) -> Step {
        let card = self.draw()?;
        self.emit(Event::CardDealt { seat, hand, card });
        Ok(())
    }

    fn draw_for_dealer(&mut self) -> Result<Card, NoCards> {
        let card = self.draw()?;
        self.emit(Event::DealerDrew { card });
        Ok(card)
    }

    fn draw(&mut self) -> Result<Card, NoCards> {
        if let Some(card) = self.dealer.draw() {
            return Ok(card);
        }
        let cards = self.dealer.shuffle_discards();
        if cards > 0 {
            self.emit(Event::DiscardsShuffled { cards });
        }
        self.dealer.draw().ok_or(NoCards)
    }
}
