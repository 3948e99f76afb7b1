//! The coach. It is given a table's public events and nothing else, so it knows only what a
//! player could have seen.

mod advice;
mod learner;
mod night;
mod review;

pub use advice::{Advice, Coaching, advise};
pub use learner::{Counts, Learner, Level};
pub use night::NightFacts;
pub use review::{Review, review};
