//! Files as people save them.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::{ChartError, PlayerError};

/// Why a chart or a player could not be loaded from a file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "every variant has the same two fields")]
pub enum FileError {
    /// The file could not be opened or read.
    #[error("cannot read {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
    /// The file is no chart.
    #[error("{}: {cause}", path.display())]
    Chart { path: PathBuf, cause: ChartError },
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

/// Decodes UTF-8, UTF-16 or Windows-1252, and ends every line with a line feed.
pub(crate) fn decode(bytes: &[u8]) -> String {
    let encoding = match bytes {
        [_, 0, _, 0, ..] => UTF_16LE,
        [0, _, 0, _, ..] => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    };
    // A byte order mark overrides the guess.
    let (text, _, _) = encoding.decode(bytes);
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    text.trim_end_matches(['\u{1a}', '\0']).replace('\u{feff}', "")
}

/// A user's text, made short and harmless enough to quote in a message.
pub(crate) fn quote(text: &str) -> Cow<'_, str> {
    const LONGEST: usize = 60;
    if text.len() <= LONGEST && !text.contains(char::is_control) {
        return text.into();
    }
    let shown = text.chars().take(LONGEST).map(|c| if c.is_control() { '\u{fffd}' } else { c });
    shown.chain(text.chars().nth(LONGEST).map(|_| '…')).collect()
}

/// Folds the ways that people spell one name: `Hi-Lo`, `hi lo` and `HILO`.
pub(crate) fn folded(name: &str) -> String {
    name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}
