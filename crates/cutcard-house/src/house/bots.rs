//! Seating bots, at any table.

use std::sync::Arc;

use cutcard_core::Seat;
use cutcard_table::record::{BotPlan, Occupant};
use cutcard_table::text::{NAME, order_id};
use cutcard_table::{Error, Input, PlayerCommand, PlayerId, PlayerOrder, TableId, View, sha256};

use super::House;
use crate::running::{TableHandle, check_plan};
use crate::system;

/// A bot's chips, in least antes.
const BANKROLL: i64 = 100;
const LONGEST_PLAN: usize = 16 << 10;

impl House {
    /// Seats a bot, in the last free seat unless one is named, and once for any one `id`. At a
    /// table of the house it is a player like any other, with a recorded grant.
    pub async fn seat_bot(
        &self,
        table: &TableHandle,
        seat: Option<Seat>,
        name: &str,
        plan: BotPlan,
        id: Option<&str>,
    ) -> Result<Arc<View>, Error> {
        let view = table.view();
        if plan.player.len() + plan.chart.len() > LONGEST_PLAN {
            return Err(Error::invalid("a bot's player file and chart are 16 KiB at most"));
        }
        check_plan(&plan, &view.rules).await?;
        let (name, buy_in) = (NAME.check(name)?, view.rules.min_bet * BANKROLL);
        let is_free = |seat: &Seat| view.seats.iter().all(|taken| taken.seat != *seat);
        let seat = seat.or_else(|| Seat::ALL.into_iter().rfind(is_free)).unwrap_or(Seat::FIRST);
        let bot = Some(Arc::new(plan));
        // The same player's same command is a repeat, which the table knows.
        let sit = |player| {
            let order = PlayerOrder::Sit { seat, buy_in };
            let who = Occupant { player, name: name.clone(), bot: bot.clone() };
            Input::Player(who, PlayerCommand { id: "sit".to_owned(), order })
        };
        let id = order_id(id)?.map(|id| format!("{} {id}", view.id));
        let stand_in = stand_in(&id.clone().unwrap_or_else(|| format!("{} {seat}", view.seq)));
        let player = match view.id {
            TableId::Practice(_) => stand_in,
            TableId::House(_) => {
                // A seat that would be refused earns no grant.
                let try_seat = || {
                    table
                        .snapshot()
                        .table
                        .step(sit(stand_in), system::now(), self.entropy)
                        .map(drop)
                };
                self.admit_bot(&name, buy_in, id.as_deref(), try_seat).await?
            }
        };
        table.input(sit(player)).await
    }
}

/// The number of a bot with no account behind it. No real player's is below zero.
fn stand_in(order: &str) -> PlayerId {
    PlayerId(-1 - sha256(&[order.as_bytes()]).short() as i64)
}
