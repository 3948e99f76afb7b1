//! The table and the player that a simulation is about.

use std::iter::repeat_n;

use axum::http::StatusCode;
use cutcard_core::{Rules, in_plain_words};
use cutcard_sim::{Monitor, Setup, basic_strategy, fit};
use cutcard_strategy::{Chart, Player, PlayerError, PlayerFile, PlayerText};
use cutcard_table::RulesRequest;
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
    /// The player's own file, if there is one.
    file: Option<PlayerText>,
}

/// What goes with every answer about a player.
#[derive(Clone, Serialize, ToSchema)]
pub(super) struct PlayerNotes {
    /// The player as a player file, with any ramp or indices that were found.
    player_file: String,
    /// What the player is unlikely to have meant.
    warnings: Vec<String>,
    /// The tags as they were read, for a count without a name.
    tags: Option<String>,
}

impl Seating {
    /// Takes as long as basic strategy and any indices do to work out.
    pub(super) fn seat(self) -> Result<Seated, Problem> {
        self.seat_as(Player::clone)
    }

    /// Seats what `seated` makes of the player.
    pub(super) fn seat_as(self, seated: impl FnOnce(&Player) -> Player) -> Result<Seated, Problem> {
        let rules = rules_of(self.rules.as_ref())?;
        let text =
            self.player.as_ref().and_then(Value::as_str).map(PlayerText::parse).transpose()?;
        let file = self.player.map_or(Ok(PlayerFile::default()), read)?;
        let chart = self.chart.map(|text| Chart::from_bytes(text.as_bytes())).transpose()?;
        if file.chart().is_some() && chart.is_none() {
            return Err(refused(
                "the lab opens no files, so give it the chart that the player names",
            ));
        }
        let (basic, has_chart) = (basic_strategy(&rules)?, chart.is_some());
        let player = file.into_player(chart.unwrap_or_else(|| basic.clone()))?;
        let player = fit(player, &rules, &Monitor::with_threads(1))?;
        let others = repeat_n(Player::flat(basic.clone()), self.others.into());
        let mut file = text;
        file.iter_mut().filter(|_| has_chart).for_each(|text| text.set_chart(&player.chart));
        Ok(Seated {
            setup: Setup::new(rules, others.chain([seated(&player)]))?,
            player,
            basic,
            file,
        })
    }
}

impl Seated {
    pub(super) fn rules(&self) -> &Rules {
        self.setup.rules()
    }

    /// The notes, once `change` has brought the player's own file up to date.
    pub(super) fn notes_after(&self, change: fn(&mut PlayerText, &Player)) -> PlayerNotes {
        let mut file = self.file.clone();
        file.iter_mut().for_each(|text| change(text, &self.player));
        let count = self.player.counting.as_ref().map(|counting| &counting.count);
        PlayerNotes {
            player_file: file.map_or_else(|| self.player.to_toml(&self.basic), |it| it.to_string()),
            warnings: self.player.warnings(self.rules()),
            tags: count.filter(|count| count.is_custom()).map(ToString::to_string),
        }
    }

    pub(super) fn notes(&self) -> PlayerNotes {
        self.notes_after(|_, _| {})
    }
}

fn read(player: Value) -> Result<PlayerFile, Problem> {
    match player {
        Value::String(text) => Ok(PlayerFile::from_toml(&text)?),
        keys @ Value::Object(_) => {
            serde_json::from_value(keys).map_err(|it| refused(in_plain_words(it)))
        }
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
