//! The periods by which totals are kept.

use std::time::Duration;

use cutcard_table::Millis;

/// Totals are kept by the half-hour,
pub(super) const SLOT: Duration = Duration::from_secs(30 * 60);
/// and takings by the quarter, so that a day starts on time in every zone. In milliseconds.
pub(super) const QUARTER: i64 = 15 * 60 * 1000;

/// The number of the half-hour that holds this moment.
pub(super) fn slot_of(at: Millis) -> i64 {
    at.0.div_euclid(SLOT.as_millis() as i64)
}

/// The number of the quarter of an hour that holds this moment.
pub(super) fn quarter_of(at: Millis) -> i64 {
    at.0.div_euclid(QUARTER)
}
