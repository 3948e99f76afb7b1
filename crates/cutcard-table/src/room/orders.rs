//! Who may do what in a room. Each order gives its event, or none if it asks for what already holds.

use std::time::Duration;

use super::{MOST_ENTRANTS, Room};
use crate::clock::Millis;
use crate::error::{Error, Verdict, require};
use crate::ids::{PlayerId, TableId};
use crate::record::{Actor, Entrant, RoomEvent, RoomOpening};
use crate::text::{NAME, folded};

/// When a room has waited this long for its host, any player may start it or resume it.
const PATIENCE: Duration = Duration::from_secs(3 * 60);

const BOT_NAMES: [&str; 8] = ["Ace", "Deuce", "Trey", "Jack", "Queenie", "King", "Chip", "Lucky"];

/// What a room's host can do. The pit boss can too.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum HostOrder {
    /// Add a bot, before the start.
    SeatBot,
    /// Put a player or a bot out of the room for good.
    Remove(PlayerId),
    /// Start no more hands for now.
    Pause,
    /// Start hands again.
    Resume,
    /// Finish the hands in progress, and call the standings final.
    End,
}

type Outcome = Result<Option<RoomEvent>, Error>;

impl Room {
    /// Lets a player in, under a name that nobody else here has.
    pub fn join(&self, player: PlayerId, name: &str, now: Millis) -> Outcome {
        if self.entrant(player).is_some() {
            return Ok(None);
        }
        self.require_not_removed(player)?;
        self.admit(player, &NAME.check(name)?, now)
    }

    fn admit(&self, player: PlayerId, name: &str, now: Millis) -> Outcome {
        self.require_waiting(now)?;
        if self.entrants.len() >= MOST_ENTRANTS {
            let message = format_args!("a room holds {MOST_ENTRANTS} at most");
            return Err(Error::conflict("room_full", message));
        }
        let name = told_apart(name, &self.entrants);
        Ok(Some(RoomEvent::Joined(Entrant { player, name })))
    }

    /// Lets a player go. If they were the host, whoever joined next is.
    pub fn leave(&self, player: PlayerId, now: Millis) -> Option<RoomEvent> {
        let matters = !self.is_ended(now) && (!self.has_started() || self.host() == Some(player));
        (matters && self.entrant(player).is_some()).then_some(RoomEvent::Left { player })
    }

    /// How many tables a start needs; none if the room has started.
    pub fn tables_to_start(&self, by: Actor, now: Millis) -> Result<usize, Error> {
        self.require_host(
            by,
            self.has_started() || self.anyone_from().is_some_and(|at| at <= now),
        )?;
        if self.has_started() {
            return Ok(0);
        }
        self.require_waiting(now)?;
        if self.entrants.len() < 2 {
            let message = "a room needs two players; invite a friend, or seat a bot";
            return Err(Error::conflict("too_few_players", message));
        }
        Ok(self.table_count())
    }

    /// Carries out an order of the host.
    pub fn order(&self, by: Actor, order: HostOrder, now: Millis) -> Outcome {
        let is_overdue = self.paused && self.anyone_from().is_some_and(|at| at <= now);
        self.require_host(by, order == HostOrder::Resume && is_overdue)?;
        match order {
            HostOrder::End => Ok((!self.is_ended(now)).then_some(RoomEvent::Ended)),
            _ if self.is_ended(now) => Err(finished()),
            HostOrder::SeatBot => {
                let all = self.entrants.iter().map(|it| it.player).chain(self.removed.clone());
                let earlier = -all.map(|player| player.0).fold(0, i64::min);
                let name = BOT_NAMES[earlier as usize % BOT_NAMES.len()];
                self.admit(PlayerId(-1 - earlier), name, now)
            }
            HostOrder::Remove(player) if self.removed.contains(&player) => Ok(None),
            HostOrder::Remove(player) => match self.entrant(player) {
                Some(_) => Ok(Some(RoomEvent::Removed { player })),
                None => Err(Error::not_found(format_args!("player {player} is not in this room"))),
            },
            _ if !self.has_started() => {
                Err(Error::conflict("room_waiting", "this room has not started"))
            }
            HostOrder::Pause => Ok((!self.paused).then_some(RoomEvent::Paused)),
            HostOrder::Resume => Ok(self.paused.then_some(RoomEvent::Resumed)),
        }
    }

