//! Rooms: opening them within the limits, and carrying out what their players ask.

use std::net::IpAddr;
use std::time::Duration;

use cutcard_table::record::{
    Actor, Chain, Entrant, HouseEvent, RoomEvent, RoomOpening, TableEvent,
};
use cutcard_table::room::{HostOrder, LIFE, Room, RoomSettings, RoomState, RoomView};
use cutcard_table::text::order_id;
use cutcard_table::{Error, ErrorKind, Millis, PlayerId, RoomCode, RoomOrder};
use futures_util::future::join_all;
use tokio::time::{sleep, timeout};

use super::House;
use super::floor::Location;
use crate::caller::AuthenticatedPlayer;
use crate::database::params;
use crate::store::{HouseTransaction, RoomRow, Scope, StoredRoom, next_table};
use crate::system;

/// The most rooms that have not finished: of one player, from one address, and in all.
const MOST_ROOMS: [(&str, u64); 3] = [("a player", 5), ("an address", 100), ("the house", 500)];
/// How long an answer waits for tables on other nodes to hear of a change.
const LONGEST_WAIT: Duration = Duration::from_secs(3);
/// The entries that are read at once.
const PAGE: u64 = 500;

impl House {
    /// A room and its standings.
    pub async fn room(&self, code: RoomCode) -> Result<RoomView, Error> {
        let StoredRoom { room, tables, rematch } = self.store.room(code).await?;
        Ok(room.view(&tables, rematch, system::now()))
    }

    /// Opens a room, with its host in it, once for any one `id`.
    pub async fn open_room(
        &self,
        host: &AuthenticatedPlayer,
        address: IpAddr,
        settings: &RoomSettings,
    ) -> Result<RoomView, Error> {
        let entrant = Entrant { player: host.id, name: host.name.clone() };
        let opening = settings.opening(entrant, address.to_string())?;
        let id = order_id(settings.id.as_deref())?.map(|id| format!("open {id}"));
        let mut change = self.store.change_house().await?;
        let code = match change.earlier(Scope::Rooms(Actor::Player(host.id)), id.as_deref()).await?
        {
            Some(HouseEvent::Room { code, .. }) => {
                drop(change);
                code
            }
            _ => add_room(change, host.id, opening).await?,
        };
        self.room(code).await
    }

    /// Puts a player in the rematch of a finished room. The first to ask opens it, and is its host.
    pub async fn rematch(
        &self,
        code: RoomCode,
        player: PlayerId,
        address: IpAddr,
    ) -> Result<RoomView, Error> {
        let mut change = self.store.change_house().await?;
        let StoredRoom { room, tables, rematch } = StoredRoom::read(&mut change.tx, code).await?;
        let opening = room.rematch(player, address.to_string())?;
        if room.state(&tables, change.at) != RoomState::Finished {
            return Err(Error::conflict(
                "too_soon",
                "a rematch follows once the room has finished",
            ));
        }
        let Some(rematch) = rematch else {
            return self.room(add_room(change, player, opening).await?).await;
        };
        drop(change);
        self.join_room(rematch, player, &opening.entrants[0].name).await
    }

    /// Lets a player into a room, unless they are in it.
    pub async fn join_room(
        &self,
        code: RoomCode,
        player: PlayerId,
        name: &str,
    ) -> Result<RoomView, Error> {
        let join = |room: &Room, now| room.join(player, name, now);
        self.change_room(code, Actor::Player(player), None, join).await
    }

    /// Takes a player out of a room that is waiting. Later it only passes on the host's part.
    pub async fn leave_room(
        &self,
        code: RoomCode,
        player: PlayerId,
        id: Option<&str>,
    ) -> Result<RoomView, Error> {
        let leave = |room: &Room, now| Ok(room.leave(player, now));
        self.change_room(code, Actor::Player(player), id, leave).await
    }

    /// Carries out an order of a room's host or of the pit boss, once for any one `id`.
    pub async fn order_room(
        &self,
        code: RoomCode,
        by: Actor,
        order: HostOrder,
        id: Option<&str>,
    ) -> Result<RoomView, Error> {
        self.change_room(code, by, id, |room, now| room.order(by, order, now)).await
    }

    /// Seats everyone, at tables that are stored together with the start.
    pub async fn start_room(&self, code: RoomCode, by: Actor) -> Result<RoomView, Error> {
        let mut change = self.store.change_house().await?;
        let stored = StoredRoom::read(&mut change.tx, code).await?;
        let (first, mut tables) = (next_table(&mut change.tx).await?, Vec::new());
        for (place, number) in (0..stored.room.tables_to_start(by, change.at)?).zip(first..) {
            let id = self.entropy.room_table(number)?;
            let step = stored.room.open_table(place, id, change.at, self.entropy)?;
            change.add_table(step, Some(code)).await?;
            tables.push(id);
        }
        let started = (!tables.is_empty()).then_some(RoomEvent::Started { tables });
        self.finish_change(change, stored, by, started).await
    }

