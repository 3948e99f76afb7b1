//! The house of one, driven as the pages drive it.
#![allow(clippy::unwrap_used, reason = "a test may panic")]

mod play;
mod saved;
mod support;
