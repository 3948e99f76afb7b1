//! The engine, for `game.js`.

use cutcard_api::{Problem, parse, written};
use cutcard_core::{Action, Command, Game, Money, Move, Seat, ShuffleKey, Wager};
use cutcard_lab::rules_of;
use cutcard_table::{Error, RulesRequest};
use serde::Deserialize;
use wasm_bindgen::prelude::*;

use crate::failure::Failure;
use crate::view::GameView;

/// A table and its shoe.
#[wasm_bindgen]
pub struct Engine(Game);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Options {
    rules: Option<RulesRequest>,
    seed: Option<u64>,
}

/// A [`Command`] as JSON.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Order {
    Sit { seat: Seat, chips: Money },
    AddChips { seat: Seat, chips: Money },
    Leave { seat: Seat },
    Bet { seat: Seat, wager: Wager },
    ClearBet { seat: Seat },
    Deal,
    Act { seat: Seat, action: Move, amount: Option<Money> },
}

impl From<Order> for Command {
    fn from(order: Order) -> Command {
        match order {
            Order::Sit { seat, chips } => Command::Sit { seat, chips },
            Order::AddChips { seat, chips } => Command::AddChips { seat, chips },
            Order::Leave { seat } => Command::Leave { seat },
            Order::Bet { seat, wager } => Command::Bet { seat, wager },
            Order::ClearBet { seat } => Command::ClearBet { seat },
            Order::Deal => Command::Deal,
            Order::Act { seat, action, amount } => {
                Command::Act { seat, action: Action::new(action, amount) }
            }
        }
    }
}

#[wasm_bindgen]
impl Engine {
    /// An empty table. Where the options have no seed, 32 `random` bytes decide the shuffles.
    #[wasm_bindgen(constructor)]
    pub fn new(options: &str, random: &[u8]) -> Result<Engine, Failure> {
        let Options { rules, seed } = parse(options.as_bytes())?;
        let random = <[u8; 32]>::try_from(random).map_err(Problem::invalid)?;
        let key = seed.map_or(ShuffleKey::from(random), ShuffleKey::from);
        Ok(Engine(Game::new(rules_of(rules.as_ref())?, key)))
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
