//! Strategy charts: a move for every hand against every upcard.

mod cell;
pub(crate) mod read;
mod row;

use std::path::{Path, PathBuf};

use cutcard_core::{Move, Rules};
use serde::{Serialize, Serializer};

pub use cell::Cell;
pub use read::{ChartError, MAX_CHART_BYTES, MAX_CHART_FILES, Place};
pub use row::{Row, UPCARDS, value_symbol};

use crate::{FileError, Situation, file};

/// How the names of charts' files end.
const ENDINGS: [&str; 6] = ["csv", "tsv", "md", "txt", "json", "xlsx"];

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

    /// Reads a chart as people lay one out, from CSV, TSV, Markdown, JSON or xlsx.
    pub fn from_bytes(bytes: &[u8]) -> Result<Chart, ChartError> {
        read::read(&[("", bytes)])
    }

    /// Reads one chart from several files, each with its name, such as `soft.csv`.
    pub fn from_files(files: &[(&str, &[u8])]) -> Result<Chart, ChartError> {
        read::read(files)
    }

    /// Reads a chart from a file, or from the files of a folder.
    pub fn load(path: &Path) -> Result<Chart, FileError> {
        Chart::load_all(&[path.into()])
    }

    /// Reads one chart from several files or folders.
    pub fn load_all(paths: &[PathBuf]) -> Result<Chart, FileError> {
        let (mut files, mut room) = (Vec::new(), MAX_CHART_BYTES);
        for path in paths {
            for path in Chart::files_at(path)?.iter().take(MAX_CHART_FILES + 1) {
                let bytes = file::read(path, room)?;
                room = room.saturating_sub(bytes.len());
                files.push((
                    path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
                    bytes,
                ));
            }
        }
        let files = Vec::from_iter(files.iter().map(|(name, bytes)| (&**name, &**bytes)));
        Chart::from_files(&files).map_err(|cause| match paths {
            [path] => FileError::Chart { path: path.clone(), cause },
            _ => FileError::Charts(cause),
        })
    }

    /// Whether a path is a folder, or has the ending of a chart's file.
    pub fn is_at(path: &Path) -> bool {
        let ending = path.extension().unwrap_or_default();
        path.is_dir() || ENDINGS.iter().any(|chart| ending.eq_ignore_ascii_case(chart))
    }

    /// A folder's charts, without hidden files and a spreadsheet's locks.
    fn files_at(path: &Path) -> Result<Vec<PathBuf>, FileError> {
        if !path.is_dir() {
            return Ok(vec![path.into()]);
        }
        let unreadable = |cause| FileError::Unreadable { path: path.into(), cause };
        let mut files = Vec::new();
        for entry in path.read_dir().map_err(unreadable)? {
            let entry = entry.map_err(unreadable)?;
            let is_hidden = entry.file_name().to_string_lossy().starts_with(['.', '~']);
            files.extend(
                Some(entry.path()).filter(|it| it.is_file() && !is_hidden && Chart::is_at(it)),
            );
        }
        files.sort();
        Ok(files)
    }

    /// The cell for a row and an upcard (1 to 10). A total of 21 or more stands.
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
    pub fn decide(&self, situation: Situation, rules: &Rules) -> Move {
        let cell = self.cell(situation.row(), situation.upcard);
        situation.or_stand(cell.choose(situation.can_double, situation.can_surrender, rules.das))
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