    async fn change_room(
        &self,
        code: RoomCode,
        by: Actor,
        id: Option<&str>,
        decide: impl FnOnce(&Room, Millis) -> Result<Option<RoomEvent>, Error>,
    ) -> Result<RoomView, Error> {
        let id = order_id(id)?.map(|id| format!("{code} {id}"));
        let mut change = self.store.change_house().await?;
        let stored = StoredRoom::read(&mut change.tx, code).await?;
        let is_repeat = change.earlier(Scope::Rooms(by), id.as_deref()).await?.is_some();
        let event = if is_repeat { None } else { decide(&stored.room, change.at)? };
        self.finish_change(change, stored, by, event).await
    }

    /// Records the event if there is one, and answers once the room's tables have heard of it.
    async fn finish_change(
        &self,
        mut change: HouseTransaction<'_>,
        mut stored: StoredRoom,
        by: Actor,
        event: Option<RoomEvent>,
    ) -> Result<RoomView, Error> {
        let code = stored.room.code();
        if let Some(event) = event {
            stored.room.apply(&event, change.at);
            stored.update(&mut change.tx).await?;
            change.record(by, HouseEvent::Room { code, change: event }).await?;
            // A table that misses this reads the room by itself within a second.
            let _ = timeout(LONGEST_WAIT, self.tell_tables(&stored.room)).await;
        } else {
            drop(change);
        }
        self.room(code).await
    }

    async fn tell_tables(&self, room: &Room) -> Result<(), Error> {
        let tell = async |number| match self.find(number).await {
            Ok(Location::Here(table)) => table.follow_room().await.is_ok(),
            _ => false,
        };
        let numbers = room.tables().iter().filter_map(|table| table.number().ok());
        let mut have_heard = join_all(numbers.map(tell)).await.into_iter().all(|heard| heard);
        while !have_heard {
            sleep(Duration::from_millis(50)).await;
            let StoredRoom { room, tables, .. } = self.store.room(room.code()).await?;
            let mut orders =
                tables.iter().flat_map(|it| room.orders_for(it, &tables, system::now()));
            // A removal is not done until its hand is over.
            have_heard = orders.all(|order| matches!(order, RoomOrder::Remove(_)));
        }
        Ok(())
    }

    /// The events of each table of a room.
    pub async fn room_events(&self, room: &RoomView) -> Result<Vec<Vec<TableEvent>>, Error> {
        let mut tables = Vec::new();
        for table in &room.tables {
            let (mut events, mut after) = (Vec::new(), 0);
            while let page @ [.., last] =
                &self.store.entries(Chain::Table(table.id), after, PAGE).await?[..]
            {
                for sealed in page {
                    events.append(&mut sealed.open()?.events);
                }
                after = last.head.seq;
            }
            tables.push(events);
        }
        Ok(tables)
    }
}

async fn add_room(
    mut change: HouseTransaction<'_>,
    opener: PlayerId,
    opening: RoomOpening,
) -> Result<RoomCode, Error> {
    let sql =
        "SELECT COUNT(*) FILTER (WHERE opener = ?), COUNT(*) FILTER (WHERE address = ?), COUNT(*)
        FROM rooms WHERE opened > ?
        AND (waiting = 1 OR EXISTS (SELECT 1 FROM tables WHERE tables.room = code AND closed = 0))";
    let open = change.tx.all(sql, &params![opener, &opening.address, change.at - LIFE]).await?;
    for (column, (whose, most)) in MOST_ROOMS.into_iter().enumerate() {
        if open.first().map_or(Ok(0), |row| row.count(column))? >= most {
            let message = format_args!("{whose} may have {most} rooms open; end one first");
            return Err(Error::new(ErrorKind::TooMany, "too_many_rooms", message));
        }
    }
    let code = loop {
        let code = RoomCode::drawn_from(system::random()?);
        if change.tx.one("SELECT 1 FROM rooms WHERE code = ?", &params![code]).await?.is_none() {
            break code;
        }
    };
    RoomRow::new(code, &opening, change.at).insert(&mut change.tx).await?;
    let opened = HouseEvent::Room { code, change: RoomEvent::Opened(Box::new(opening)) };
    change.record(Actor::Player(opener), opened).await.map(|()| code)
}
