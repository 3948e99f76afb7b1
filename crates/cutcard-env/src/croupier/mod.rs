//! Plays rounds for any number of environments: on the real table, or from a memo of what it did.

mod memo;
mod round;

use cutcard_core::{Card, HoleCard, Table};
use serde::{Deserialize, Serialize};

pub(crate) use memo::FACE_UP;
use memo::{Memo, Place};
pub(crate) use round::Round;

use crate::pack::Pack;
use crate::{State, Task};

/// Deals a [`Task`] to its environments. It gets quicker as it meets hands again.
#[derive(Debug)]
pub struct Croupier {
    task: Task,
    table: Table,
    memo: Option<Memo>,
    /// The cards of the round that was last played on the table.
    drawn: Vec<Card>,
}

/// How a round stands after its deal, or after an action.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Turn {
    /// The hand's part of the state.
    pub(crate) state: State,
    pub(crate) legal: u8,
    /// How many cards the round has taken.
    pub(crate) drawn: usize,
    /// What it has won in whole units of money, once it is over.
    pub(crate) net: Option<i32>,
    /// Whether the discards have gone back into the shoe.
    pub(crate) ran_dry: bool,
    /// Without one, the rest of the round is played on the table.
    #[serde(skip)]
    place: Option<Place>,
}

impl Croupier {
    /// One who has met no hand yet.
    pub fn new(task: Task) -> Croupier {
        let memo = Some(Memo::new(task.rules.hole_card != HoleCard::None));
        Croupier { memo, ..Croupier::without_memo(task) }
    }

    /// One who plays every round on the table, to the same results.
    pub fn without_memo(task: Task) -> Croupier {
        Croupier { table: Table::new(task.rules.clone()), task, memo: None, drawn: Vec::new() }
    }

    /// What is dealt.
    #[inline]
    pub fn task(&self) -> &Task {
        &self.task
    }

    /// Takes a round's turn on past the last of its actions, or with none past the deal. It gives
    /// the round's cards in the order that they were drawn.
    #[inline(always)]
    pub(crate) fn advance<'a>(
        &'a mut self,
        turn: &mut Turn,
        pack: &'a Pack,
        actions: &[u8],
    ) -> (&'a [Card], &'a Task) {
        if let Some(memo) = &self.memo
            && memo.recall(turn, pack.to_come(), actions.last().copied()).is_some()
        {
            return (&pack.to_come()[..turn.drawn], &self.task);
        }
        *turn = self.on_the_table(pack, actions, actions.last().map(|&action| (&*turn, action)));
        (&self.drawn, &self.task)
    }

    #[inline(never)]
    fn on_the_table(&mut self, pack: &Pack, actions: &[u8], after: Option<(&Turn, u8)>) -> Turn {
        let cards = pack.draws(std::mem::take(&mut self.drawn));
        let mut round = Round::new(&self.task, &mut self.table, cards, actions);
        let ((state, legal), cards) = (round.seen(), round.dealer.source());
        let (drawn, ran_dry) = (cards.drawn.len(), cards.ran_dry);
        let mut turn = Turn { state, legal, drawn, net: round.net(), ran_dry, place: None };
        turn.place = self.memo.as_mut().and_then(|memo| memo.learn(&round, &turn, after));
        self.drawn = std::mem::take(&mut round.dealer.source_mut().drawn);
        turn
    }
}
