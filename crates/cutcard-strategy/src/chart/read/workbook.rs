//! Takes the fields out of an xlsx workbook.

use std::fmt::Display;
use std::io::{self, Cursor, Read};

use calamine::{Data, Reader, SheetType, SheetVisible, Xlsx};

use super::sheet::{Field, Sheet, is_mark};
use super::{ChartError, MAX_CHART_BYTES, MAX_CHART_FILES, MAX_FIELDS, Place, label, section};
use crate::text::quote;

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

/// Every visible sheet: some people keep hard totals, soft totals and pairs on one each.
pub(super) fn sheets(bytes: &[u8], file: &str) -> Result<Vec<Sheet>, ChartError> {
    check_unpacked_size(bytes)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
    let names: Vec<String> = (workbook.sheets_metadata().iter())
        .filter(|sheet| sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible)
        .map(|sheet| sheet.name.clone())
        .collect();
    if names.len() > MAX_CHART_FILES {
        return Err(ChartError::TooLarge);
    }
    let mut allowance = MAX_FIELDS;
    let read = |name: &String| {
        let fields = fields(&mut workbook, name, &Place::start(file, Some(name)), allowance)?;
        allowance -= fields.len();
        let group = label::group_in_name(name).filter(|_| names.len() > 1);
        let section = section::opened_by(name).filter(|_| names.len() > 1);
        Ok(Sheet { group, section, ..Sheet::new(fields)? })
    };
    names.iter().map(read).collect()
}

/// Cells are streamed, since one stray cell in a far corner would make a dense range enormous.
fn fields(
    workbook: &mut Workbook,
    name: &str,
    sheet: &Place,
    limit: usize,
) -> Result<Vec<Field>, ChartError> {
    let merged = workbook.merge_cells_by_sheet_name(name).map_err(unreadable)?;
    if merged.len() > 2_000 {
        return Err(ChartError::TooLarge);
    }
    let mut cells = workbook.worksheet_cells_reader(name).map_err(unreadable)?;
    let mut fields = Vec::new();
    while let Some(cell) = cells.next_cell().map_err(unreadable)? {
        let text: String = match Data::from(cell.get_value().clone()) {
            Data::Empty => continue,
            Data::DateTime(_) | Data::DateTimeIso(_) => "a date".into(),
            value => value.to_string().chars().take(500).collect(),
        };
        // A move that is merged across several cells stands for each of them.
        let start = cell.get_position();
        let area = merged.iter().find(|area| area.start == start);
        let end = area.filter(|_| is_mark(&text)).map_or(start, |a| a.end);
        for (row, column) in (start.0..=end.0).flat_map(|r| (start.1..=end.1).map(move |c| (r, c)))
        {
            if fields.len() == limit {
                return Err(ChartError::TooLarge);
            }
            fields.push(Field::new(&text, sheet.at(row as usize + 1, column as usize + 1)));
        }
    }
    Ok(fields)
}

/// Unpacks into nothing first, because an archive can lie about its sizes.
fn check_unpacked_size(bytes: &[u8]) -> Result<(), ChartError> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
    let mut allowance = 8 * MAX_CHART_BYTES as u64;
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(unreadable)?;
        allowance -= io::copy(&mut entry.take(allowance), &mut io::sink()).map_err(unreadable)?;
        if allowance == 0 {
            return Err(ChartError::TooLarge);
        }
    }
    Ok(())
}

fn unreadable(cause: impl Display) -> ChartError {
    ChartError::Workbook(quote(&cause.to_string()))
}
