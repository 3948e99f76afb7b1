//! The environment against the exact values, and each against the rest of cutcard.

#![expect(clippy::unwrap_used, reason = "a test's helpers fail by panicking")]

mod episodes;
mod exact;
mod support;
