//! The engine, for `game.js`.

use cutcard_api::game::{GameOptions, GameView, Order};
use cutcard_api::{Problem, parse, written};
use cutcard_core::Game;
use cutcard_table::Error;
use wasm_bindgen::prelude::*;

use crate::failure::Failure;

/// A table and its shoe.
#[wasm_bindgen]
pub struct Engine(Game);

#[wasm_bindgen]
impl Engine {
    /// An empty table. Where the options have no seed, 32 `random` bytes decide the shuffles.
    #[wasm_bindgen(constructor)]
    pub fn new(options: &str, random: &[u8]) -> Result<Engine, Failure> {
        let random = <[u8; 32]>::try_from(random).map_err(Problem::invalid)?;
        Ok(Engine(parse::<GameOptions>(options.as_bytes())?.open(random)?))
    }

    /// The game that [`save`](Engine::save) wrote.
    pub fn restore(saved: &str) -> Result<Engine, Failure> {
        Ok(Engine(Game::restore(saved).map_err(Problem::invalid)?))
    }

    /// The whole game, every card to come included.
    pub fn save(&self) -> String {
        self.0.save()
    }

    /// Carries out an order, and gives its events.
    pub fn execute(&mut self, order: &str) -> Result<String, Failure> {
        let events = self.0.execute(parse::<Order>(order.as_bytes())?.into());
        Ok(written(&events.map_err(Error::from)?).get().into())
    }

    /// The moves that a seat may make now.
    pub fn legal(&self, seat: &str) -> Result<String, Failure> {
        let legal = Vec::from_iter(self.0.table().legal(parse(seat.as_bytes())?));
        Ok(written(&legal).get().into())
    }

    /// All that the players can see.
    pub fn view(&self) -> String {
        written(&GameView::from(&self.0)).get().into()
    }
}
