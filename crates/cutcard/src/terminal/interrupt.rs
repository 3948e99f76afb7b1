//! Ctrl-C and the signals like it, which end the game whatever it is waiting for.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use crate::failure::Failure;

/// The longest that anything waits without looking for an interrupt.
pub(super) const GLANCE: Duration = Duration::from_millis(20);
/// How long the server then has to cash the player out.
const GRACE: Duration = Duration::from_secs(2);

static RAISED: OnceLock<Instant> = OnceLock::new();

pub(super) fn listen() -> Result<(), Failure> {
    ctrlc::set_handler(raise).map_err(Failure::fault)
}

pub(super) fn raise() {
    RAISED.get_or_init(Instant::now);
}

pub(super) fn is_raised() -> bool {
    RAISED.get().is_some()
}

/// Whether it is too late to wait for anything at all.
pub(super) fn is_overdue() -> bool {
    RAISED.get().is_some_and(|raised| raised.elapsed() > GRACE)
}
