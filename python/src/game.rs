//! The engine, for `_game.py`.

use cutcard_api::game::{GameOptions, GameView, Order};
use cutcard_core::{Event, Game};
use pyo3::prelude::*;
use serde::Serialize;

use crate::error::{failed, parse, refused, written};

/// A table and its shoe.
#[pyclass(module = "_cutcard.native")]
pub(crate) struct Engine(Game);

#[derive(Serialize)]
struct Told<'a> {
    #[serde(flatten)]
    event: &'a Event,
    text: String,
}

#[pymethods]
impl Engine {
    /// An empty table. Where the options have no seed, 32 `random` bytes decide the shuffles.
    #[new]
    fn new(options: &str, random: [u8; 32]) -> PyResult<Engine> {
        Ok(Engine(parse::<GameOptions>(options)?.open(random).map_err(failed)?))
    }

    /// The game that `save` wrote.
    #[staticmethod]
    fn restore(saved: &str) -> PyResult<Engine> {
        Ok(Engine(Game::restore(saved).map_err(refused)?))
    }

    /// The whole game, every card to come included.
    fn save(&self) -> String {
        self.0.save()
    }

    /// A game that goes on just as this one would.
    fn copy(&self) -> Engine {
        Engine(self.0.clone())
    }

    /// Carries out an order, and gives its events.
    fn execute(&mut self, order: &str) -> PyResult<String> {
        let rules = self.0.table().rules().clone();
        let events = self.0.execute(parse::<Order>(order)?.into()).map_err(refused)?;
        let told = events.iter().map(|event| Told { event, text: event.told(&rules).to_string() });
        Ok(written(&Vec::from_iter(told)))
    }

    /// The moves that a seat may make now.
    fn legal(&self, seat: &str) -> PyResult<String> {
        Ok(written(&Vec::from_iter(self.0.table().legal(parse(seat)?))))
    }

    /// All that the players can see.
    fn view(&self) -> String {
        written(&GameView::from(&self.0))
    }
}
