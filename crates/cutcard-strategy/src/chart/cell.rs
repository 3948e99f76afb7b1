//! What a chart says to do with one hand against one upcard.

use std::fmt;

use cutcard_core::Move;
use serde::{Serialize, Serializer};

/// A move, with the move to fall back on where the table may not allow the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cell {
    /// `H`
    Hit,
    /// `S`
    Stand,
    /// `P`
    Split,
    /// `Dh`
    DoubleElseHit,
    /// `Ds`
    DoubleElseStand,
    /// `Rh`
    SurrenderElseHit,
    /// `Rs`
    SurrenderElseStand,
    /// `Rp`
    SurrenderElseSplit,
    /// `Ph`: split where doubling after a split is allowed, else hit.
    SplitElseHit,
    /// `Ps`: split where doubling after a split is allowed, else stand.
    SplitElseStand,
    /// `Pd`: split where doubling after a split is allowed, else double, else hit.
    SplitElseDouble,
    /// `Dr`: double again, else rescue, else stand. Only for a hand that has doubled.
    DoubleElseSurrender,
}

impl Cell {
    /// How a chart writes the cell.
    pub fn code(self) -> &'static str {
        match self {
            Cell::Hit => "H",
            Cell::Stand => "S",
            Cell::Split => "P",
            Cell::DoubleElseHit => "Dh",
            Cell::DoubleElseStand => "Ds",
            Cell::SurrenderElseHit => "Rh",
            Cell::SurrenderElseStand => "Rs",
            Cell::SurrenderElseSplit => "Rp",
            Cell::SplitElseHit => "Ph",
            Cell::SplitElseStand => "Ps",
            Cell::SplitElseDouble => "Pd",
            Cell::DoubleElseSurrender => "Dr",
        }
    }

    /// The move that the cell prefers.
    pub fn first_choice(self) -> Move {
        self.choose(true, true, true)
    }

    /// The cell's move where these are allowed; `das` is the rule on doubling after a split.
    pub fn choose(self, can_double: bool, can_surrender: bool, das: bool) -> Move {
        use Cell::*;
        match self {
            SurrenderElseHit | SurrenderElseStand | SurrenderElseSplit if can_surrender => {
                Move::Surrender
            }
            SplitElseHit | SplitElseStand | SplitElseDouble if das => Move::Split,
            DoubleElseHit | DoubleElseStand | SplitElseDouble if can_double => Move::Double,
            DoubleElseSurrender if can_double => Move::Double,
            DoubleElseSurrender if can_surrender => Move::Surrender,
            Split | SurrenderElseSplit => Move::Split,
            Stand | DoubleElseStand | SurrenderElseStand | SplitElseStand | DoubleElseSurrender => {
                Move::Stand
            }
            Hit | DoubleElseHit | SurrenderElseHit | SplitElseHit | SplitElseDouble => Move::Hit,
        }
    }

    /// The cell that surrenders where it may, and else plays as this one does without doubling.
    #[must_use]
    pub fn surrendering(self) -> Cell {
        match self.choose(false, false, true) {
            Move::Stand => Cell::SurrenderElseStand,
            Move::Split => Cell::SurrenderElseSplit,
            _ => Cell::SurrenderElseHit,
        }
    }

    /// Whether the cell ever splits, and so belongs only in a pair's row.
    pub(crate) fn splits(self) -> bool {
        self.choose(true, false, true) == Move::Split
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.code())
    }
}

impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.code())
    }
}
