//! A table's rules and who sits at it.

use std::fmt;
use std::sync::{Arc, OnceLock};

use cutcard_core::{Money, Rules, Seat};
use cutcard_strategy::{Bot, Player, Strategy};

use crate::{Monitor, SimError, fast, fit};

type Factory = dyn Fn(&Rules) -> Box<dyn Strategy> + Send + Sync;

/// Someone to seat: a [`Player`], or any [`Strategy`] of your own.
#[derive(Clone)]
pub struct Entrant {
    name: String,
    player: Option<Arc<Player>>,
    factory: Arc<Factory>,
}

impl Entrant {
    /// One seat for a strategy that `make` builds afresh for each piece of a run. It runs on the
    /// table engine, and its unit is the table's minimum.
    pub fn custom<S: Strategy + 'static>(
        name: impl Into<String>,
        make: impl Fn(&Rules) -> S + Send + Sync + 'static,
    ) -> Entrant {
        let factory = Arc::new(move |rules: &Rules| Box::new(make(rules)) as Box<dyn Strategy>);
        Entrant { name: name.into(), player: None, factory }
    }

    /// What reports call the entrant.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The player, unless this is a strategy of your own.
    pub fn player(&self) -> Option<&Player> {
        self.player.as_deref()
    }

    pub(crate) fn strategy(&self, rules: &Rules) -> Box<dyn Strategy> {
        (self.factory)(rules)
    }

    pub(crate) fn seats(&self) -> usize {
        self.player().map_or(1, |player| player.seats.into())
    }

    /// The time that a change of table takes, in rounds.
    pub(crate) fn table_change_rounds(&self) -> u16 {
        self.player().map_or(0, |player| player.table_change_rounds)
    }

    pub(crate) fn unit(&self, rules: &Rules) -> Money {
        self.player().map_or(rules.min_bet, |player| player.unit(rules))
    }
}

impl From<Player> for Entrant {
    fn from(player: Player) -> Entrant {
        let player = Arc::new(player);
        let played = Arc::clone(&player);
        let bot = Entrant::custom(&player.name, move |rules| Bot::new(Arc::clone(&played), rules));
        Entrant { player: Some(player), ..bot }
    }
}

impl fmt::Debug for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Entrant").field("name", &self.name).finish_non_exhaustive()
    }
}

/// Rules, and players who are known to be able to play by them, from first base on.
#[derive(Debug, Clone)]
pub struct Setup {
    pub(crate) rules: Rules,
    pub(crate) entrants: Vec<Entrant>,
    /// The fast engine, or why there is none. A job asks more than once.
    pub(crate) fast: OnceLock<Result<Arc<fast::Engine>, String>>,
}

impl Setup {
    /// Seats the entrants in order, and [works out](fit) any indices that they wait for.
    pub fn new(
        rules: Rules,
        entrants: impl IntoIterator<Item = impl Into<Entrant>>,
    ) -> Result<Setup, SimError> {
        let fitted = |entrant: Entrant| match entrant.player() {
            Some(player) => fit(player.clone(), &rules, &Monitor::default()).map(Entrant::from),
            None => Ok(entrant),
        };
        let entrants =
            entrants.into_iter().map(Into::into).map(fitted).collect::<Result<_, _>>()?;
        let setup = Setup { rules, entrants, fast: OnceLock::new() };
        for player in setup.entrants.iter().filter_map(Entrant::player) {
            let refused = |cause| SimError::Player { name: player.name.clone(), cause };
            player.check(&setup.rules).map_err(refused)?;
        }
        match setup.seats() {
            1..=Seat::COUNT => Ok(setup),
            seats => Err(SimError::Seats(seats)),
        }
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Who is seated, in order.
    pub fn entrants(&self) -> &[Entrant] {
        &self.entrants
    }

    pub(crate) fn seats(&self) -> usize {
        self.entrants.iter().map(Entrant::seats).sum()
    }

    /// The place of the entrant whom sessions, ramps and comparisons are about: the last.
    pub(crate) fn subject(&self) -> usize {
        self.entrants.len() - 1
    }
}
