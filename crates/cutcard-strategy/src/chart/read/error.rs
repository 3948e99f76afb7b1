//! Why a chart is refused.

use std::fmt;
use std::sync::Arc;

use super::MAX_CHART_BYTES;
use crate::text::quote;
use crate::{Cell, Row, Section, value_symbol};

/// Where something is written in a chart's file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// The words before the line's number.
    origin: Arc<String>,
    /// The line of the text or the row of the sheet, from 1.
    pub line: usize,
    /// The field or column, from 1.
    pub column: usize,
}

impl Place {
    /// `file` is what a message says of the file: nothing, unless a chart has several.
    pub(super) fn start(file: &str, sheet: Option<&str>) -> Place {
        let lines = sheet.map_or("line".into(), |name| format!("sheet \"{}\", row", quote(name)));
        Place { origin: Arc::new(format!("{file}{lines}")), line: 1, column: 1 }
    }

    pub(super) fn at(&self, line: usize, column: usize) -> Place {
        Place { origin: self.origin.clone(), line, column }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} {}, column {}", self.origin, self.line, self.column)
    }
}

/// Why a file is not a chart, or could be read as more than one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message shows what its fields are")]
pub enum ChartError {
    #[error("a chart may be at most {} KiB, with 20,000 cells in 50 files or sheets", MAX_CHART_BYTES / 1024)]
    TooLarge,
    #[error("cannot read the workbook ({0}); save it as xlsx or CSV")]
    Workbook(String),
    #[error("{place}: this is not JSON: {cause}")]
    Json { place: Place, cause: String },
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
    #[error("{0}: no upcards are named for these moves")]
    NoUpcards(Place),
    #[error(
        "{0}: the moves are numbers; add a legend such as \"0 = stand, 1 = hit\", and a row of \
         the upcards above them"
    )]
    BareNumbers(Place),
    #[error("{0}: these moves seem to start at the ace; list the upcards under a key \"dealer\"")]
    UpcardOrder(Place),
    #[error(
        "{place}: {row} against {}: \"{text}\" is not a move; write H, S, P, Dh, Ds, Rh, Rs, Rp or Ph, \
         or add a legend such as \"{text} = hit\"",
        value_symbol(*upcard)
    )]
    UnknownMove { place: Place, row: Row, upcard: u8, text: String },
    #[error(
        "{place}: {row} against {}: the move is a number, and no legend says what {text} means; \
         add a line such as \"0 = stand, 1 = hit\"",
        value_symbol(*upcard)
    )]
    NumericCode { place: Place, row: Row, upcard: u8, text: String },
    #[error("{0}: this S would stand on two aces; write P to split, or add \"S = split\"")]
    StandOrSplit(Place),
    #[error("{place}: {row} against {}: \"{text}\" is only for pairs", value_symbol(*upcard))]
    NotAPair { place: Place, row: Row, upcard: u8, text: String },
    #[error(
        "{place}: {row} against {} has doubled, so it cannot be \"{text}\"; write S to stand, R to \
         rescue, or Ds or Dr to double again",
        value_symbol(*upcard)
    )]
    NotForDoubled { place: Place, row: Row, upcard: u8, text: String },
    #[error(
        "{place}: {row} against {}: \"{text}\" is only for a hand that has doubled",
        value_symbol(*upcard)
    )]
    OnlyForDoubled { place: Place, row: Row, upcard: u8, text: String },
    #[error(
        "{place}: nothing says what {sign} means; write *, ' or '', or add a line such as \
         \"{sign} hit if a suited 6-7-8 is in reach\""
    )]
    UnknownSign { place: Place, sign: String },
    #[error("{place}: {hand} has more moves than there are upcards")]
    TooManyMoves { place: Place, hand: String },
    #[error(
        "{place}: {row} against {} is \"{text}\" here, but \"{earlier_text}\" at {earlier_place}",
        value_symbol(*upcard)
    )]
    Contradiction {
        place: Place,
        row: Row,
        upcard: u8,
        text: Box<str>,
        earlier_place: Place,
        earlier_text: Box<str>,
    },
    #[error("{place}: the legend gives {code} no one clear meaning, with \"{text}\"")]
    Legend { place: Place, code: String, text: String },
    #[error(
        "{place}: \"{text}\" speaks of a move, and cannot be read; put the move in a table, \
         or take the note out"
    )]
    Note { place: Place, text: String },
    #[error("{place}: this note disagrees with the chart, whose {row} against {} is {cell}", value_symbol(*upcard))]
    Disagreement { place: Place, row: Row, upcard: u8, cell: Cell },
    #[error("{place}: {row} against {} is empty", value_symbol(*upcard))]
    EmptyCell { place: Place, row: Row, upcard: u8 },
    #[error("{} has no move against {}", section.label(*row), value_symbol(*upcard))]
    MissingCell { section: Section, row: Row, upcard: u8 },
    #[error("the chart has no row for {0}")]
    MissingRow(Row),
}
