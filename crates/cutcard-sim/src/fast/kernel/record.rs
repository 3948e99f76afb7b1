//! What one pass of the kernel writes down for the next.

use fearless_simd::Simd;

use crate::fast::lanes::{Bytes, Mask};
use crate::fast::plan::{LINE, Plan};

// A score is a total, but for these, so that the higher score always wins.
/// The score of a seat's hand that is bust or surrendered.
pub(super) const LOST: i8 = -1;
/// The score of a dealer who is bust.
pub(super) const DEALER_BUST: i8 = 0;
/// The score of a dealer whose 22 pushes, and so is beaten only by what beats 21.
pub(super) const DEALER_22: i8 = 1;
/// The score of a natural.
pub(super) const NATURAL: i8 = 22;
/// The score of a seat's hand that is paid whatever the dealer holds.
pub(super) const PAID: i8 = 23;

/// The stake that marks the dealer's hand.
pub(super) const DEALERS: i8 = -1;

/// An entry for each card or step. Its fixed length spares the passes their bounds checks.
pub(super) type Line<T> = [T; LINE];

/// The lines of one vector of shoes.
pub(super) struct Record<S: Simd> {
    /// Each card's rank, with the faces as tens where any two of them are a pair. With
    /// `VARIANTS`, its suit too.
    pub(super) ranks: Box<Line<Bytes<S>>>,
    /// For each of the plan's counts, the running count before each card.
    pub(super) counts: Vec<Box<Line<Bytes<S>>>>,
    /// The running count of a player who keeps none.
    pub(super) uncounted: Box<Line<Bytes<S>>>,
    /// Whether each card is the first of a round.
    pub(super) starts: Box<Line<Mask<S>>>,
    /// For each seat, whether it insures the round that starts at each card.
    pub(super) insured: Vec<Box<Line<Mask<S>>>>,
    /// The hand that was finished at each step.
    pub(super) finished: Box<Line<Finished<S>>>,
    /// Whose turn it was at each step, where there are several seats.
    pub(super) turns: Box<Line<Bytes<S>>>,
    /// What each step's hand gets back, beyond its score, from a natural that was not peeked for.
    pub(super) refunds: Box<Line<Bytes<S>>>,
    /// How much of the stake of each step's hand the house put up.
    pub(super) free: Box<Line<Bytes<S>>>,
}

/// A finished hand. Where a step finished none, the stake is zero.
#[derive(Clone, Copy)]
pub(super) struct Finished<S: Simd> {
    pub(super) score: Bytes<S>,
    /// What the hand wins with a higher score than the dealer's, and loses with a lower.
    pub(super) stake: Bytes<S>,
}

impl<S: Simd> Record<S> {
    pub(super) fn new(simd: S, plan: &Plan) -> Self {
        let (zero, none) = (Bytes::all(simd, 0), Mask::none(simd));
        Record {
            ranks: line(zero),
            counts: vec![line(zero); plan.counts.len()],
            uncounted: line(zero),
            starts: line(none),
            insured: vec![line(none); plan.seats.len()],
            finished: line(Finished { score: zero, stake: zero }),
            turns: line(zero),
            refunds: line(zero),
            free: line(zero),
        }
    }
}

fn line<T: Copy>(entry: T) -> Box<Line<T>> {
    Box::new([entry; LINE])
}
