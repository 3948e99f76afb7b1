//! A hand in play: its cards, its stakes and the moves that it has.

use cutcard_core::Move;

use crate::holding::Holding;

/// Where a hand came from, which limits its moves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Origin {
    Dealt,
    /// From splitting a pair of this value.
    Split(u8),
}

/// What rides on a hand, in antes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Stakes {
    Own,
    /// One that the house put up for a split.
    Free,
    Doubled,
    DoubledTwice,
    DoubledThrice,
    /// One of the player's and one of the house's.
    HalfFree,
    /// Two of the house's.
    AllFree,
}

/// A figure for each kind of [`Stakes`].
pub(crate) type ByStakes<T> = [T; Stakes::ALL.len()];

impl Stakes {
    pub(crate) const ALL: [Stakes; 7] = {
        use Stakes::*;
        [Own, Free, Doubled, DoubledTwice, DoubledThrice, HalfFree, AllFree]
    };

    /// The antes that the player put up.
    pub(crate) fn own(self) -> f64 {
        static OWN: ByStakes<f64> = [1.0, 0.0, 2.0, 4.0, 8.0, 1.0, 0.0];
        OWN[self as usize]
    }

    /// The antes that the house put up.
    pub(crate) fn free(self) -> f64 {
        static FREE: ByStakes<f64> = [0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 2.0];
        FREE[self as usize]
    }

    pub(crate) fn doubles(self) -> u8 {
        static DOUBLES: ByStakes<u8> = [0, 0, 1, 2, 3, 1, 1];
        DOUBLES[self as usize]
    }

    /// The stakes after a double. No rules let a hand with a free stake double twice.
    pub(crate) fn doubled(self, for_free: bool) -> Stakes {
        match (self, for_free) {
            (Stakes::Own, false) => Stakes::Doubled,
            (Stakes::Own, true) | (Stakes::Free, false) => Stakes::HalfFree,
            (Stakes::Free, true) => Stakes::AllFree,
            (Stakes::Doubled, _) => Stakes::DoubledTwice,
            _ => Stakes::DoubledThrice,
        }
    }
}

/// Some cards, and what rides on them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Hand {
    pub(crate) holding: Holding,
    pub(crate) stakes: Stakes,
}

/// The moves of a turn. Of two that are worth the same, the earlier is made.
pub const MOVES: [Move; 5] = [Move::Stand, Move::Hit, Move::Double, Move::Split, Move::Surrender];

/// A set of [`MOVES`].
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Moves(u8);

impl Moves {
    pub(crate) const NONE: Moves = Moves(0);

    pub(crate) fn only(play: Move) -> Moves {
        Moves::NONE.with(play, true)
    }

    /// These, and one more if it is `wanted`.
    pub(crate) fn with(self, play: Move, wanted: bool) -> Moves {
        Moves(self.0 | u8::from(wanted) << play as u8)
    }

    pub(crate) fn has(self, play: Move) -> bool {
        self.0 >> play as u8 & 1 == 1
    }

    pub(crate) fn include(self, others: Moves) -> bool {
        others.0 & !self.0 == 0
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = Move> {
        MOVES.into_iter().filter(move |&play| self.has(play))
    }
}
