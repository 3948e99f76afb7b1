//! Why a chart is refused.

use std::fmt;
use std::sync::Arc;

use super::MAX_CHART_BYTES;
use crate::{Row, value_symbol};

/// Where something is written in a chart's file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The sheet, in a workbook.
    pub sheet: Option<Arc<str>>,
    /// The line of the text or the row of the sheet, from 1.
    pub line: usize,
    /// The field or column, from 1.
    pub column: usize,
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Place { sheet, line, column } = self;
        match sheet {
            Some(sheet) => write!(formatter, "sheet \"{sheet}\", row {line}, column {column}"),
            None => write!(formatter, "line {line}, column {column}"),
        }
    }
}

/// Why a file is not a chart, or could be read as more than one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message shows what its fields are")]
pub enum ChartError {
    #[error("a chart may be at most {} KiB, with 20,000 cells", MAX_CHART_BYTES / 1024)]
    TooLarge,
    #[error("cannot read the workbook ({0}); save it as xlsx or CSV")]
    Workbook(String),
    #[error(
        "found no chart: it needs a row or a column of the dealer's upcards, 2 to 10 and A, \
         or a line for each hand, upcard and move"
    )]
    NoChart,
    #[error("{place}: the dealer's upcards lack {}", value_symbol(*upcard))]
    MissingUpcard { place: Place, upcard: u8 },
    #[error("{place}: \"{text}\" is not an upcard; write 2 to 10, T or A")]
    UnknownUpcard { place: Place, text: String },
    #[error("{place}: \"{text}\" is not a hand; write it like hard 12, soft 18, A,7 or 8,8")]
    UnknownHand { place: Place, text: String },
    #[error("{0}: these moves have no hand beside them")]
    NoHand(Place),
    #[error(
        "{place}: {row} against {}: \"{text}\" is not a move; write H, S, P, Dh, Ds, Rh, Rs, Rp or Ph",
        value_symbol(*upcard)
    )]
    UnknownMove { place: Place, row: Row, upcard: u8, text: String },
    #[error(
        "{place}: {row} against {}: say what to do where surrender is not allowed: Rh, Rs or Rp",
        value_symbol(*upcard)
    )]
    BareSurrender { place: Place, row: Row, upcard: u8 },
    #[error("{place}: {row} against {}: \"{text}\" is only for pairs", value_symbol(*upcard))]
    NotAPair { place: Place, row: Row, upcard: u8, text: String },
    #[error("{place}: {row} has more moves than there are upcards")]
    TooManyMoves { place: Place, row: Row },
    #[error(
        "{place}: {row} against {} is \"{text}\" here, but \"{earlier_text}\" at {earlier_place}",
        value_symbol(*upcard)
    )]
    Contradiction {
        place: Place,
        row: Row,
        upcard: u8,
        text: String,
        earlier_place: Box<Place>,
        earlier_text: Box<str>,
    },
    #[error(
        "{place}: the legend \"{text}\" differs from the usual meaning; use H, S, P, Dh and Ds"
    )]
    Legend { place: Place, text: String },
    #[error("{place}: {row} against {} is empty", value_symbol(*upcard))]
    EmptyCell { place: Place, row: Row, upcard: u8 },
    #[error("{row} has no move against {}", value_symbol(*upcard))]
    MissingCell { row: Row, upcard: u8 },
    #[error("the chart has no row for {0}")]
    MissingRow(Row),
}
