//! Play that leaves its moves to chance.

use cutcard_core::Move;
use cutcard_strategy::Situation;

use super::{Beside, MOVES, Origin};

/// The chance of each of the [`MOVES`].
pub type Shares = [f64; MOVES.len()];

/// All that a policy may go by.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Decision {
    /// The hand, the upcard and the legal moves.
    pub situation: Situation,
    /// The value of the pair that the hand came from, if the seat has split.
    pub split: Option<u8>,
}

/// Gives the chances of each decision's moves.
pub(crate) type Mixer<'a> = dyn Fn(Decision) -> Shares + Sync + 'a;

/// The chances of one decision's moves, all of which are legal.
#[derive(Clone, Copy)]
pub(crate) struct Mix(Shares);

impl Decision {
    pub(super) fn new(situation: Situation, origin: Origin) -> Decision {
        let split = if let Origin::Split(value) = origin { Some(value) } else { None };
        Decision { situation, split }
    }
}

impl Mix {
    /// A move that is not allowed stands.
    pub(super) fn new(mixer: &Mixer, decision: Decision) -> Mix {
        if !decision.situation.has_choice() {
            return Mix::only(Move::Stand);
        }
        let mut legal = Shares::default();
        for (place, share) in mixer(decision).into_iter().enumerate() {
            legal[if decision.situation.allows(MOVES[place]) { place } else { 0 }] += share;
        }
        Mix(legal)
    }

    pub(super) fn only(play: Move) -> Mix {
        Mix(MOVES.map(|it| f64::from(it == play)))
    }

    /// The moves that are ever made, each with its chance.
    pub(super) fn iter(self) -> impl Iterator<Item = (Move, f64)> {
        MOVES.into_iter().zip(self.0).filter(|&(_, share)| share > 0.0)
    }

    pub(super) fn likeliest(self) -> Move {
        super::best(self.iter()).0
    }

    /// The chance of keeping the cards together, and that of splitting them.
    pub(super) fn keeps_and_splits(self) -> [f64; 2] {
        let chance = |splits| self.iter().filter(move |it| (it.0 == Move::Split) == splits);
        [false, true].map(|splits| chance(splits).map(|(_, share)| share).sum())
    }

    /// The chances, given that the cards are not split.
    pub(super) fn kept(self) -> Mix {
        let [keeps, _] = self.keeps_and_splits();
        let share = |place: usize| f64::from(MOVES[place] != Move::Split) * self.0[place] / keeps;
        if keeps > 0.0 { Mix(std::array::from_fn(share)) } else { Mix::only(Move::Stand) }
    }

    #[inline(never)]
    pub(super) fn average<const N: usize>(self, of: impl Fn(Move) -> Beside<N>) -> Beside<N> {
        self.iter().fold(Beside::ZERO, |sum, (play, share)| sum + of(play) * share)
    }
}
