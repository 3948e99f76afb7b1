//! Lines of commands and settings at a real table: none stops it, and a refusal changes nothing.

#![no_main]

use std::sync::LazyLock;

use cutcard_house::{AuthenticatedPlayer, Database, House, HouseConfig, Opener};
use cutcard_table::{ErrorKind, PitOrder, Settings};
use tempfile::TempDir;
use tokio::runtime::{Builder, Runtime};

struct Room {
    runtime: Runtime,
    house: House,
    player: AuthenticatedPlayer,
    _folder: TempDir,
}

static ROOM: LazyLock<Room> = LazyLock::new(|| {
    let runtime = Builder::new_current_thread().enable_all().build().expect("a runtime");
    let folder = tempfile::tempdir().expect("a folder");
    let config = HouseConfig::new(Database::Sqlite(folder.path().join("house.db")));
    let house = runtime.block_on(House::open(config)).expect("a house");
    let player = runtime.block_on(house.join("Guest")).expect("a guest").into();
    Room { runtime, house, player, _folder: folder }
});

async fn play(text: &str) {
    let Room { house, player, .. } = &*ROOM;
    let settings: Settings = serde_json::from_str(r#"{"pace":"instant"}"#).expect("settings");
    let opener = Opener { player: player.id, address: None };
    let table = house.open_practice(opener, &settings).await.expect("a practice table");
    for line in text.lines() {
        let before = table.view();
        // No fuzzer would guess the number of the open prompt.
        let turn = before.prompts.first().map_or(0, |prompt| prompt.turn);
        let line = line.replace("TURN", &turn.to_string());
        let outcome = match (serde_json::from_str(&line), serde_json::from_str(&line)) {
            (Ok(command), _) => table.command(player, command).await,
            (_, Ok(settings)) => table.order(PitOrder::Change(settings)).await,
            _ => continue,
        };
        if let Err(refusal) = outcome {
            assert_ne!(refusal.kind(), ErrorKind::Unavailable, "{refusal}");
            assert_eq!(table.view(), before);
        }
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| ROOM.runtime.block_on(play(text)));
