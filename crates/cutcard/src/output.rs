//! Printing. Answers go to stdout, and everything else to stderr.

use std::fmt::Display;
use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::path::Path;

use comfy_table::{CellAlignment, Table, presets};
use serde::Serialize;

use crate::failure::Failure;

/// Prints a line of the answer.
pub(crate) fn line(text: impl Display) -> Result<(), Failure> {
    Ok(writeln!(io::stdout().lock(), "{text}")?)
}

/// Prints the answer as one line of JSON.
pub(crate) fn json(answer: &impl Serialize) -> Result<(), Failure> {
    line(serde_json::to_string(answer).map_err(Failure::fault)?)
}

/// Tells the user something that is not the answer. It may quote their input.
pub(crate) fn note(text: impl Display) {
    // With stderr closed there is nobody left to tell.
    let _ = writeln!(io::stderr().lock(), "{}", printable(&text.to_string()));
}

/// Writes a file that the user asked for. If that fails, what the file held is still there.
pub fn save(path: &Path, content: impl AsRef<[u8]>) -> Result<(), Failure> {
    let saved = match fs::metadata(path) {
        #[cfg(unix)]
        Ok(found) if is_stdout(&found) => io::stdout().lock().write_all(content.as_ref()),
        // A device or a pipe is not to be replaced.
        Ok(found) if !found.is_file() => fs::write(path, content),
        _ => replace(&path.canonicalize().unwrap_or_else(|_| path.into()), content.as_ref()),
    };
    saved.map_err(|error| Failure::Fault(format!("cannot write {}: {error}", path.display())))
}

/// Whether the answer goes to this very file, as it does to `/dev/stdout`.
#[cfg(unix)]
fn is_stdout(file: &fs::Metadata) -> bool {
    use std::os::fd::AsFd;
    use std::os::unix::fs::MetadataExt;
    let stdout = io::stdout().as_fd().try_clone_to_owned().and_then(|it| File::from(it).metadata());
    stdout.is_ok_and(|stdout| (stdout.dev(), stdout.ino()) == (file.dev(), file.ino()))
}

/// The new file is whole and on disk before it takes the old one's name.
fn replace(path: &Path, content: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok().map(|old| old.permissions());
    if old.as_ref().is_some_and(Permissions::readonly) {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    let path = std::path::absolute(path)?;
    let folder = path.parent().unwrap_or(&path);
    // An ordinary temporary file would be private to its owner.
    let draft = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    old.map_or(Ok(()), |permissions| draft.as_file().set_permissions(permissions))?;
    draft.as_file().write_all(content)?;
    draft.as_file().sync_all()?;
    draft.persist(&path)?;
    if cfg!(unix) { File::open(folder)?.sync_all() } else { Ok(()) }
}

/// Someone's text without the control characters that a terminal would obey.
pub(crate) fn printable(text: &str) -> String {
    text.replace(|mark: char| mark.is_control() && mark != '\n', "\u{fffd}")
}

/// An empty table in the house style: words in the first column, figures in the rest.
pub(crate) fn table(headings: impl Into<comfy_table::Row>) -> Table {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_header(headings);
    table
        .column_iter_mut()
        .skip(1)
        .for_each(|column| column.set_cell_alignment(CellAlignment::Right));
    table
}
