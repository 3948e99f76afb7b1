//! A player who is accepted can be written to a file without loss, and can play.

#![no_main]

use cutcard_core::Rules;
use cutcard_sim::{Engine, Monitor, RunOptions, Setup};
use cutcard_strategy::{Cell, Chart, Player, PlayerError, PlayerFile};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let basic = Chart::from_fn(|_, _| Cell::DoubleElseHit);
    let read = |text: &str| -> Result<Player, PlayerError> {
        PlayerFile::from_toml(text)?.into_player(basic.clone())
    };
    let Ok(player) = read(text) else { return };
    let Ok(setup) = Setup::new(Rules::default(), [player.clone()]) else { return };
    let written = player.to_toml(&basic);
    assert_eq!(read(&written).map(|again| again.to_toml(&basic)), Ok(written));

    let mut one_shoe = RunOptions::new(1, 0);
    one_shoe.engine = Some(Engine::Table);
    setup.run(&one_shoe, &Monitor::default()).expect("the table takes this player's bets");
});
