//! Practice tables, and each player's and each address's share of them.

use std::collections::HashMap;
use std::net::IpAddr;
use std::time::Duration;

use cutcard_floor::MOST_PRACTICE_TABLES_EACH;
use cutcard_table::text::order_id;
use cutcard_table::{Error, ErrorKind, HouseTable, Millis, PitOrder, PlayerId, Settings, TableId};
use tokio::sync::Mutex;

use super::House;
use crate::running::{Runner, TableHandle};
use crate::system;

/// The most practice tables on one server, which keeps them in memory,
const MOST_PRACTICE_TABLES: usize = 500;
/// and the most of those for one address.
const MOST_FOR_AN_ADDRESS: usize = 375;
/// At a limit, a table that has been quiet this long closes to make room.
const QUIET: Duration = Duration::from_secs(10 * 60);

/// Who asks for a practice table.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Opener {
    /// Whose it is to be.
    pub player: PlayerId,
    /// Where they ask from.
    pub address: Option<IpAddr>,
}

/// Who opened each practice table, and with what id. One opens at a time, so that each sees all before it.
pub(super) type Openings = Mutex<HashMap<TableId, (Opener, Option<String>)>>;

impl House {
    /// Opens a private table with free chips. It lives in memory until it is closed, the server
    /// stops, or nobody has played for six hours.
    pub async fn open_practice(
        &self,
        opener: Opener,
        settings: &Settings,
    ) -> Result<TableHandle, Error> {
        order_id(settings.id.as_deref())?;
        let id = TableId::Practice(self.local_id()?);
        let settings = Settings { name: Some(settings.name_or("Practice")?), ..settings.clone() };
        let first =
            HouseTable::open(id, Some(opener.player), &settings, system::now(), system::ENTROPY)?;

        let mut openings = self.practice.lock().await;
        let mut all = Vec::new();
        openings.retain(|id, earlier| {
            self.floor.get(*id).map(|table| all.push((earlier.clone(), table))).is_some()
        });
        let is_repeat = |(earlier, id): &(Opener, Option<String>)| {
            earlier.player == opener.player && id.is_some() && *id == settings.id
        };
        if let Some((_, table)) = all.iter().find(|(earlier, _)| is_repeat(earlier)) {
            return Ok(table.clone());
        }
        let usage: Vec<_> =
            all.iter().map(|((opener, _), table)| Usage::of(opener, table)).collect();
        if let Some(place) = gives_way(&usage, &opener, system::now())? {
            let table = &all[place].1;
            self.floor.running.lock().tables.remove(&table.snapshot().table.id());
            // A round that is open would keep it running, and one that is flooded takes no order.
            let _ = table.order(PitOrder::Close).await;
            table.stop();
        }
        openings.insert(id, (opener, settings.id));
        Ok(self.floor.run(id, Runner::practice(first, self.store.signer.clone())?))
    }
}

/// How much a practice table is played at.
#[derive(Clone, Copy)]
struct Usage {
    opener: Opener,
    events: u64,
    last_step: Millis,
}

impl Usage {
    fn of(opener: &Opener, table: &TableHandle) -> Usage {
        let table = &table.snapshot().table;
        Usage { opener: *opener, events: table.seq(), last_step: table.last_step() }
    }
}

/// The place of the table that must close before another opens, if one must.
fn gives_way(tables: &[Usage], opener: &Opener, now: Millis) -> Result<Option<usize>, Error> {
    let places = |test: &dyn Fn(&Usage) -> bool| -> Vec<usize> {
        (0..tables.len()).filter(|&place| test(&tables[place])).collect()
    };
    let own = places(&|table| table.opener.player == opener.player);
    if own.len() >= MOST_PRACTICE_TABLES_EACH {
        return Ok(own
            .into_iter()
            .min_by_key(|&place| (tables[place].events, tables[place].last_step)));
    }
    let near = places(&|table| opener.address.is_some() && table.opener.address == opener.address);
    let (whose, most, crowd) = match (near.len(), tables.len()) {
        (MOST_FOR_AN_ADDRESS.., _) => ("your address", MOST_FOR_AN_ADDRESS, near),
        (_, MOST_PRACTICE_TABLES..) => ("this server", MOST_PRACTICE_TABLES, places(&|_| true)),
        _ => return Ok(None),
    };
    let quietest = crowd.into_iter().min_by_key(|&place| tables[place].last_step);
    quietest.filter(|&place| tables[place].last_step + QUIET <= now).map(Some).ok_or_else(|| {
        let message = format_args!("{whose} has its limit of {most} practice tables");
        Error::new(ErrorKind::TooMany, "too_many_tables", message)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tables(count: usize, address: Option<IpAddr>) -> Vec<Usage> {
        let usage = |opener| Usage { opener, events: 1, last_step: Millis(9) };
        (1..).map(|id| Opener { player: PlayerId(id), address }).map(usage).take(count).collect()
    }

    #[test]
    fn a_full_server_closes_its_quietest_table_but_none_that_is_in_use() {
        let mut tables = tables(MOST_PRACTICE_TABLES, None);
        tables[7].last_step = Millis(1);
        let newcomer = &Opener { player: PlayerId(0), address: None };
        let too_soon = gives_way(&tables, newcomer, Millis(0) + QUIET);
        assert_eq!(too_soon.unwrap_err().code(), "too_many_tables");
        assert_eq!(gives_way(&tables, newcomer, Millis(1) + QUIET).unwrap(), Some(7));
        assert_eq!(gives_way(&tables[1..], newcomer, Millis(1) + QUIET).unwrap(), None);
    }

    #[test]
    fn one_address_leaves_room_for_the_others() {
        let [greedy, other] = [1, 2].map(|last| Some(IpAddr::from([127, 0, 0, last])));
        let tables = tables(MOST_FOR_AN_ADDRESS, greedy);
        let from =
            |address| gives_way(&tables, &Opener { player: PlayerId(0), address }, Millis(9));
        assert_eq!(from(greedy).unwrap_err().code(), "too_many_tables");
        assert_eq!(from(other).unwrap(), None);
    }
}
