//! The play of one seat against one upcard.
//!
//! Everything here is measured as a *return*: what comes back from a hand's stakes on average, less
//! any that the player adds to them. On the ante a bust returns 0, a push 1 and a win 2, so a return
//! is the expected gain plus one. A free stake returns only what it wins. Returns are not conditional
//! on the dealer's peek: a natural simply returns nothing. The three rules of the hole card then
//! differ in one thing, the [risk](Matchup::risk) of an added stake.

mod beside;
mod dry;
mod finishes;
mod guide;
mod hand;
mod matchup;
mod meetings;
mod mix;
mod opening;
mod resplit;
mod returns;
mod solution;
mod split;
mod walk;

use beside::Beside;
pub(crate) use finishes::Finishes;
pub use hand::MOVES;
use hand::{ByStakes, Moves};
pub(crate) use hand::{Hand, Origin, Stakes};
pub(crate) use matchup::Matchup;
pub(crate) use meetings::Meeting;
pub use mix::{Decision, Shares};
use mix::{Mix, Mixer};
pub(crate) use opening::{Opening, Pair, most_hands};
pub(crate) use returns::Returns;
pub(crate) use solution::{Policy, Solution, best};
use split::Split;
pub(crate) use walk::{Visit, Walk};

/// Returns that differ by less than this differ only by rounding.
pub(crate) const TIE: f64 = 1e-13;
