//! A table's rules, and who sits at it.

use std::path::Path;

use clap::Args;
use cutcard_core::Money;
use cutcard_lab::{PlayerSpec, Seating};
use cutcard_strategy::{Chart, PlayerFile};

use crate::failure::Failure;
use crate::rules::RulesFlags;

#[derive(Args)]
#[command(next_help_heading = "Players", about = None, long_about = None)]
pub(super) struct TableFlags {
    /// A player file, a chart, `basic` or `hi-lo`; each takes the next seat
    #[arg(long = "player", value_name = "FILE|NAME")]
    pub(super) players: Vec<String>,
    /// What one unit is, for players whose files do not say [default: min_bet]
    #[arg(long, value_name = "MONEY")]
    pub(super) unit: Option<Money>,
    #[command(flatten)]
    pub(super) rules: RulesFlags,
}

impl TableFlags {
    /// Seats the players that were named, or else the one called `usual`.
    pub(super) fn seat(&self, usual: &str) -> Result<Seating, Failure> {
        let rules = Some((&self.rules.load()?).into());
        let (last, others) = self.players.split_last().unzip();
        let others = others.into_iter().flatten().map(|name| self.find(name));
        let others = others.collect::<Result<_, _>>()?;
        let player = self.find(last.map_or(usual, String::as_str))?;
        Ok(Seating { rules, others, player })
    }

    pub(super) fn find(&self, name: &str) -> Result<PlayerSpec, Failure> {
        Ok(PlayerSpec { unit: self.unit, ..read(name)? })
    }
}

/// The player of a name: a built-in one, or that of a chart or a player file.
pub fn read(name: &str) -> Result<PlayerSpec, Failure> {
    let path = Path::new(name);
    let (file, chart) = match name.to_lowercase().as_str() {
        "basic" if !path.is_file() => return Ok(PlayerSpec::default()),
        "hi-lo" | "hilo" if !path.is_file() => return Ok(PlayerSpec::hi_lo()),
        _ if Chart::is_at(path) => Chart::load(path).map(|chart| (None, Some(chart))),
        _ => PlayerFile::read(path).map(|(text, chart)| (Some(text), chart)),
    }
    .map_err(Failure::input)?;
    let name = path.file_stem().map(|stem| stem.to_string_lossy().into());
    Ok(PlayerSpec { name, ..PlayerSpec::written(file, chart.map(|chart| chart.to_csv())) })
}
