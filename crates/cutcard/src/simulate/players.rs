//! Who sits at the table.

use std::path::Path;

use clap::Args;
use cutcard_core::{Money, Rules};
use cutcard_sim::{Monitor, Setup, basic_strategy, fit};
use cutcard_strategy::{Cell, Chart, Player};

use crate::failure::Failure;
use crate::output;

#[derive(Args)]
#[command(next_help_heading = "Players", about = None, long_about = None)]
pub(super) struct PlayerFlags {
    /// A player file, a chart, `basic` or `hi-lo`; each takes the next seat
    #[arg(long = "player", value_name = "FILE|NAME")]
    pub(super) players: Vec<String>,
    /// What one unit is, for players whose files do not say [default: min_bet]
    #[arg(long, value_name = "MONEY")]
    pub(super) unit: Option<Money>,
}

impl PlayerFlags {
    /// The players that were named, or else the one called `usual`.
    pub(super) fn load(&self, lobby: &Lobby, usual: &str) -> Result<Vec<Player>, Failure> {
        if self.players.is_empty() {
            return Ok(vec![self.find(lobby, usual)?]);
        }
        self.players.iter().map(|name| self.find(lobby, name)).collect()
    }

    pub(super) fn find(&self, lobby: &Lobby, name: &str) -> Result<Player, Failure> {
        let mut player = lobby.find(name)?;
        player.unit = player.unit.or(self.unit);
        Ok(player)
    }
}

/// Finds players for one set of rules, working out basic strategy only if somebody needs it.
pub(super) struct Lobby {
    pub(super) rules: Rules,
}

impl Lobby {
    pub(super) fn new(rules: Rules) -> Lobby {
        Lobby { rules }
    }

    pub(super) fn basic(&self) -> Result<Chart, Failure> {
        basic_strategy(&self.rules).map_err(Failure::input)
    }

    /// Seats the players, and passes on what each is unlikely to have meant.
    pub(super) fn seat(&self, players: Vec<Player>) -> Result<Setup, Failure> {
        let setup = Setup::new(self.rules.clone(), players)?;
        for player in setup.entrants().iter().filter_map(|entrant| entrant.player()) {
            for warning in player.warnings(&self.rules) {
                output::note(format_args!("warning: {}: {warning}", player.name));
            }
        }
        Ok(setup)
    }

    /// The player of a name, with the indices for these rules.
    pub(super) fn find(&self, name: &str) -> Result<Player, Failure> {
        Ok(fit(self.read(name)?, &self.rules, &Monitor::default())?)
    }

    /// The player file that a name stands for, if it stands for one.
    pub(super) fn player_file(name: &str) -> Option<&Path> {
        Some(Path::new(name)).filter(|path| path.is_file() && !Chart::is_at(path))
    }

    /// The player of a name, whose indices may have yet to be worked out.
    pub(super) fn read(&self, name: &str) -> Result<Player, Failure> {
        let path = Path::new(name);
        match name.to_lowercase().as_str() {
            "basic" if !path.is_file() => Ok(Player::flat(self.basic()?)),
            "hi-lo" | "hilo" if !path.is_file() => Ok(Player::hi_lo(self.basic()?)),
            _ if Chart::is_at(path) => {
                let mut player = Player::flat(Chart::load(path).map_err(Failure::input)?);
                player.name = path.file_stem().unwrap_or_default().to_string_lossy().into();
                Ok(player)
            }
            _ => self.load(path),
        }
    }

    fn load(&self, path: &Path) -> Result<Player, Failure> {
        let mut failure = None;
        let basic = || {
            let chart = self.basic().map_err(|cause| failure = Some(cause));
            chart.unwrap_or_else(|()| Chart::from_fn(|_, _| Cell::Stand))
        };
        let player = Player::load(path, basic).map_err(Failure::input)?;
        failure.map_or(Ok(player), Err)
    }
}
