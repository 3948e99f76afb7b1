//! What only a practice table can do: deal chosen cards, and go back.

use cutcard_core::{Card, HoleCard, Seat, Shoe, ShuffleKey};
use serde::{Deserialize, Serialize};

use super::HouseTable;
use super::step::Step;
use crate::clock::Millis;
use crate::error::Error;
use crate::fairness::Entropy;
use crate::record::{Actor, PitEvent};

/// The cards that a practice round is to start with.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ChosenCards {
    /// The first two cards of some seats; other seats get any.
    pub hands: Vec<(Seat, [Card; 2])>,
    /// The dealer's upcard.
    pub upcard: Card,
    /// The dealer's hole card, or any.
    pub hole: Option<Card>,
    /// The cards that come after the deal, before the shuffled ones.
    pub then: Vec<Card>,
}

impl ChosenCards {
    /// The order of dealing with these seats in the round.
    fn in_order(&self, seats: &[Seat], hole_card: HoleCard) -> Vec<Option<Card>> {
        let hand_of = |seat: &Seat| {
            self.hands.iter().find(|(chosen, _)| chosen == seat).map(|(_, cards)| cards)
        };
        let round =
            |card: usize| seats.iter().map(move |seat| hand_of(seat).map(|cards| cards[card]));
        let hole = (hole_card != HoleCard::None).then_some(self.hole);
        round(0)
            .chain([Some(self.upcard)])
            .chain(round(1))
            .chain(hole)
            .chain(self.then.iter().copied().map(Some))
            .collect()
    }
}

impl HouseTable {
    /// The step that has the next round start with these cards.
    pub fn choose_cards(
        &self,
        chosen: ChosenCards,
        by: Actor,
        now: Millis,
        entropy: Entropy,
    ) -> Result<Step, Error> {
        let rules = self.game().rules();
        let trial = Shoe::new(rules, ShuffleKey::from(0))
            .stack(&chosen.in_order(&Seat::ALL, rules.hole_card));
        trial.map_err(|Card { rank, .. }| match rules.deck().ranks().contains(&rank) {
            true => Error::invalid(format_args!("the shoe does not hold that many of rank {rank}")),
            false => Error::invalid("Spanish decks have no 10s; name a J, a Q or a K"),
        })?;
        let mut step =
            Step::new(HouseTable { chosen: Some(chosen), ..self.clone() }, by, now, entropy);
        step.emit(PitEvent::HandChosen);
        step.finish()
    }

    /// Puts the table as it was at another time. Its events go on counting, and its prompts get
    /// new numbers, so that an answer meant for before is stale. The next hand stays as chosen.
    pub fn rewind_to(
        &self,
        then: &HouseTable,
        by: Actor,
        now: Millis,
        entropy: Entropy,
    ) -> Result<Step, Error> {
        let mut step = Step::new(self.gone_back_to(then.clone()), by, now, entropy);
        step.emit(PitEvent::Rewound);
        step.finish()
    }

    /// The table from which the entry of a rewind to `then` goes on.
    pub fn gone_back_to(&self, then: HouseTable) -> HouseTable {
        HouseTable { seq: self.seq, chosen: self.chosen.clone(), ..then }
    }

    /// The cards that the next round is to start with. No event tells them.
    pub fn chosen(&self) -> Option<&ChosenCards> {
        self.chosen.as_ref()
    }

    /// Tells a table that is reading its record what had been chosen by its next entry.
    pub fn recall_chosen(&mut self, chosen: Option<ChosenCards>) {
        self.chosen = chosen;
    }

    pub(super) fn stack_chosen_cards(&mut self) {
        let Some(chosen) = self.chosen.take() else { return };
        let seats: Vec<Seat> = Seat::ALL.into_iter().filter(|&seat| self.has_bet(seat)).collect();
        let order = chosen.in_order(&seats, self.game().rules().hole_card);
        if let Some(shoe) = &mut self.shoes.in_play {
            // If the owner has since taken decks out and the cards are not there, any cards will do.
            let _ = shoe.dealer.source_mut().stack(&order);
        }
    }
}
