//! Ctrl-C and the signals like it, which end the game whatever it is waiting for.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

/// The longest that anything waits without looking for an interrupt.
pub(super) const POLL: Duration = Duration::from_millis(20);
/// How long the server then has to cash the player out.
const GRACE: Duration = Duration::from_secs(2);

static RAISED: OnceLock<Instant> = OnceLock::new();

/// Ends the game. A handler of Ctrl-C calls this.
pub fn raise() {
    RAISED.get_or_init(Instant::now);
}

pub(super) fn is_raised() -> bool {
    RAISED.get().is_some()
}

/// Whether it is too late to wait for anything at all.
pub(super) fn is_overdue() -> bool {
    RAISED.get().is_some_and(|raised| raised.elapsed() > GRACE)
}
