//! An environment as text.

use serde::de::IgnoredAny;

use crate::{Env, EnvError};

/// The version of the saved form.
const VERSION: u32 = 1;

impl Env {
    /// The whole environment, in mid-round too. It tells every card to come.
    pub fn save(&self) -> String {
        serde_json::to_string(&(VERSION, self)).unwrap_or_default()
    }

    /// A [saved](Env::save) environment, which any croupier of its task plays on as the first would.
    pub fn restore(text: &str) -> Result<Env, EnvError> {
        match serde_json::from_str(text)? {
            (VERSION, IgnoredAny) => Ok(serde_json::from_str::<(u32, Env)>(text)?.1),
            (version, _) => Err(EnvError::Version { version, known: VERSION }),
        }
    }
}
