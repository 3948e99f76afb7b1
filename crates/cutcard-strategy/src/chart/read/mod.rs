//! Reads charts as people lay them out.
//!
//! Each file becomes [`Sheet`]s of fields. [`Block`]s of hands and upcards are taken out of each by
//! their shape alone. What is left gives the [`Legend`], which says what the cells mean, and the
//! notes, which must agree with them. A [`Draft`] collects it all, and refuses contradictions and gaps.

mod block;
mod draft;
mod error;
mod exception;
mod grid;
mod json;
pub(crate) mod label;
mod legend;
mod list;
mod mark;
mod notes;
mod section;
mod sheet;
mod text;
pub(crate) mod word;
mod workbook;

pub use error::{ChartError, Place};

use self::block::Block;
use self::draft::Draft;
use self::exception::Signs;
use self::legend::Legend;
use self::sheet::Sheet;
use crate::Chart;
use crate::text::{decode, quote, tidy};

/// The most that a chart's files may hold together.
pub const MAX_CHART_BYTES: usize = 1 << 20;

/// The most files, or sheets of a workbook, that make one chart.
pub const MAX_CHART_FILES: usize = 50;

/// The most fields in a chart's files, empty ones aside. A chart of one cell a line has 4,750 at most.
const MAX_FIELDS: usize = 20_000;

impl Chart {
    /// Reads a chart as people lay one out, from CSV, TSV, Markdown, JSON or xlsx, or from the
    /// SVG that cutcard draws.
    pub fn from_bytes(bytes: &[u8]) -> Result<Chart, ChartError> {
        Chart::from_files(&[("", bytes)])
    }

    /// Reads a chart that is text already. A program that reads no other is spared the code for
    /// workbooks and encodings.
    pub fn from_text(text: &str) -> Result<Chart, ChartError> {
        Chart::from_sheets(sheets(&[("", text)], |text, file| sheets_of_text(&tidy(text), file))?)
    }

    /// Reads one chart from several files, each with its name, such as `soft.csv`.
    pub fn from_files(files: &[(&str, &[u8])]) -> Result<Chart, ChartError> {
        Chart::from_sheets(sheets(files, sheets_of)?)
    }

    fn from_sheets(mut sheets: Vec<Sheet>) -> Result<Chart, ChartError> {
        let blocks = take_blocks(&mut sheets);
        let legends = Vec::from_iter(sheets.iter().map(Legend::of));
        let (mut tables, mut passed_over) = (Vec::new(), Vec::new());
        for (blocks, own) in blocks.into_iter().zip(&legends) {
            // A sheet's own legend comes before another's.
            let legend = Legend::chain(std::iter::once(own).chain(&legends));
            let (moves, others): (Vec<_>, Vec<_>) =
                blocks.into_iter().partition(|block| block.holds_moves(&legend));
            tables.push((moves, legend));
            passed_over.extend(others);
        }
        let cells = tables.iter().flat_map(|(blocks, _)| block::cells_by_row(blocks));
        let (signs, mut draft) = (Signs::of(&sheets, &Vec::from_iter(cells)), Draft::default());
        for (blocks, legend) in &tables {
            block::enter(blocks, legend, &signs, &mut draft)?;
        }
        passed_over.iter().try_for_each(|block| block.check_is_no_loss(&draft))?;
        if draft.is_empty() {
            let stray = sheets
                .iter()
                .find_map(|it| notes::stray_moves(it).or_else(|| notes::stray_codes(it)));
            return Err(stray.unwrap_or(ChartError::NoChart));
        }
        let mut statements = Vec::new();
        for sheet in &sheets {
            notes::stray_moves(sheet).map_or(Ok(()), Err)?;
            statements.extend(notes::statements(sheet)?);
        }
        let chart = draft.finish(&statements)?;
        sheets.iter().try_for_each(|sheet| json::check_order(sheet, &chart))?;
        Ok(chart)
    }
}

fn sheets<T: AsRef<[u8]> + ?Sized>(
    files: &[(&str, &T)],
    sheets_of: fn(&T, &str) -> Result<Vec<Sheet>, ChartError>,
) -> Result<Vec<Sheet>, ChartError> {
    let size: usize = files.iter().map(|(_, contents)| contents.as_ref().len()).sum();
    if size > MAX_CHART_BYTES || files.len() > MAX_CHART_FILES {
        return Err(ChartError::TooLarge);
    }
    let (mut sheets, mut fields) = (Vec::new(), 0);
    for &(name, contents) in files {
        let file = if files.len() > 1 { format!("{}, ", quote(name)) } else { String::new() };
        for mut sheet in sheets_of(contents, &file)? {
            let named = label::group_in_name(name).filter(|_| files.len() > 1);
            sheet.group = sheet.group.or(named);
            sheet.section = sheet.section.or(section::opened_by(name).filter(|_| files.len() > 1));
            fields += sheet.lines.iter().flatten().filter(|field| !field.is_empty()).count();
            sheets.push(sheet);
        }
        if fields > MAX_FIELDS {
            return Err(ChartError::TooLarge);
        }
    }
    Ok(sheets)
}

fn sheets_of(bytes: &[u8], file: &str) -> Result<Vec<Sheet>, ChartError> {
    match bytes {
        [b'P', b'K', 3, 4, ..] => workbook::sheets(bytes, file),
        [0xd0, 0xcf, 0x11, 0xe0, ..] => {
            Err(ChartError::Workbook("it is xls, or has a password".into()))
        }
        _ => sheets_of_text(&decode(bytes), file),
    }
}

fn sheets_of_text(text: &str, file: &str) -> Result<Vec<Sheet>, ChartError> {
    let start = &Place::start(file, None);
    let text = text::in_picture(text).unwrap_or(text);
    json::sheets(text, start).unwrap_or_else(|| Ok(vec![text::sheet(text, start)?]))
}

/// Each sheet's blocks. Pairs against upcards look alike either way up, so such a sheet is taken
/// to lie as the others do.
fn take_blocks(sheets: &mut [Sheet]) -> Vec<Vec<Block>> {
    let mut blocks = Vec::from_iter(sheets.iter_mut().map(list::take));
    let read = |mut sheet: Sheet| {
        let grids = grid::take(&mut sheet);
        (grids.iter().map(Block::size).sum::<usize>(), grids, sheet)
    };
    let ways = Vec::from_iter(sheets.iter().map(|it| (read(it.clone()), read(it.transposed()))));
    let mostly_down = ways.iter().map(|(_, down)| down.0).sum::<usize>()
        > ways.iter().map(|(across, _)| across.0).sum();
    for ((sheet, blocks), (across, down)) in sheets.iter_mut().zip(&mut blocks).zip(ways) {
        let is_down = down.0 > across.0 || (down.0 == across.0 && mostly_down);
        let (grids, rest) =
            if is_down { (down.1, down.2.transposed()) } else { (across.1, across.2) };
        blocks.extend(grids);
        *sheet = rest;
    }
    blocks
}
