//! Playing in a room: getting in, waiting for the start, and following the standings.

use std::thread;
use std::time::{Duration, Instant};

use cutcard_table::room::{RoomState, RoomView, Standing};
use cutcard_table::{PlayerId, RoomCode, TableId};

use super::Session;
use crate::connection::{Client, Rejection};
use crate::interrupt::{self, POLL};
use crate::words;

const REFRESH: Duration = Duration::from_secs(1);

/// A room as it was last read.
pub(crate) struct Room {
    view: RoomView,
    read_at: Instant,
    /// The hand after which the player was last told where they stand.
    told: u64,
}

impl Room {
    /// Joins a room, or watches one that can no longer be joined.
    pub(crate) fn join(client: &Client, code: RoomCode) -> Result<Room, Rejection> {
        let view = match client.post(&format!("/rooms/{code}/join"), &()) {
            Err(rejection) if rejection.is_conflict() => client.get(&format!("/rooms/{code}")),
            joined => joined,
        };
        Ok(Room { view: view?, read_at: Instant::now(), told: 0 })
    }

    /// Waits for the start, saying who is there. Gives the player's table, or one to watch.
    pub(crate) fn await_start(
        &mut self,
        client: &Client,
        me: PlayerId,
        say: impl Fn(String),
    ) -> Result<TableId, Rejection> {
        let mut said = String::new();
        while self.view.state == RoomState::Waiting && !interrupt::is_raised() {
            let names = Vec::from_iter(self.view.standings.iter().map(|it| it.name.clone()));
            let (name, hands) = (&self.view.plan.name, self.view.plan.terms.hands);
            let here = words::listed(&names, "and");
            let news =
                format!("Waiting for the host to start {name}, of {hands} hands. Here: {here}.");
            if std::mem::replace(&mut said, news) != said {
                say(said.clone());
            }
            thread::sleep(POLL);
            self.refresh(client, REFRESH);
        }
        let own = self.standing(me).and_then(|own| own.table);
        own.or(self.view.tables.first().map(|table| table.id)).ok_or_else(|| {
            self.leave(client);
            Rejection::new("the room ended before it started")
        })
    }

    /// If the server does not answer, the last standings do until it does.
    fn refresh(&mut self, client: &Client, older_than: Duration) {
        if self.read_at.elapsed() >= older_than && !self.is_over() {
            let read = client.get(&format!("/rooms/{}", self.view.code));
            self.read_at = Instant::now();
            read.into_iter().for_each(|view| self.view = view);
        }
    }

    /// A host who stays one is waited for only a while, so a failure is not worth a word.
    pub(super) fn leave(&self, client: &Client) {
        let _ = client.post::<RoomView>(&format!("/rooms/{}/leave", self.view.code), &());
    }

    pub(super) fn is_over(&self) -> bool {
        self.view.state == RoomState::Finished
    }

    fn standing(&self, player: PlayerId) -> Option<&Standing> {
        self.view.standings.iter().find(|it| it.player == player)
    }

    /// Who is ahead or has won, and where the player stands.
    pub(super) fn summary(&self, me: PlayerId) -> String {
        let first = self.view.standings.iter().take_while(|it| it.place == 1);
        let names = words::listed(&Vec::from_iter(first.map(|it| it.name.clone())), "and");
        let chips = self.view.standings.first().map(|it| it.chips).unwrap_or_default();
        let lead = if self.is_over() { "The room is won by" } else { "In the lead:" };
        let own = self.standing(me).map(|Standing { place, chips, .. }| {
            format!(" You are in place {place} of {}, with {chips}.", self.view.standings.len())
        });
        format!("{lead} {names}, with {chips}.{}", own.unwrap_or_default())
    }
}

impl Session {
    /// Says how things stand once a hand has been shown to its end, and once the room has finished.
    pub(super) fn follow_room(&mut self) -> bool {
        let (shown, is_behind) =
            (&self.watch.playback.shown, self.view().seq < self.watch.latest.seq);
        let Some(room) = self.room.as_mut().filter(|room| !room.is_over()) else { return false };
        if is_behind || shown.phase.in_round() {
            return false;
        }
        let is_news = std::mem::replace(&mut room.told, shown.round) != shown.round;
        room.refresh(&self.client, if is_news { Duration::ZERO } else { REFRESH });
        let summary = (is_news || room.is_over()).then(|| room.summary(self.me.id));
        summary.map(|summary| self.tell(summary)).is_some()
    }

    /// Whether the player's room has finished.
    pub(crate) fn is_room_over(&self) -> bool {
        self.room.as_ref().is_some_and(Room::is_over)
    }

    /// A line for each player of the room, best first.
    pub(crate) fn standings(&mut self) -> Vec<String> {
        let Some(room) = &mut self.room else { return vec!["You are not in a room.".to_owned()] };
        room.refresh(&self.client, Duration::ZERO);
        let line = |it: &Standing| {
            let you = if it.player == self.me.id { " (you)" } else { "" };
            let out = it.out_after.map(|hand| format!(", out after hand {hand}"));
            format!(
                "Place {}: {}{you}, {}{}.",
                it.place,
                it.name,
                it.chips,
                out.unwrap_or_default()
            )
        };
        room.view.standings.iter().map(line).collect()
    }
}
