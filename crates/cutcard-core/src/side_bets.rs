//! The winning lines of Perfect Pairs and 21+3.

use crate::card::Card;

/// A winning line of Perfect Pairs. `line as usize` is its place in the pay table.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum PairLine {
    /// One rank and one suit.
    Perfect,
    /// One rank and one colour.
    Coloured,
    /// One rank, red and black.
    Mixed,
}

impl PairLine {
    /// The lines, best first.
    pub const ALL: [PairLine; 3] = [PairLine::Perfect, PairLine::Coloured, PairLine::Mixed];

    /// The best line that a seat's two cards make.
    pub fn of([first, second]: [Card; 2]) -> Option<PairLine> {
        (first.rank == second.rank).then_some(if first.suit == second.suit {
            PairLine::Perfect
        } else if first.suit.is_red() == second.suit.is_red() {
            PairLine::Coloured
        } else {
            PairLine::Mixed
        })
    }
}

/// A winning line of 21+3. `line as usize` is its place in the pay table.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum ThreeCardLine {
    /// One rank and one suit.
    SuitedTrips,
    /// A run in one suit.
    StraightFlush,
    /// One rank.
    Trips,
    /// A run, with the ace high or low.
    Straight,
    /// One suit.
    Flush,
}

impl ThreeCardLine {
    /// The lines, best first.
    pub const ALL: [ThreeCardLine; 5] = {
        use ThreeCardLine::*;
        [SuitedTrips, StraightFlush, Trips, Straight, Flush]
    };

    /// The best line that a seat's two cards and the upcard make.
    pub fn of(cards: [Card; 3]) -> Option<ThreeCardLine> {
        const ACE_QUEEN_KING: [u8; 3] = [1, 12, 13];
        let mut ranks = cards.map(|card| card.rank as u8);
        ranks.sort_unstable();
        let [low, _, high] = ranks;
        let trips = low == high;
        let run = ranks == [low, low + 1, low + 2] || ranks == ACE_QUEEN_KING;
        let suited = cards.iter().all(|card| card.suit == cards[0].suit);
        match (trips, run, suited) {
            (true, _, true) => Some(ThreeCardLine::SuitedTrips),
            (_, true, true) => Some(ThreeCardLine::StraightFlush),
            (true, _, _) => Some(ThreeCardLine::Trips),
            (_, true, _) => Some(ThreeCardLine::Straight),
            (_, _, true) => Some(ThreeCardLine::Flush),
            _ => None,
        }
    }
}
