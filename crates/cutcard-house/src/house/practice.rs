//! Practice tables, and bots for any table.

use std::sync::Arc;
use std::time::Duration;

use cutcard_core::Seat;

use super::House;
use crate::clock::Millis;
use crate::error::{Error, ErrorKind};
use crate::fairness::Entropy;
use crate::ids::{PlayerId, TableId};
use crate::record::{BotPlan, Occupant};
use crate::running::{Runner, TableHandle};
use crate::table::{HouseTable, Input, PitOrder, PlayerCommand, PlayerOrder, Settings, View};
use crate::text::NAME;

/// The most practice tables on one server, which keeps them in memory.
const MOST_PRACTICE_TABLES: usize = 500;
/// A player who opens more than this closes the one that has seen least play.
const MOST_FOR_A_PLAYER: usize = 5;
/// On a full server, a table that has been quiet this long closes to make room.
const QUIET: Duration = Duration::from_secs(10 * 60);
/// A bot's chips, in least antes.
const BOT_BANKROLL: i64 = 100;
const LONGEST_BOT_PLAN: usize = 16 << 10;

impl House {
    /// Opens a private table with free chips. It lives in memory until it is closed, the server
    /// stops, or nobody has played for six hours.
    pub async fn open_practice(
        &self,
        owner: PlayerId,
        settings: &Settings,
    ) -> Result<TableHandle, Error> {
        let id = TableId::Practice(self.local_id()?);
        let settings = Settings { name: Some(settings.name_or("Practice")?), ..settings.clone() };
        let first = HouseTable::open(id, Some(owner), &settings, Millis::now(), Entropy::System)?;
        let all = self.practice_tables();
        let usage: Vec<_> = all.iter().map(Usage::of).collect();
        if let Some(place) = gives_way(&usage, owner, Millis::now())? {
            self.floor.lock().tables.remove(&all[place].snapshot().table.id());
            all[place].order(PitOrder::Close).await?;
        }
        Ok(self.floor.run(id, Runner::practice(first, self.store.signer.clone())?))
    }

    fn practice_tables(&self) -> Vec<TableHandle> {
        let running = self.floor.lock();
        running
            .tables
            .iter()
            .filter(|(id, _)| matches!(id, TableId::Practice(_)))
            .map(|(_, table)| table.clone())
            .collect()
    }

    /// Seats a bot, in the last free seat unless one is named. At a table of the house it is a
    /// player like any other, with a recorded grant.
    pub async fn seat_bot(
        &self,
        table: &TableHandle,
        seat: Option<Seat>,
        name: &str,
        plan: BotPlan,
    ) -> Result<Arc<View>, Error> {
        let view = table.view();
        if plan.player.len() + plan.chart.len() > LONGEST_BOT_PLAN {
            return Err(Error::invalid("a bot's player file and chart are 16 KiB at most"));
        }
        plan.player()?.check(&view.rules).map_err(Error::invalid)?;
        let is_free = |seat: &Seat| view.seats.iter().all(|taken| taken.seat != *seat);
        let seat = seat.or_else(|| Seat::ALL.into_iter().rfind(is_free)).filter(is_free);
        let seat =
            seat.ok_or_else(|| Error::conflict("seat_taken", "there is no free seat for the bot"))?;
        let (name, buy_in) = (NAME.check(name)?, view.rules.min_bet * BOT_BANKROLL);
        let player = match view.id {
            TableId::House(_) => self.admit_bot(&name, buy_in).await?,
            // No account stands behind it, and no real player's number is below zero.
            TableId::Practice(_) => PlayerId(-((view.seq * 8 + seat.index() as u64) as i64)),
        };
        let command =
            PlayerCommand { id: "sit".to_owned(), order: PlayerOrder::Sit { seat, buy_in } };
        table
            .input(Input::Player(Occupant { player, name, bot: Some(Arc::new(plan)) }, command))
            .await
    }
}

/// How much a practice table is played at.
#[derive(Clone, Copy)]
struct Usage {
    owner: Option<PlayerId>,
    events: u64,
    last_step: Millis,
}

impl Usage {
    fn of(table: &TableHandle) -> Usage {
        let table = &table.snapshot().table;
        Usage { owner: table.owner(), events: table.seq(), last_step: table.last_step() }
    }
}

/// The place of the table that must close before `owner` opens another, if one must.
fn gives_way(tables: &[Usage], owner: PlayerId, now: Millis) -> Result<Option<usize>, Error> {
    let places = 0..tables.len();
    let own = places.clone().filter(|&place| tables[place].owner == Some(owner));
    if own.clone().count() >= MOST_FOR_A_PLAYER {
        return Ok(own.min_by_key(|&place| tables[place].events));
    }
    if tables.len() < MOST_PRACTICE_TABLES {
        return Ok(None);
    }
    let quietest = places.min_by_key(|&place| tables[place].last_step);
    quietest.filter(|&place| tables[place].last_step + QUIET <= now).map(Some).ok_or_else(|| {
        let message =
            format_args!("this server has its limit of {MOST_PRACTICE_TABLES} practice tables");
        Error::new(ErrorKind::TooMany, "too_many_tables", message)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_server_closes_its_quietest_table_but_none_that_is_in_use() {
        let usage = |owner| Usage { owner: Some(PlayerId(owner)), events: 1, last_step: Millis(9) };
        let mut tables: Vec<_> = (1..).map(usage).take(MOST_PRACTICE_TABLES).collect();
        tables[7].last_step = Millis(1);
        let newcomer = PlayerId(0);
        let too_soon = gives_way(&tables, newcomer, Millis(0) + QUIET);
        assert_eq!(too_soon.unwrap_err().code(), "too_many_tables");
        assert_eq!(gives_way(&tables, newcomer, Millis(1) + QUIET).unwrap(), Some(7));
        assert_eq!(gives_way(&tables[1..], newcomer, Millis(1) + QUIET).unwrap(), None);
    }
}
