//! The seven seats.

use serde::{Deserialize, Serialize};

/// A seat's number, from 1 (first base) to 7.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
#[derive(derive_more::Display)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Seat(u8);

impl Seat {
    /// How many seats a table has.
    pub const COUNT: usize = 7;

    /// First base.
    pub const FIRST: Seat = Seat(1);

    /// Every seat, in the order of dealing.
    pub const ALL: [Seat; Seat::COUNT] =
        [Seat(1), Seat(2), Seat(3), Seat(4), Seat(5), Seat(6), Seat(7)];

    /// Every seat, going round the table from this one.
    #[inline]
    pub fn onwards(self) -> impl Iterator<Item = Seat> {
        let (before, from) = Seat::ALL.split_at(self.index());
        from.iter().chain(before).copied()
    }

    /// The seat's place in [`Seat::ALL`].
    pub const fn index(self) -> usize {
        self.0 as usize - 1
    }
}

/// A number that is no seat's.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("there is no seat {0}: seats are 1 to 7")]
pub struct NoSuchSeat(u8);

impl TryFrom<u8> for Seat {
    type Error = NoSuchSeat;

    fn try_from(number: u8) -> Result<Seat, NoSuchSeat> {
        Seat::ALL.into_iter().find(|seat| seat.0 == number).ok_or(NoSuchSeat(number))
    }
}

impl From<Seat> for u8 {
    fn from(seat: Seat) -> u8 {
        seat.0
    }
}
