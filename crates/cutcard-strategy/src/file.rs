//! Files as people save them.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use crate::{ChartError, PlayerError};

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

/// A file's text, in whatever encoding it was saved, with every line ended by a line feed.
pub fn decode(bytes: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let (text, ..) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    let text = text.replace(['\0', '\u{1a}', '\u{feff}'], "");
    text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")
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
