//! The table and the player that a simulation is about.

use std::iter::repeat_n;

use axum::http::StatusCode;
use cutcard_core::Rules;
use cutcard_exact::Analyser;
use cutcard_house::table::RulesRequest;
use cutcard_sim::Setup;
use cutcard_strategy::{Chart, Player, PlayerError, PlayerFile};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use crate::api::rules::rules_of;
use crate::problem::Problem;

/// A table's rules, and who sits at it.
#[derive(Default, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Seating {
    rules: Option<RulesRequest>,
    /// A player file's text, or its keys as an object. With none, the player bets flat.
    #[schema(value_type = Value)]
    player: Option<Value>,
    /// A chart's text, to follow in place of basic strategy or of a file that the player names.
    chart: Option<String>,
    /// How many basic players act before this one.
    others: u8,
}

/// A [`Seating`] that is known to be playable.
pub(super) struct Seated {
    pub(super) setup: Setup,
    pub(super) player: Player,
    basic: Chart,
}

/// What goes with every answer about a player.
#[derive(Clone, Serialize, ToSchema)]
pub(super) struct PlayerNotes {
    /// The player as a player file, with any ramp or indices that were found.
    player_file: String,
    /// What the player is unlikely to have meant.
    warnings: Vec<String>,
}

impl Seating {
    /// Takes as long as basic strategy does to work out.
    pub(super) fn seat(self) -> Result<Seated, Problem> {
        let rules = rules_of(self.rules.as_ref())?;
        let file = self.player.map_or(Ok(PlayerFile::default()), read)?;
        let chart = self.chart.map(|text| Chart::from_bytes(text.as_bytes())).transpose()?;
        if file.chart().is_some() && chart.is_none() {
            return Err(refused(
                "the lab opens no files, so give it the chart that the player names",
            ));
        }
        let basic = Analyser::new(&rules).basic_strategy()?;
        let player = file.into_player(chart.unwrap_or_else(|| basic.clone()))?;
        let others = repeat_n(Player::flat(basic.clone()), self.others.into());
        Ok(Seated { setup: Setup::new(rules, others.chain([player.clone()]))?, player, basic })
    }
}

impl Seated {
    pub(super) fn rules(&self) -> &Rules {
        self.setup.rules()
    }

    pub(super) fn notes(&self) -> PlayerNotes {
        PlayerNotes {
            player_file: self.player.to_toml(&self.basic),
            warnings: self.player.warnings(self.rules()),
        }
    }
}

fn read(player: Value) -> Result<PlayerFile, Problem> {
    match player {
        Value::String(text) => Ok(PlayerFile::from_toml(&text)?),
        keys @ Value::Object(_) => serde_json::from_value(keys).map_err(refused),
        _ => Err(refused("a player is a player file's text, or an object of its keys")),
    }
}

fn refused(message: impl std::fmt::Display) -> Problem {
    Problem::new(StatusCode::BAD_REQUEST, "invalid_player", message)
}

impl From<PlayerError> for Problem {
    fn from(error: PlayerError) -> Problem {
        refused(error)
    }
}
