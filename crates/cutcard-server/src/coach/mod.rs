//! The coach. It is given a table's public events and nothing else, so it knows only what a
//! player could have seen.

mod advice;
mod learner;
mod review;

pub(crate) use advice::{Advice, advise};
pub(crate) use learner::{Counts, Learner, Level, Standard};
pub(crate) use review::{Review, review};
