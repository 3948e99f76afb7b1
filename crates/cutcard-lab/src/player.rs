//! A player as a question describes one.

use std::fmt::Debug;
use std::sync::Arc;

use cutcard_core::{Money, Rules, in_plain_words};
use cutcard_sim::{Entrant, Monitor, basic_strategy, fit};
use cutcard_strategy::{Chart, Player, PlayerFile, PlayerText};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::ask::LabError;

/// A player, by the contents of their files. By default they bet flat and play basic strategy.
#[derive(Debug, Clone, Default, Serialize, Deserialize, utoipa::ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct PlayerSpec {
    /// A player file's text, or its keys as an object.
    pub file: Option<Value>,
    /// A chart's text, to follow in place of basic strategy or of a file that the player names.
    pub chart: Option<String>,
    /// The player's name, where the file gives none.
    pub name: Option<String>,
    /// What one unit is, where the file does not say.
    pub unit: Option<Money>,
    /// Whether the player file in an answer still names its chart, instead of holding `chart`.
    pub keep_chart_name: bool,
    /// What a program adds to the player of those files.
    #[serde(skip)]
    pub own_play: Option<Arc<dyn OwnPlay>>,
}

/// Moves or bets that no file describes.
pub trait OwnPlay: Debug + Send + Sync {
    /// Whom to seat in place of the player of the files, whose indices have been worked out.
    fn entrant(&self, player: Player) -> Entrant;
}

/// What goes with every answer about a player.
#[derive(Debug, Clone, Serialize, utoipa::ToSchema)]
pub struct PlayerNotes {
    /// The player as a player file, with any ramp or indices that were found.
    pub player_file: String,
    /// What the player is unlikely to have meant.
    pub warnings: Vec<String>,
    /// The tags as they were read, for a count without a name.
    pub tags: Option<String>,
}

impl PlayerSpec {
    /// The player of a player file's text and a chart's, where there are any.
    pub fn written(file: Option<String>, chart: Option<String>) -> PlayerSpec {
        PlayerSpec { file: file.map(Value::from), chart, ..PlayerSpec::default() }
    }

    /// [`Player::hi_lo`], with basic strategy.
    pub fn hi_lo() -> PlayerSpec {
        let keys = json!({"name": "hi-lo", "count": "hi-lo", "deviations": ["generated"], "bets": "hi-lo"});
        PlayerSpec { file: Some(keys), ..PlayerSpec::default() }
    }

    /// Reads the player file, and refuses one that names a chart which is not given.
    pub fn read_file(&self) -> Result<PlayerFile, LabError> {
        let file: PlayerFile = match &self.file {
            None => Ok(PlayerFile::default()),
            Some(Value::String(text)) => Ok(PlayerFile::from_toml(text)?),
            Some(Value::Object(keys)) => {
                PlayerFile::from_json(keys.clone()).map_err(in_plain_words)
            }
            Some(_) => Err("a player is a player file's text, or an object of its keys".into()),
        }
        .map_err(LabError::PlayerKeys)?;
        match (file.chart(), &self.chart) {
            (Some(_), None) => Err(LabError::ChartNotGiven),
            _ => Ok(file.or_named(self.name.clone())),
        }
    }

    /// The player under some rules, whose indices may have yet to be worked out.
    pub fn read(&self, rules: &Rules) -> Result<Player, LabError> {
        let file = self.read_file()?.at(rules);
        let mut player = file.into_player(match &self.chart {
            Some(text) => Chart::from_text(text)?,
            None => basic_strategy(rules)?,
        })?;
        player.unit = player.unit.or(self.unit);
        Ok(player)
    }

    /// The player with the indices for some rules, which take about half a second of one core.
    pub fn fit(&self, rules: &Rules, monitor: &Monitor) -> Result<Player, LabError> {
        Ok(fit(self.read(rules)?, rules, monitor)?)
    }

    /// Whom to seat for what has become of this player.
    pub(crate) fn entrant(&self, player: Player) -> Entrant {
        match &self.own_play {
            Some(own) => own.entrant(player),
            None => player.into(),
        }
    }

    /// The notes on what has become of this player. Their own file gets `change`, and no other.
    pub(crate) fn notes(
        &self,
        player: &Player,
        rules: &Rules,
        change: impl FnOnce(&mut PlayerText),
    ) -> Result<PlayerNotes, LabError> {
        let player_file = match self.file.as_ref().and_then(Value::as_str) {
            Some(text) => {
                let mut text = PlayerText::parse(text)?;
                if self.chart.is_some() && !self.keep_chart_name {
                    text.set_chart(&player.chart);
                }
                change(&mut text);
                text.to_string()
            }
            None => player.to_toml(&basic_strategy(rules)?),
        };
        let count = player.counting.as_ref().map(|counting| &counting.count);
        let tags = count.filter(|count| count.is_custom()).map(ToString::to_string);
        Ok(PlayerNotes { player_file, warnings: player.warnings(rules), tags })
    }
}
