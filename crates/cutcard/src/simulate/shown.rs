//! An answer's summary and plot, for a front end that lays them out itself.

use cutcard_sim::{BestRamp, Difference, PlayerReport, SessionReport, SimulationReport};
use serde::Serialize;

use super::figures::Line;
use super::plot::{self, Panel};
use super::{compare, ramp, report, sessions};
use crate::failure::Failure;

/// An answer as the command words it and draws it.
#[derive(Debug, Default, Serialize)]
pub struct Shown {
    /// The game, and how much of it was played.
    pub heading: String,
    /// Each column's heading, and its labels and figures. An empty figure says nothing.
    pub columns: Vec<(String, Vec<Line>)>,
    /// The plot as SVG, if there is one.
    pub svg: Option<String>,
}

impl Shown {
    /// As `cutcard sim` has it.
    pub fn simulation(played: &SimulationReport) -> Result<Shown, Failure> {
        let panels = played.players.iter().flat_map(report::panels);
        Shown::new(report::heading(played), report::columns(played), &Vec::from_iter(panels))
    }

    /// As `cutcard ramp` has it.
    pub fn ramp(best: &BestRamp, played: &SimulationReport) -> Result<Shown, Failure> {
        let columns = vec![ramp::column(best, &played.circumstances)];
        Shown::new(report::heading(played), columns, &[ramp::panel(best)])
    }

    /// As `cutcard sessions` has it.
    pub fn sessions(played: &SessionReport) -> Result<Shown, Failure> {
        Shown::new(
            sessions::heading(played),
            vec![sessions::column(played)],
            &[sessions::panel(played)],
        )
    }

    /// As `cutcard compare` has it, with each column headed by its player's name.
    pub fn comparison(reports: &[SimulationReport], differences: &[Difference]) -> Shown {
        let differences = [None].into_iter().chain(differences.iter().copied().map(Some));
        let column = |(played, difference): (&SimulationReport, _)| {
            let name = |player: &PlayerReport| player.name.clone();
            Some((played.players.last().map(name)?, compare::lines(played, difference)?))
        };
        let columns = reports.iter().zip(differences).filter_map(column).collect();
        Shown {
            heading: reports.first().map(report::heading).unwrap_or_default(),
            columns,
            svg: None,
        }
    }

    fn new(
        heading: String,
        columns: Vec<(String, Vec<Line>)>,
        panels: &[Panel],
    ) -> Result<Shown, Failure> {
        Ok(Shown { heading, columns, svg: Some(plot::svg(panels)?) })
    }
}
