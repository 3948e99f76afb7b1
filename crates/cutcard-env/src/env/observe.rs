//! What the learner sees of the table.

use cutcard_core::{Card, Question};
use cutcard_exact::{Decision, MOVES};
use cutcard_strategy::{Row, Seen, Situation};

use super::{Env, SEAT, Stage};
use crate::{Field, State, Task};

/// All that a learner is told before an action.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Observation {
    /// The task's [fields](Task::fields).
    pub state: State,
    /// A bit for each legal action, from the lowest. Once the episode has ended, only standing.
    pub legal: u32,
    /// The unseen cards of each value, aces first, if the task [has them](Task::composition).
    pub composition: [u16; 10],
}

impl Env {
    /// What the learner sees now. Once the episode has ended that is the last hand, with no moves.
    #[inline]
    pub fn observe(&self, task: &Task) -> Observation {
        let mut seen = match self.progress.stage {
            Stage::Betting => {
                let legal = (1 << task.actions()) - (1 << task.first_bet());
                Observation { legal, ..Observation::default() }
            }
            _ => self.observe_hand(task),
        };
        if task.follows_the_shoe() {
            let cards = self.seen(task);
            if task.settings.count.is_some() {
                seen.state[Field::Count] = task.count(&cards);
            }
            if task.settings.bets.is_some() {
                let decks = cards.unseen(&task.rules).div_ceil(task.rules.deck().size());
                seen.state[Field::DecksLeft] = decks as i8;
            }
            if task.settings.composition {
                seen.composition = cards.composition(&task.rules);
            }
        }
        seen
    }

    #[inline]
    fn observe_hand(&self, task: &Task) -> Observation {
        let (table, spot) = (&self.table, self.spot());
        let situation = Situation::past_offers(table, SEAT).unwrap_or_else(|| self.without_moves());
        let split = spot.first_cards().filter(|_| spot.hands().len() > 1).map(|it| it[0].value());
        let mut state = task.state(Decision { situation, split });
        let is_offered = table.question(SEAT) == Some(Question::Insurance);
        state[Field::Insurance] = if spot.insurance().is_zero() { is_offered.into() } else { 2 };
        state[Field::Bet] = self.progress.bet as i8;
        let moves = MOVES.iter().rfold(0, |bits, &it| bits << 1 | u32::from(situation.allows(it)));
        let legal = moves | u32::from(is_offered) << MOVES.len();
        Observation { state, legal, composition: [0; _] }
    }

    /// The seat's last hand, when it is not asked to play.
    fn without_moves(&self) -> Situation {
        let hand = &self.spot().hands().last().expect("a round has been dealt").cards;
        let row = if hand.is_soft() { Row::Soft(hand.total()) } else { Row::Hard(hand.total()) };
        let plain = Situation::new(row, self.table.upcard().map_or(0, Card::value));
        Situation { can_hit: false, cards: hand.cards().len() as u8, ..plain }
    }

    /// The dealer's cards that the learner has been shown.
    pub(super) fn dealer_cards(&self) -> &[Card] {
        let cards = self.table.dealer_hand().cards();
        if self.progress.stage == Stage::Decided { &cards[..1] } else { cards }
    }

    /// All the cards that the learner has been shown since the shuffle.
    pub(super) fn seen(&self, task: &Task) -> Seen {
        match self.progress.stage {
            Stage::Playing | Stage::Decided => self.seen_with(task, self.dealer_cards()),
            Stage::Betting | Stage::Over => self.progress.seen,
        }
    }

    /// The cards of earlier rounds that are out of the shoe, the seat's, and these of the dealer.
    pub(super) fn seen_with(&self, task: &Task, dealer: &[Card]) -> Seen {
        let mut seen = if self.progress.ran_dry { Seen::default() } else { self.progress.seen };
        for cards in self.spot().hands().iter().map(|hand| hand.cards.cards()).chain([dealer]) {
            cards.iter().for_each(|&card| seen.add(card, &task.counting.count));
        }
        seen
    }
}
