//! An environment as text.

use cutcard_core::Game;
use serde_json::json;

use super::{Env, Progress};
use crate::EnvError;

impl Env {
    /// The whole environment, in mid-round too. It tells every card to come.
    pub fn save(&self) -> String {
        json!((Game::from((self.table.clone(), self.dealer.clone())).save(), self.progress))
            .to_string()
    }

    /// A [saved](Env::save) environment, which goes on just as the original would have.
    pub fn restore(text: &str) -> Result<Env, EnvError> {
        let (game, progress): (String, Progress) = serde_json::from_str(text)?;
        let (table, dealer) = Game::restore(&game)?.into();
        Ok(Env { table, dealer, progress })
    }
}
