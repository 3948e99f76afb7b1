//! The play of one seat against one upcard.
//!
//! Everything here is measured as a *return*: what comes back from the ante on average, less any
//! stakes added to it. A bust returns 0, a push 1 and a win 2, so a return is the expected gain
//! plus one. Returns are not conditional on the dealer's peek: a natural simply returns nothing.
//! The three rules of the hole card then differ in one thing, the [risk](Matchup::risk) of an added
//! stake.

mod dry;
mod matchup;
mod opening;
mod resplit;
mod solution;
mod split;
mod walk;

pub(crate) use matchup::{Matchup, Origin};
pub(crate) use opening::{Opening, Pair, most_hands};
pub(crate) use resplit::sequences;
pub(crate) use solution::{Policy, Solution, best};
pub(crate) use walk::{Visit, Walk};

/// Returns that differ by less than this differ only by rounding.
pub(crate) const TIE: f64 = 1e-13;