    /// How the rematch begins, if this player is the first to ask for it.
    pub fn rematch(&self, player: PlayerId, address: String) -> Result<RoomOpening, Error> {
        let host =
            self.entrant(player).ok_or_else(|| Error::forbidden("you are not in this room"))?;
        let entrants = [host].into_iter().chain(self.players().filter(|it| it.is_bot()));
        let (plan, entrants) = (self.plan.clone(), entrants.cloned().collect());
        Ok(RoomOpening { plan, entrants, address, rematch_of: Some(self.code) })
    }

    /// From when any player may start or resume the room, while it waits for its host to.
    pub(super) fn anyone_from(&self) -> Option<Millis> {
        let patience = if self.host().is_some() { PATIENCE } else { Duration::ZERO };
        (self.paused || !self.has_started()).then_some(self.changed + patience)
    }

    fn require_host(&self, by: Actor, or_any_player: bool) -> Result<(), Error> {
        match by {
            Actor::Pit => Ok(()),
            Actor::Player(player) if self.host() == Some(player) => Ok(()),
            Actor::Player(player) if or_any_player && self.entrant(player).is_some() => Ok(()),
            _ => Err(Error::forbidden("only the room's host can do that")),
        }
    }

    fn require_not_removed(&self, player: PlayerId) -> Result<(), Error> {
        let removed = || Error::forbidden("the host has removed you from this room");
        (!self.removed.contains(&player)).then_some(()).ok_or_else(removed)
    }

    fn require_waiting(&self, now: Millis) -> Result<(), Error> {
        if self.is_ended(now) {
            Err(finished())
        } else if self.has_started() {
            Err(Error::conflict("room_started", "this room has started; you can still watch"))
        } else {
            Ok(())
        }
    }

    /// Checks that a recorded event was this actor's to cause, by giving its order again.
    pub fn check(&self, event: &RoomEvent, by: Actor, at: Millis) -> Verdict {
        let own = |player| by == Actor::Player(player);
        let due = match event {
            RoomEvent::Opened(_) => Ok(None),
            RoomEvent::Joined(bot) if bot.is_bot() => self.order(by, HostOrder::SeatBot, at),
            RoomEvent::Joined(who) if own(who.player) => self.join(who.player, &who.name, at),
            RoomEvent::Left { player } if own(*player) => Ok(self.leave(*player, at)),
            RoomEvent::Joined(_) | RoomEvent::Left { .. } => Ok(None),
            RoomEvent::Removed { player } => self.order(by, HostOrder::Remove(*player), at),
            RoomEvent::Started { tables } => self.tables_to_start(by, at).map(|count| {
                let fits = count > 0 && count == tables.len();
                (fits && tables.iter().copied().all(TableId::is_in_a_room)).then(|| event.clone())
            }),
            RoomEvent::Paused => self.order(by, HostOrder::Pause, at),
            RoomEvent::Resumed => self.order(by, HostOrder::Resume, at),
            RoomEvent::Ended => self.order(by, HostOrder::End, at),
        };
        let due = due.map_err(|refusal| format!("the room would refuse it: {refusal}"))?;
        require(
            due.as_ref() == Some(event),
            "it is not what its actor's order would do in the room",
        )
    }
}

fn finished() -> Error {
    Error::conflict("room_finished", "this room has finished")
}

/// The name, with a number after it if it could be taken for another's.
fn told_apart(name: &str, others: &[Entrant]) -> String {
    let look = |name: &str| folded(name).replace(|mark: char| !mark.is_alphanumeric(), "");
    // A name of signs alone is compared as it is.
    let look = |name: &str| Some(look(name)).filter(|it| !it.is_empty()).unwrap_or(name.to_owned());
    let numbered = (2..).map(|number| NAME.with_ending(name, &format!(" {number}")));
    let mut names = [name.to_owned()].into_iter().chain(numbered);
    names.find(|name| others.iter().all(|it| look(&it.name) != look(name))).unwrap_or_default()
}
