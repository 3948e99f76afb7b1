//! How often one address or player may knock.

use std::hash::Hash;
use std::net::IpAddr;
use std::num::NonZeroU32;
use std::sync::atomic::{AtomicU32, Ordering};

use cutcard_table::PlayerId;
use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};

use super::household;
use crate::options::Options;
use crate::problem::Problem;

/// This often, the keys that are back to a full allowance are forgotten.
const CALLS_BETWEEN_SWEEPS: u32 = 1 << 15;

pub(crate) struct Rates {
    guests: Rate<IpAddr>,
    passwords: Rate<IpAddr>,
    codes: Rate<IpAddr>,
    commands: Rate<PlayerId>,
    room_changes: Rate<PlayerId>,
}

impl Rates {
    pub(crate) fn new(options: &Options) -> Rates {
        let (guests, commands) =
            (options.guests_per_minute.get(), options.commands_per_second.get());
        Rates {
            guests: Rate::new("new guests from this address", guests, guests.saturating_mul(5)),
            passwords: Rate::new("sign-ins from this address", 20, 60),
            codes: Rate::new("tries at a room's code from this address", 20, 60),
            room_changes: Rate::new("changes to rooms by this player", 60, 200),
            commands: Rate::new(
                "commands and calls from this player",
                commands.saturating_mul(60),
                commands.saturating_mul(5),
            ),
        }
    }

    pub(crate) fn admit_guest(&self, address: IpAddr) -> Result<(), Problem> {
        self.guests.admit(&household(address))
    }

    /// For anything that carries a player's token.
    pub(crate) fn admit_command(&self, player: PlayerId) -> Result<(), Problem> {
        self.commands.admit(&player)
    }

    /// For a room's code that the address has not got right before, whether or not it is right now.
    pub(crate) fn admit_code(&self, address: IpAddr) -> Result<(), Problem> {
        self.codes.admit(&household(address))
    }

    /// For anything that a room would write to the house's chain.
    pub(crate) fn admit_room_change(&self, player: PlayerId) -> Result<(), Problem> {
        self.room_changes.admit(&player)
    }

    /// For anything that hashes a password or tries a code.
    pub(crate) fn admit_sign_in(&self, address: IpAddr) -> Result<(), Problem> {
        self.passwords.admit(&household(address))
    }
}

struct Rate<K: Hash + Eq + Clone> {
    what: &'static str,
    limiter: DefaultKeyedRateLimiter<K>,
    calls: AtomicU32,
}

impl<K: Hash + Eq + Clone> Rate<K> {
    fn new(what: &'static str, per_minute: u32, at_once: u32) -> Rate<K> {
        let at_least_one = |count| NonZeroU32::new(count).unwrap_or(NonZeroU32::MIN);
        let quota = Quota::per_minute(at_least_one(per_minute)).allow_burst(at_least_one(at_once));
        Rate { what, limiter: RateLimiter::keyed(quota), calls: AtomicU32::new(0) }
    }

    fn admit(&self, key: &K) -> Result<(), Problem> {
        if self.calls.fetch_add(1, Ordering::Relaxed).is_multiple_of(CALLS_BETWEEN_SWEEPS) {
            self.limiter.retain_recent();
        }
        let wait = |later: governor::NotUntil<_>| later.wait_time_from(self.limiter.clock().now());
        self.limiter.check_key(key).map_err(|later| Problem::too_fast(self.what, wait(later)))
    }
}
