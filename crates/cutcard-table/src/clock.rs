//! Time, which tables take as an input.

use std::ops::{Add, Sub};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// A moment, in milliseconds since the Unix epoch.
#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    ToSchema,
)]
pub struct Millis(pub i64);

impl Millis {
    /// How long after `earlier` this is; no time if it is not after.
    pub fn since(self, earlier: Millis) -> Duration {
        Duration::from_millis(self.0.saturating_sub(earlier.0).try_into().unwrap_or(0))
    }
}

impl From<SystemTime> for Millis {
    fn from(time: SystemTime) -> Millis {
        let after = time.duration_since(UNIX_EPOCH);
        after.map_or_else(|before| Millis(0) - before.duration(), |after| Millis(0) + after)
    }
}

impl Add<Duration> for Millis {
    type Output = Millis;

    fn add(self, later: Duration) -> Millis {
        Millis(self.0.saturating_add(later.as_millis().try_into().unwrap_or(i64::MAX)))
    }
}

impl Sub<Duration> for Millis {
    type Output = Millis;

    fn sub(self, earlier: Duration) -> Millis {
        Millis(self.0.saturating_sub(earlier.as_millis().try_into().unwrap_or(i64::MAX)))
    }
}
