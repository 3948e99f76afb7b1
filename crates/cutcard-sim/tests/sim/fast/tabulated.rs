//! Moves of any kind, once they are tabulated.

use std::convert::Infallible;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use cutcard_exact::MOVES;
use cutcard_sim::{Engine, Monitor, RunOptions, Setup, situations};
use cutcard_strategy::Tabulated;

use super::random::Dice;
use crate::support::players;

#[test]
fn both_engines_play_senseless_tabulated_moves_alike() {
    let hasher = BuildHasherDefault::<DefaultHasher>::default();
    let mut compared = 0;
    for seed in 0..24 {
        let mut dice = Dice::new(seed);
        let rules = dice.rules(seed % 2 == 0);
        let (mut seated, situations) = (dice.players(&rules), situations(&rules).unwrap());
        for (place, player) in seated.iter_mut().enumerate().step_by(2) {
            let moves = Tabulated::new(situations.clone(), -6..=6, |situation, count| {
                let pick = hasher.hash_one((place, situation, count / 2)) as usize % 6;
                Ok::<_, Infallible>(MOVES.get(pick).copied().filter(|&it| situation.allows(it)))
            });
            player.tabulated = Some(moves.unwrap().into());
        }
        let setup = Setup::new(rules, seated).unwrap();
        if setup.why_not_fast().is_none() {
            let [fast, table] = [Engine::Fast, Engine::Table].map(|engine| {
                let options = RunOptions { engine: Some(engine), ..RunOptions::new(20_000, seed) };
                players(&setup.run(&options, &Monitor::on_this_thread()).unwrap())
            });
            assert_eq!(fast, table, "seed {seed}");
            compared += 1;
        }
    }
    assert!(compared > 18);
}
