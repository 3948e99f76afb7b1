//! Making and grading strategy charts.

use cutcard_exact::{Exception, Grade};
use cutcard_sim::Monitor;
use cutcard_strategy::Chart;
use serde::{Deserialize, Serialize};

use super::conditions::Conditions;
use crate::ask::{Ask, LabError};

/// Asks for a chart, and perhaps for the hands that should leave it.
#[derive(Debug, Clone, Default, Serialize, Deserialize, utoipa::ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ChartQuestion {
    /// The game.
    pub game: Conditions,
    /// A chart's text, in place of the game's basic strategy.
    pub chart: Option<String>,
    /// Whether the exceptions are wanted.
    pub exceptions: bool,
}

/// A chart, and its exceptions.
#[derive(Debug, Clone, Serialize, utoipa::ToSchema)]
pub struct ChartAnswer {
    /// Ten cells for each row, against 2 to ace.
    #[schema(value_type = HashMap<String, Vec<String>>)]
    pub chart: Chart,
    /// If asked for, the hands whose exact cards call for another move, the most valuable first.
    pub exceptions: Option<Vec<Exception>>,
}

impl Ask for ChartQuestion {
    type Answer = ChartAnswer;

    fn ask(self, monitor: &Monitor) -> Result<ChartAnswer, LabError> {
        let analyser = self.game.analyser(monitor)?;
        let chart = match self.chart {
            Some(text) => Chart::from_text(&text)?,
            None => analyser.basic_strategy()?,
        };
        let exceptions = self.exceptions.then(|| analyser.exceptions(&chart)).transpose()?;
        Ok(ChartAnswer { chart, exceptions })
    }
}

/// Asks for a chart's wrong cells, and what each costs.
#[derive(Debug, Clone, Serialize, Deserialize, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct GradeQuestion {
    /// The game.
    pub game: Conditions,
    /// The chart's text.
    pub chart: String,
}

/// A chart beside basic strategy.
#[derive(Debug, Clone, Serialize, utoipa::ToSchema)]
pub struct GradedChart {
    /// The chart as it was read: ten cells for each row, against 2 to ace.
    #[schema(value_type = HashMap<String, Vec<String>>)]
    pub chart: Chart,
    /// How it does.
    #[serde(flatten)]
    pub grade: Grade,
}

impl Ask for GradeQuestion {
    type Answer = GradedChart;

    fn ask(self, monitor: &Monitor) -> Result<GradedChart, LabError> {
        let analyser = self.game.analyser(monitor)?;
        let chart = Chart::from_text(&self.chart)?;
        Ok(GradedChart { grade: analyser.grade(&chart)?, chart })
    }
}
