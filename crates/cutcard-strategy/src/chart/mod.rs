//! Strategy charts: a move for every hand against every upcard.

mod cell;
pub(crate) mod read;
mod row;

use cutcard_core::{Move, Rules};
use serde::{Serialize, Serializer};

pub use cell::Cell;
pub use row::{Row, UPCARDS, value_symbol};

use crate::Situation;

/// A complete total-dependent strategy.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Chart {
    cells: [[Cell; 10]; Row::COUNT],
}

impl Chart {
    /// Builds a chart by asking for the cell of each row and upcard (1 to 10).
    ///
    /// # Panics
    /// If a cell splits a hand that is no pair.
    pub fn from_fn(mut cell: impl FnMut(Row, u8) -> Cell) -> Chart {
        let mut chart = Chart { cells: [[Cell::Hit; 10]; Row::COUNT] };
        for row in Row::all() {
            for upcard in UPCARDS {
                chart.set(row, upcard, cell(row, upcard));
            }
        }
        chart
    }

    /// The cell for a row and an upcard (1 to 10). A total of 21 or more stands.
    #[inline]
    pub fn cell(&self, row: Row, upcard: u8) -> Cell {
        row.position().map_or(Cell::Stand, |position| self.cells[position][row::column(upcard)])
    }

    /// Replaces one cell.
    ///
    /// # Panics
    /// If the row is not one of [`Row::all`], or the cell splits a hand that is no pair.
    pub fn set(&mut self, row: Row, upcard: u8, cell: Cell) {
        assert!(matches!(row, Row::Pair(_)) || !cell.splits(), "{row} cannot be split");
        let Some(position) = row.position() else { panic!("a chart has no row for {row}") };
        self.cells[position][row::column(upcard)] = cell;
    }

    /// The chart's move in a situation. It is always one that the situation allows.
    #[inline]
    pub fn decide(&self, situation: Situation, rules: &Rules) -> Move {
        let cell = self.cell(situation.row(), situation.upcard);
        let play = cell.choose(situation.can_double, situation.can_surrender, rules.das);
        if situation.allows(play) { play } else { Move::Stand }
    }

    /// The chart as CSV, with a row for each hand and a column for each upcard.
    pub fn to_csv(&self) -> String {
        let lines = Row::all()
            .zip(&self.cells)
            .map(|(row, cells)| format!("{row},{}\n", cells.map(Cell::code).join(",")));
        std::iter::once("hand,2,3,4,5,6,7,8,9,T,A\n".to_owned()).chain(lines).collect()
    }
}

/// A map from each row's name to its ten cells, in the order of [`UPCARDS`].
impl Serialize for Chart {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(Row::all().zip(&self.cells))
    }
}
