//! The coach. It is given a table's public events and nothing else, so it knows only what a
//! player could have seen.

mod advice;
mod position;
mod review;

pub(crate) use advice::Advice;
pub(crate) use position::{Counts, Position};
pub(crate) use review::{Review, rounds_of};
