//! Ranks as the kernel numbers them.

use cutcard_core::Rank;

/// The rank with this number, the ace being 1. A lookup's unused entries get the nearest.
pub(super) fn rank_of(number: u8) -> Rank {
    Rank::ALL[usize::from(number.clamp(1, 13)) - 1]
}
