//! One seat at the real table, played an action at a time.

mod observe;
mod render;
mod saved;

use cutcard_core::{Action, Command, Dealer, Event, EventSink, Money, Move, Question, Refusal};
use cutcard_core::{Seat, Shoe, ShuffleKey, Spot, Table, Wager};
use cutcard_exact::MOVES;
use cutcard_strategy::Seen;
use serde::{Deserialize, Serialize};

pub use observe::Observation;

use crate::Task;

const SEAT: Seat = Seat::FIRST;

/// More than any shoe can lose. It is topped up between shoes.
const AMPLE: Money = Money::units(1_000_000_000_000);

/// A [`Task`] in play. Each method must be given the task that it was made for.
#[derive(Debug, Clone)]
pub struct Env {
    table: Table,
    dealer: Dealer<Shoe>,
    progress: Progress,
}

/// What an action led to.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Step {
    /// The net of the round in antes, if it has just ended.
    pub reward: f64,
    /// Whether the episode has ended.
    pub terminated: bool,
}

/// All that the table does not know.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
struct Progress {
    stage: Stage,
    /// The cards of the shoe's finished rounds.
    seen: Seen,
    /// Whether the discards went back into the shoe in this round.
    ran_dry: bool,
    /// The move of a hand that was offered early surrender, which waits for the peek.
    held: Option<Move>,
    /// Which of the task's bets is on the round.
    bet: u8,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
enum Stage {
    Betting,
    Playing,
    /// The deal left no choice. The dealer's cards and the result are kept for the one step.
    Decided,
    #[default]
    Over,
}

impl EventSink for Progress {
    #[inline(always)]
    fn hear(&mut self, event: Event) {
        if let Event::DiscardsShuffled { .. } = event {
            self.ran_dry = true;
        }
    }
}

impl Env {
    /// The start of the first episode, with every shuffle to follow from the seed.
    pub fn new(task: &Task, seed: u64) -> Env {
        let dealer = Dealer::new(Shoe::new(&task.rules, ShuffleKey::from(seed)));
        let table = Table::new(task.rules.clone());
        let mut env = Env { table, dealer, progress: Progress::default() };
        env.must(Command::Sit { seat: SEAT, chips: AMPLE });
        env.begin(task);
        env
    }

    /// Whether the episode has ended.
    #[inline]
    pub fn is_over(&self) -> bool {
        self.progress.stage == Stage::Over
    }

    /// Starts the next episode. A round goes on with the same shoe, unless the cut card has come
    /// out or the last round was broken off.
    pub fn reset(&mut self, task: &Task) {
        if self.table.phase().in_round() {
            self.must(Command::Void);
        }
        if !self.is_over() || self.dealer.source().needs_shuffle() {
            self.shuffle();
        }
        self.begin(task);
    }

    /// Takes an action. One that is not legal stands, declines insurance or makes the first bet.
    /// Once the episode has ended, nothing happens.
    pub fn step(&mut self, task: &Task, action: usize) -> Step {
        match self.progress.stage {
            Stage::Betting => {
                let bet = action.checked_sub(task.first_bet()).filter(|&it| it < task.bets().len());
                self.progress.bet = bet.unwrap_or(0) as u8;
                self.deal(task);
            }
            Stage::Playing => self.answer(task, action),
            Stage::Decided => {}
            Stage::Over => return Step { reward: 0.0, terminated: true },
        }
        if self.table.phase().in_round() { Step::default() } else { self.finish(task) }
    }

    fn begin(&mut self, task: &Task) {
        match task.settings.bets {
            Some(_) => self.progress.stage = Stage::Betting,
            None => self.deal(task),
        }
    }

    fn shuffle(&mut self) {
        self.dealer.source_mut().shuffle();
        self.progress = Progress::default();
        if self.spot().chips() < AMPLE.half() {
            self.must(Command::AddChips { seat: SEAT, chips: AMPLE });
        }
    }

    fn deal(&mut self, task: &Task) {
        self.must(Command::Bet { seat: SEAT, wager: Wager::ante(task.rules.min_bet) });
        self.must(Command::Deal);
        self.pass_offers(task);
        let has_choice = self.table.phase().in_round();
        self.progress.stage = if has_choice { Stage::Playing } else { Stage::Decided };
    }

    fn answer(&mut self, task: &Task, action: usize) {
        let play = MOVES.get(action).copied().unwrap_or(Move::Stand);
        match self.table.question(SEAT) {
            Some(Question::Play) => return self.play(play),
            Some(Question::EarlySurrender) if play == Move::Surrender => self.say(play),
            Some(Question::EarlySurrender) => {
                self.progress.held = Some(play);
                self.say(Move::Decline);
            }
            _ if action + 1 == task.first_bet() => self.say(Move::Insure),
            _ => self.say(Move::Decline),
        }
        self.pass_offers(task);
    }

    /// Answers whatever the learner is not asked, and makes a move that has waited for the peek.
    #[inline]
    fn pass_offers(&mut self, task: &Task) {
        loop {
            match self.table.question(SEAT) {
                // Insuring a natural, which is offered next, comes to the same.
                Some(Question::EvenMoney) => self.say(Move::Decline),
                Some(Question::Insurance) if !task.settings.insurance => self.say(Move::Decline),
                Some(Question::Play) if let Some(play) = self.progress.held.take() => {
                    self.play(play)
                }
                _ => return,
            }
        }
    }

    fn finish(&mut self, task: &Task) -> Step {
        if task.follows_the_shoe() {
            self.progress.seen = self.seen_with(task, self.table.dealer_hand().cards());
        }
        let reward = self.reward(task);
        let terminated = task.settings.bets.is_none() || self.dealer.source().needs_shuffle();
        let stage = if terminated { Stage::Over } else { Stage::Betting };
        self.progress = Progress { stage, held: None, ran_dry: false, ..self.progress };
        Step { reward, terminated }
    }

    /// What the round on the felt has won, in antes.
    fn reward(&self, task: &Task) -> f64 {
        let net: Money = self.spot().settlements().iter().map(|settled| settled.net()).sum();
        let bet = task.bets().get(usize::from(self.progress.bet)).unwrap_or(&1.0);
        // Adding zero drops the sign of a loss with no bet.
        bet * net.cents() as f64 / task.rules.min_bet.cents() as f64 + 0.0
    }

    fn play(&mut self, play: Move) {
        if self.act(play.into()).is_err() {
            self.say(Move::Stand);
        }
    }

    /// Gives an answer that the question always allows.
    fn say(&mut self, answer: Move) {
        self.act(answer.into()).expect("the answer is legal");
    }

    fn act(&mut self, action: Action) -> Result<(), Refusal> {
        let command = Command::Act { seat: SEAT, action };
        self.table.execute(command, &mut self.dealer, &mut self.progress)
    }

    #[inline(always)]
    fn must(&mut self, command: Command) {
        let done = self.table.execute(command, &mut self.dealer, &mut self.progress);
        done.expect("the seat has the chips, and keeps to the round's order");
    }

    #[inline]
    fn spot(&self) -> &Spot {
        self.table.spot(SEAT).expect("the seat is never left")
    }
}
