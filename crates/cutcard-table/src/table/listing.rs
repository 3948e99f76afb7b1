//! A table as the lobby shows it.

use cutcard_core::{Rules, Seat};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::settings::known_rules;
use super::{HouseTable, Status};
use crate::ids::{PlayerId, TableId};
use crate::record::{Occupant, Progress, Timing};

/// A table as the lobby shows it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Listing {
    /// The table's id.
    pub id: TableId,
    /// The name on its sign.
    pub name: String,
    /// Whether rounds are being dealt.
    pub status: Status,
    /// The rules in force.
    #[serde(deserialize_with = "known_rules")]
    pub rules: Rules,
    /// Whether a newer node has given the table rules that `rules` cannot hold.
    #[serde(skip)]
    pub has_newer_rules: bool,
    /// The timers and the pace.
    #[serde(flatten)]
    pub timing: Timing,
    /// Whether the cards follow from a `--seed`.
    pub predictable: bool,
    /// The seats that nobody holds.
    pub free_seats: Vec<Seat>,
    /// The seats that bots hold, and would give up to a person.
    pub bot_seats: Vec<Seat>,
    /// At a full table, the seats that players with several would give up to a newcomer.
    #[serde(default)]
    #[schema(required)]
    pub spare_seats: Vec<Seat>,
    /// The player in each occupied seat. A table that release 0.1 last changed does not say.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub players: Option<Vec<PlayerId>>,
    /// How many are in the queue for a seat.
    #[serde(default)]
    #[schema(required)]
    pub queued: usize,
    /// How far it has come, if it is a room's. The lobby does not list those.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub progress: Option<Progress>,
}

/// Who holds each seat, and whether they are a bot.
#[derive(PartialEq, Eq)]
pub(crate) struct Seating([Option<(PlayerId, bool)>; Seat::COUNT]);

impl Seating {
    pub(crate) fn of(occupants: [Option<&Occupant>; Seat::COUNT]) -> Seating {
        Seating(occupants.map(|held| held.map(|who| (who.player, who.bot.is_some()))))
    }

    fn seats(&self, test: impl Fn(usize) -> bool) -> Vec<Seat> {
        Seat::ALL.into_iter().filter(|seat| test(seat.index())).collect()
    }

    pub(crate) fn free(&self) -> Vec<Seat> {
        self.seats(|place| self.0[place].is_none())
    }

    pub(crate) fn bots(&self) -> Vec<Seat> {
        self.seats(|place| matches!(self.0[place], Some((_, true))))
    }

    /// Whether people hold every seat.
    pub(crate) fn is_full(&self) -> bool {
        self.0.iter().all(|held| matches!(held, Some((_, false))))
    }

    /// At a full table, each player's seats but their first.
    pub(crate) fn spare(&self) -> Vec<Seat> {
        self.seats(|place| self.is_full() && self.0[..place].contains(&self.0[place]))
    }

    /// The player in each occupied seat.
    pub(crate) fn players(&self) -> Vec<PlayerId> {
        self.0.iter().flatten().map(|&(player, _)| player).collect()
    }
}

impl HouseTable {
    /// The table as the lobby shows it.
    pub fn listing(&self) -> Listing {
        let seating = self.seating();
        Listing {
            id: self.id,
            name: self.name.clone(),
            status: self.status,
            rules: self.game().rules().clone(),
            has_newer_rules: false,
            timing: self.timing,
            predictable: self.shoes.are_predictable(),
            free_seats: seating.free(),
            bot_seats: seating.bots(),
            spare_seats: seating.spare(),
            players: Some(seating.players()),
            queued: self.queue.0.len(),
            progress: self.progress(),
        }
    }

    /// A practice table is its owner's to fill.
    pub(super) fn spare_seats(&self) -> Vec<Seat> {
        if self.owner.is_some() { Vec::new() } else { self.seating().spare() }
    }
}

impl Listing {
    /// How many newcomers could have a seat now.
    pub fn vacancies(&self) -> usize {
        let open = self.free_seats.len() + self.bot_seats.len() + self.spare_seats.len();
        open.saturating_sub(self.queued)
    }

    /// Reads a stored listing, which a newer node may have written.
    pub fn read(json: &str) -> serde_json::Result<Listing> {
        #[derive(Deserialize)]
        struct Strict {
            #[serde(rename = "rules")]
            _rules: Rules,
        }
        let has_newer_rules = serde_json::from_str::<Strict>(json).is_err();
        Ok(Listing { has_newer_rules, ..serde_json::from_str(json)? })
    }
}
