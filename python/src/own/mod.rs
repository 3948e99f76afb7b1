//! Players whose moves or bets come from Python functions.

mod functions;
mod scripted;
mod tabulation;
mod views;

use std::sync::Arc;

use cutcard_lab::{OwnPlay, Seating};
use cutcard_strategy::{Count, Counting, Player, Trigger};
use pyo3::prelude::*;

pub(crate) use functions::Functions;
use scripted::Script;
pub(crate) use tabulation::Tabulation;
pub(crate) use views::{ShoeState, Turn};

use crate::watch::Watch;

/// What Python adds to a player.
#[derive(FromPyObject)]
pub(crate) enum Own {
    Asked(Functions),
    Tabulated(Tabulation),
}

/// Whether playing will call Python, and so must keep to the caller's thread.
pub(crate) fn calls_python(own: &[Option<Own>]) -> bool {
    own.iter().any(|it| matches!(it, Some(Own::Asked(_))))
}

/// Gives each player of some tables, in order, what Python adds.
pub(crate) fn seat(tables: &mut [Seating], own: &[Option<Own>], watch: &Arc<Watch>) {
    let players = tables.iter_mut().flat_map(|it| it.others.iter_mut().chain([&mut it.player]));
    for (player, own) in players.zip(own) {
        player.own_play = own.as_ref().map(|own| match own {
            Own::Asked(it) => Arc::new(Script::new(it.clone(), watch.clone())) as Arc<dyn OwnPlay>,
            Own::Tabulated(it) => Arc::new(it.clone()),
        });
    }
}

/// The player under some functions, who keeps a count for them. Whoever decides on insurance
/// decides on even money too.
fn beneath(mut player: Player, name: &str, insures: bool) -> Player {
    player.name = name.into();
    player.counting.get_or_insert_with(|| Counting::new(Count::hi_lo()));
    if insures {
        player.even_money = Trigger::Never;
    }
    player
}
