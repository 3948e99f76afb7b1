//! Reads charts as people lay them out.
//!
//! A file becomes [`Sheet`]s of fields, a layout picks the hands, upcards and moves out of each,
//! and a [`Draft`] collects them, refusing contradictions and gaps.

mod draft;
mod error;
mod grid;
pub(crate) mod label;
mod list;
pub(crate) mod mark;
mod sheet;
mod text;
mod workbook;

pub use error::{ChartError, Place};

use self::draft::Draft;
use self::sheet::Sheet;
use crate::Chart;
use crate::file::{decode, quote};

/// The size of the largest chart file that is read.
pub const MAX_CHART_BYTES: usize = 1 << 20;

/// The most fields in a chart's file, empty ones aside. A chart of one cell a line has 1,440.
const MAX_FIELDS: usize = 20_000;

pub(super) fn read(bytes: &[u8]) -> Result<Chart, ChartError> {
    let sheets = match bytes {
        _ if bytes.len() > MAX_CHART_BYTES => return Err(ChartError::TooLarge),
        [b'P', b'K', 3, 4, ..] => workbook::sheets(bytes)?,
        [0xd0, 0xcf, 0x11, 0xe0, ..] => {
            return Err(ChartError::Workbook("it is xls, or has a password".into()));
        }
        _ => vec![text::sheet(&decode(bytes))?],
    };
    let mut draft = Draft::default();
    for sheet in &sheets {
        check_legend(sheet)?;
        draft = read_sheet(sheet, draft)?;
    }
    if draft.is_empty() {
        return Err(sheets.iter().find_map(grid::incomplete_header).unwrap_or(ChartError::NoChart));
    }
    draft.finish()
}

/// Adds a sheet in whichever layout fits it. A sheet with no chart on it adds nothing.
fn read_sheet(sheet: &Sheet, draft: Draft) -> Result<Draft, ChartError> {
    if let Some(outcome) = list::read(sheet, draft.clone()) {
        return outcome;
    }
    // Labels of pairs can pass for a header of upcards, so a failure one way up is not final.
    match grid::read(sheet, draft.clone()) {
        Some(Ok(filled)) => Ok(filled),
        across => match (across, grid::read(&sheet.transposed(), draft.clone())) {
            (_, Some(Ok(filled))) => Ok(filled),
            (Some(refusal), _) | (None, Some(refusal)) => refusal,
            (None, None) => Ok(draft),
        },
    }
}

/// Refuses a chart whose legend gives a code another meaning, such as `S = split`.
fn check_legend(sheet: &Sheet) -> Result<(), ChartError> {
    for field in sheet.lines.iter().flatten() {
        let mut entries = field.text.split(['.', ';', ',']);
        if let Some(entry) = entries.find(|entry| mark::redefines(entry)) {
            let text = quote(entry.trim()).into();
            return Err(ChartError::Legend { place: field.place.clone(), text });
        }
    }
    Ok(())
}
