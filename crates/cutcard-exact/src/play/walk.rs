//! The chance of reaching each hand, worked forwards from the first cards.

use cutcard_core::Move;

use super::{ByStakes, Hand, Matchup, Opening, Origin, Returns, Stakes};
use crate::cards::Cards;
use crate::holding::{ByHolding, Holdings};

/// A hand that play reaches, and the move that it makes. One with no choice stands.
#[derive(Clone, Copy)]
pub(crate) struct Visit {
    pub(crate) opening: Opening,
    pub(crate) play: Move,
    pub(crate) chance: f64,
}

/// Hands in play, about to be followed to their ends.
pub(crate) struct Walk {
    /// The shoe with the hand's cards still in it: after a split, it lacks the other hand's card.
    shoe: Cards,
    visits: Vec<Visit>,
    /// The chances of the holdings reached so far, which are few, and the place of each from 1.
    chances: Vec<ByStakes<f64>>,
    places: ByHolding<u16>,
    open: Holdings,
}

impl Walk {
    pub(crate) fn new(shoe: Cards) -> Walk {
        let (visits, chances) = (Vec::with_capacity(256), Vec::with_capacity(256));
        Walk { shoe, visits, chances, places: ByHolding::filled(0), open: Holdings::NONE }
    }

    /// Adds hands that make a given move. A split or a surrender is followed no further.
    pub(crate) fn make(&mut self, matchup: &Matchup, opening: Opening, play: Move, chance: f64) {
        self.visits.push(Visit { opening, play, chance });
        let (hand, cards) = (opening.hand, &*opening.hand.holding);
        let stakes = match play {
            Move::Hit => hand.stakes,
            Move::Double => matchup.doubled(hand),
            _ => return,
        };
        let unseen = self.shoe.less(&cards.cards);
        let each = chance / f64::from(unseen.len().max(1));
        for (value, next) in cards.draws().filter(|&(value, _)| unseen.count(value) > 0) {
            if self.places[next] == 0 {
                self.chances.push(<_>::default());
                self.places[next] = self.chances.len() as u16;
                self.open.add(next, true);
            }
            let chances = &mut self.chances[usize::from(self.places[next]) - 1];
            chances[stakes as usize] += each * f64::from(unseen.count(value));
        }
    }

    /// Plays every hand out. The visits that were added come first, and then the rest in order.
    pub(crate) fn finish<const N: usize>(mut self, by: &Returns<N>, origin: Origin) -> Vec<Visit> {
        while let Some(holding) = self.open.take() {
            let chances = self.chances[usize::from(self.places[holding]) - 1];
            for (stakes, chance) in Stakes::ALL.into_iter().zip(chances) {
                if chance > 0.0 {
                    let hand = Hand { holding, stakes };
                    self.make(by.matchup, Opening::plain(hand, origin), by.play(hand), chance);
                }
            }
        }
        self.visits
    }
}
