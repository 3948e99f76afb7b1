//! The simulator's commands.

pub(crate) mod compare;
mod figures;
mod flags;
pub(crate) mod indices;
mod players;
mod plot;
mod progress;
pub(crate) mod ramp;
mod report;
mod save;
pub(crate) mod sessions;
pub(crate) mod sim;
