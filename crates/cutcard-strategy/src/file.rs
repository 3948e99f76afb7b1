//! Reading from files and folders.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::{Chart, ChartError, MAX_CHART_BYTES, MAX_CHART_FILES, PlayerError};

/// How the names of charts' files end.
const ENDINGS: [&str; 6] = ["csv", "tsv", "md", "txt", "json", "xlsx"];

/// Why a chart or a player could not be loaded from a file.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each is a path or a cause")]
pub enum FileError {
    /// The file could not be opened or read.
    #[error("cannot read {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
    /// The file is no chart.
    #[error("{}: {cause}", path.display())]
    Chart { path: PathBuf, cause: ChartError },
    /// Several files make no chart.
    #[error(transparent)]
    Charts(ChartError),
    /// The file is no player.
    #[error("{}: {cause}", path.display())]
    Player { path: PathBuf, cause: PlayerError },
}

/// Reads at most one byte past `limit`, which is enough to refuse a file that is too long.
pub(crate) fn read(path: &Path, limit: usize) -> Result<Vec<u8>, FileError> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes))
        .map_err(|cause| FileError::Unreadable { path: path.into(), cause })?;
    Ok(bytes)
}

impl Chart {
    /// Reads a chart from a file, or from the files of a folder.
    pub fn load(path: &Path) -> Result<Chart, FileError> {
        Chart::load_all(&[path.into()])
    }

    /// Reads one chart from several files or folders.
    pub fn load_all(paths: &[PathBuf]) -> Result<Chart, FileError> {
        let (mut files, mut room) = (Vec::new(), MAX_CHART_BYTES);
        for path in paths {
            for path in Chart::files_at(path)?.iter().take(MAX_CHART_FILES + 1) {
                let bytes = read(path, room)?;
                room = room.saturating_sub(bytes.len());
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                files.push((name.into_owned(), bytes));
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
}
