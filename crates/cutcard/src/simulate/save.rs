//! `--save`: a player file with new indices or a new ramp, and all else as it was.

use std::path::{Path, PathBuf};

use cutcard_strategy::{Player, PlayerFile, PlayerText, decode};

use super::players::Lobby;
use crate::failure::Failure;
use crate::{input, output};

/// The player whom a command is about where none is named: the one that it is to be saved over.
pub(super) fn saved_player(destination: Option<&Path>) -> Option<String> {
    let has_content = |path: &&Path| path.metadata().is_ok_and(|it| it.is_file() && it.len() > 0);
    destination.filter(has_content).map(|path| path.to_string_lossy().into())
}

/// Writes a player who was found by `name`. If that is a player file, only `change` is made to it.
pub(super) fn save(
    destination: &Path,
    (lobby, name): (&Lobby, &str),
    player: &Player,
    change: impl FnOnce(&mut PlayerText),
) -> Result<(), Failure> {
    let Some(source) = Lobby::player_file(name) else {
        return output::save(destination, player.to_toml(&lobby.basic()?));
    };
    let (bytes, refused) = (input::bytes(source)?, |cause| Failure::input_at(name, cause));
    let before = decode(&bytes);
    let mut text = PlayerText::parse(&before).map_err(refused)?;
    change(&mut text);
    let names_a_chart = PlayerFile::from_toml(&before).map_err(refused)?.chart().is_some();
    if names_a_chart && folder_of(source) != folder_of(destination) {
        text.set_chart(&player.chart);
    }
    let line_end = if bytes.contains(&b'\r') { "\r\n" } else { "\n" };
    output::save(destination, text.to_string().replace('\n', line_end))
}

fn folder_of(path: &Path) -> Option<PathBuf> {
    std::path::absolute(path).ok()?.parent()?.canonicalize().ok()
}
