//! `--save`: a player file with new indices or a new ramp, and all else as it was.

use std::path::{Path, PathBuf};

use cutcard_lab::PlayerSpec;
use cutcard_strategy::Chart;

use crate::failure::Failure;
use crate::{input, output};

/// The player whom a command is about where none is named: the one that it is to be saved over.
pub(super) fn saved_player(destination: Option<&Path>) -> Option<String> {
    let has_content = |path: &&Path| path.metadata().is_ok_and(|it| it.is_file() && it.len() > 0);
    destination.filter(has_content).map(|path| path.to_string_lossy().into())
}

/// Whether a player who was found by `name` can be saved with their chart as it is written.
pub(super) fn keeps_chart(player: &PlayerSpec, name: &str, destination: Option<&Path>) -> bool {
    player.read_file().is_ok_and(|file| file.chart().is_none())
        || folder_of(Path::new(name)) == destination.and_then(folder_of)
}

/// Writes a player who was found by `name`. If that is a player file, its line ends are kept.
pub(super) fn save(destination: &Path, name: &str, text: &str) -> Result<(), Failure> {
    let source = Some(Path::new(name)).filter(|path| path.is_file() && !Chart::is_at(path));
    let has_returns = source.map(input::bytes).transpose()?.is_some_and(|it| it.contains(&b'\r'));
    output::save(destination, text.replace('\n', if has_returns { "\r\n" } else { "\n" }))
}

fn folder_of(path: &Path) -> Option<PathBuf> {
    std::path::absolute(path).ok()?.parent()?.canonicalize().ok()
}
