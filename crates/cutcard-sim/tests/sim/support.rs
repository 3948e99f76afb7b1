//! Rules, players and runs in a line each.

use std::path::{Path, PathBuf};

use cutcard_core::{Action, Money, Question, Rules, Seat, Table, Wager};
use cutcard_sim::{Circumstances, Monitor, PlayerReport, Run, RunOptions, Setup};
use cutcard_strategy::{Chart, Player, PlayerFile, Strategy};
use serde_json::Value;

/// Hi-Lo with the published indices and a spread of 1 to 12.
pub(crate) const COUNTER: &str = "count = 'hi-lo'
    deviations = ['illustrious-18', 'fab-4']
    bets = { 0 = 1, 1 = 2, 2 = 4, 3 = 8, 4 = 12 }\n";

pub(crate) fn reference(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/data").join(name)
}

pub(crate) fn rules(keys: Value) -> Rules {
    serde_json::from_value(keys).unwrap()
}

pub(crate) fn chart(name: &str) -> Chart {
    Chart::load(&reference(&format!("charts/{name}.csv"))).unwrap()
}

/// A player file's player, with the published chart for six decks.
pub(crate) fn player(file: &str) -> Player {
    PlayerFile::from_toml(file).unwrap().into_player(chart("shoe-s17")).unwrap()
}

pub(crate) fn setup(keys: Value, files: &[&str]) -> Setup {
    Setup::new(rules(keys), files.iter().map(|file| player(file))).unwrap()
}

pub(crate) fn run(setup: &Setup, rounds: u64) -> Run {
    setup.run(&RunOptions::new(rounds, 1), &Monitor::default()).unwrap()
}

pub(crate) fn players(run: &Run) -> Vec<PlayerReport> {
    run.report(&Circumstances::default()).unwrap().players
}

pub(crate) fn last_player(run: &Run) -> PlayerReport {
    players(run).pop().unwrap()
}

#[track_caller]
pub(crate) fn assert_near(value: f64, expected: f64, tolerance: f64) {
    assert!((value - expected).abs() <= tolerance, "{value} is not {expected} ± {tolerance}");
}

/// Bets less than the table takes.
pub(crate) struct Stingy;

impl Strategy for Stingy {
    fn bet(&mut self, _: &Table, _: Seat) -> Option<Wager> {
        Some(Wager::ante(Money::units(1)))
    }

    fn act(&mut self, _: &Table, _: Seat, question: Question) -> Action {
        question.default_action()
    }
}
