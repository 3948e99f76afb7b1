//! A round on the real table, played from its start.

use cutcard_core::{Card, Command, Dealer, Event, EventSink, Money, Move, Question, Refusal, Seat};
use cutcard_core::{Spot, Table, Wager};
use cutcard_exact::{Decision, MOVES};
use cutcard_strategy::{Row, Situation};

use crate::pack::Draws;
use crate::{Field, State, Task};

const SEAT: Seat = Seat::FIRST;

/// More than any round can lose.
const AMPLE: Money = Money::units(1_000_000_000_000);

/// The action after the moves'.
const INSURE: usize = MOVES.len();

/// One seat's round, as far as some actions take it.
pub(crate) struct Round<'a> {
    task: &'a Task,
    pub(crate) table: &'a mut Table,
    pub(super) dealer: Dealer<Draws<'a>>,
    /// The move of a hand that was offered early surrender, which waits for the peek.
    pub(super) held: Option<Move>,
}

struct Unheard;

impl EventSink for Unheard {
    #[inline(always)]
    fn hear(&mut self, _: Event) {}
}

impl<'a> Round<'a> {
    /// Plays it on a table that other rounds may have been left on.
    pub(crate) fn new(
        task: &'a Task,
        table: &'a mut Table,
        cards: Draws<'a>,
        actions: &[u8],
    ) -> Self {
        let mut round = Round { task, table, dealer: Dealer::new(cards), held: None };
        if round.table.phase().in_round() {
            round.must(Command::Void);
        }
        match round.table.spot(SEAT).map(Spot::chips) {
            None => round.must(Command::Sit { seat: SEAT, chips: AMPLE }),
            Some(chips) if chips < AMPLE.half() => {
                round.must(Command::AddChips { seat: SEAT, chips: AMPLE })
            }
            Some(_) => {}
        }
        round.must(Command::Bet { seat: SEAT, wager: Wager::ante(task.rules.min_bet) });
        round.must(Command::Deal);
        round.pass_offers();
        actions.iter().for_each(|&action| round.answer(action.into()));
        round
    }

    pub(crate) fn spot(&self) -> &Spot {
        self.table.spot(SEAT).expect("the seat is never left")
    }

    /// What the round has won, in whole units of money, once it is over.
    pub(super) fn net(&self) -> Option<i32> {
        let units = || (self.spot().net().cents() / Money::units(1).cents()) as i32;
        (!self.table.phase().in_round()).then(units)
    }

    /// The hand's part of the state, and a bit for each legal action.
    pub(super) fn seen(&self) -> (State, u8) {
        let (table, spot) = (&*self.table, self.spot());
        let situation = Situation::past_offers(table, SEAT).unwrap_or_else(|| self.without_moves());
        let split = spot.first_cards().filter(|_| spot.hands().len() > 1).map(|it| it[0].value());
        let state = self.task.state(Decision { situation, split });
        let is_offered = table.question(SEAT) == Some(Question::Insurance);
        let insurance = if spot.insurance().is_zero() { is_offered.into() } else { 2 };
        let moves = MOVES.iter().rfold(0, |bits, &it| bits << 1 | u8::from(situation.allows(it)));
        (state.with(Field::Insurance, insurance), moves | u8::from(is_offered) << INSURE)
    }

    /// The seat's last hand, when it is not asked to play.
    fn without_moves(&self) -> Situation {
        let hand = &self.spot().hands().last().expect("a round has been dealt").cards;
        let row = if hand.is_soft() { Row::Soft(hand.total()) } else { Row::Hard(hand.total()) };
        let plain = Situation::new(row, self.table.upcard().map_or(0, Card::value));
        Situation { can_hit: false, cards: hand.cards().len() as u8, ..plain }
    }

    fn answer(&mut self, action: usize) {
        let play = MOVES.get(action).copied().unwrap_or(Move::Stand);
        match self.table.question(SEAT) {
            Some(Question::Play) => return self.play(play),
            Some(Question::EarlySurrender) if play == Move::Surrender => self.say(play),
            Some(Question::EarlySurrender) => {
                self.held = Some(play);
                self.say(Move::Decline);
            }
            _ if action == INSURE => self.say(Move::Insure),
            _ => self.say(Move::Decline),
        }
        self.pass_offers();
    }

    /// Answers whatever the learner is not asked, and makes a move that has waited for the peek.
    fn pass_offers(&mut self) {
        loop {
            match self.table.question(SEAT) {
                // Insuring a natural, which is offered next, comes to the same.
                Some(Question::EvenMoney) => self.say(Move::Decline),
                Some(Question::Insurance) if !self.task.settings.insurance => {
                    self.say(Move::Decline)
                }
                Some(Question::Play) if let Some(play) = self.held.take() => self.play(play),
                _ => return,
            }
        }
    }

    fn play(&mut self, play: Move) {
        if self.act(play).is_err() {
            self.say(Move::Stand);
        }
    }

    /// Gives an answer that the question always allows.
    fn say(&mut self, answer: Move) {
        self.act(answer).expect("the answer is legal");
    }

    fn act(&mut self, answer: Move) -> Result<(), Refusal> {
        let command = Command::Act { seat: SEAT, action: answer.into() };
        self.table.execute(command, &mut self.dealer, &mut Unheard)
    }

    #[inline(always)]
    fn must(&mut self, command: Command) {
        let done = self.table.execute(command, &mut self.dealer, &mut Unheard);
        done.expect("the seat has the chips, and keeps to the round's order");
    }
}
