//! What is staked on the dealer's hand, packed so that the kernel unpacks many at once.

use super::{BUST, ENDS, NATURAL, STANDS_FROM, TWENTY_TWO};
use crate::cards::Packed;

/// What comes back for each end to the dealer's hand: 0, 1 or 2, in two bits.
#[derive(Clone, Copy)]
pub(crate) struct Pays(pub(super) u16);

/// Something that pays according to how the dealer's hand ends.
#[derive(Clone, Copy)]
pub(crate) struct Bet {
    /// The cards that have left the shoe before the dealer draws.
    pub(crate) held: Packed,
    pub(crate) pays: Pays,
    /// Where its expectation is to be put.
    pub(crate) place: u32,
}

impl Pays {
    /// One for this end, and nothing for any other.
    pub(super) fn only(end: usize) -> Pays {
        Pays(1 << (2 * end))
    }

    /// What a stake that stands on this total returns. A free one is not itself returned.
    #[inline]
    pub(super) fn standing(total: u8, is_free: bool, pushes_22: bool) -> Pays {
        const fn ends_under(end: usize) -> u16 {
            0x5555 >> (2 * (ENDS - 1 - end)) >> 2
        }
        let place = |total: u8| usize::from(total.saturating_sub(STANDS_FROM)).min(NATURAL);
        let [twenty_two, bust] = [TWENTY_TWO, BUST].map(|end| Pays::only(end).0);
        let wins = ends_under(place(total)) | bust | if pushes_22 { 0 } else { twenty_two };
        let keeps = ends_under(place(total + 1)) | bust | twenty_two;
        Pays(if is_free { wins } else { wins + keeps })
    }

    pub(crate) fn of(self, end: usize) -> u8 {
        (self.0 >> (2 * end) & 3) as u8
    }
}
