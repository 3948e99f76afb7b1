//! A room as anyone with its code may see it, and who is ahead.

use cutcard_core::{Money, Seat};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Room, TableState};
use crate::clock::Millis;
use crate::ids::{PlayerId, RoomCode, TableId};
use crate::record::RoomPlan;

/// How far a room has come.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum RoomState {
    /// Players are joining.
    Waiting,
    /// Hands are being dealt.
    Playing,
    /// The standings are final.
    Finished,
}

/// A room, and its standings.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct RoomView {
    /// What lets people in.
    pub code: RoomCode,
    /// How far it has come.
    pub state: RoomState,
    /// What it plays.
    #[serde(flatten)]
    pub plan: RoomPlan,
    /// Whose room it is; `null` once every person has left.
    pub host: Option<PlayerId>,
    /// Whether the host has paused it.
    pub paused: bool,
    /// Whether it has been ended, so that only the hands in progress are still played.
    pub ended: bool,
    /// From when any player may start it or resume it, while it waits for the host to.
    pub anyone_from: Option<Millis>,
    /// Its tables, in order.
    pub tables: Vec<RoomTable>,
    /// Its players, best first.
    pub standings: Vec<Standing>,
    /// The room of its rematch, once someone has asked for one.
    pub rematch: Option<RoomCode>,
    /// The server's time.
    pub now: Millis,
}

/// One of a room's tables.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct RoomTable {
    /// The table's id.
    pub id: TableId,
    /// The hands that are over there.
    pub played: u64,
    /// Whether it has dealt its last.
    pub closed: bool,
}

/// One player's place in a room.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Standing {
    /// The player's number. A bot's is below zero.
    pub player: PlayerId,
    /// A name that nobody else in the room has.
    pub name: String,
    /// Whether it is a bot.
    pub bot: bool,
    /// Their chips after their table's latest hand that is over.
    pub chips: Money,
    /// One more than the number of players who are ahead of them.
    pub place: usize,
    /// Their table; `null` before the start.
    pub table: Option<TableId>,
    /// Their seat there.
    pub seat: Option<Seat>,
    /// The hand after which they could not cover the least bet.
    pub out_after: Option<u64>,
}

impl Standing {
    /// The greater is ahead: those still in, then those who went out later, then by chips.
    fn merit(&self) -> (u64, Money) {
        (self.out_after.unwrap_or(u64::MAX), self.chips)
    }
}

impl Room {
    /// How far the room has come, where its tables stand like this.
    pub fn state(&self, tables: &[TableState], now: Millis) -> RoomState {
        if tables.iter().any(|table| !table.is_closed()) {
            RoomState::Playing
        } else if self.has_started() || self.is_ended(now) {
            RoomState::Finished
        } else {
            RoomState::Waiting
        }
    }

    /// The room, where its tables stand like this.
    pub fn view(&self, tables: &[TableState], rematch: Option<RoomCode>, now: Millis) -> RoomView {
        let state = self.state(tables, now);
        let is_live = state != RoomState::Finished && !self.is_ended(now);
        let table = |it: &TableState| RoomTable {
            id: it.id,
            played: it.progress.played,
            closed: it.is_closed(),
        };
        RoomView {
            code: self.code,
            state,
            plan: self.plan.clone(),
            host: self.host(),
            paused: self.paused && is_live,
            ended: self.ended,
            anyone_from: self.anyone_from().filter(|_| is_live),
            tables: tables.iter().map(table).collect(),
            standings: self.standings(tables),
            rematch,
            now,
        }
    }

    fn standings(&self, tables: &[TableState]) -> Vec<Standing> {
        let mut standings = Vec::from_iter(self.players().map(|who| {
            let seated = tables.iter().find_map(|table| {
                Some((table.id, table.progress.scores.iter().find(|it| it.player == who.player)?))
            });
            let (table, score) = seated.unzip();
            Standing {
                player: who.player,
                name: who.name.clone(),
                bot: who.is_bot(),
                chips: score.map_or(self.plan.terms.stack, |score| score.chips),
                place: 0,
                table,
                seat: score.map(|score| score.seat),
                out_after: score.and_then(|score| score.out_after),
            }
        }));
        standings.sort_by_key(|it| std::cmp::Reverse(it.merit()));
        let mut ahead = 0;
        for equals in standings.chunk_by_mut(|one, other| one.merit() == other.merit()) {
            equals.iter_mut().for_each(|it| it.place = ahead + 1);
            ahead += equals.len();
        }
        standings
    }
}
