//! Seating bots, at any table.

use std::sync::Arc;

use cutcard_core::Seat;
use cutcard_floor::BotSeat;
use cutcard_table::record::BotPlan;
use cutcard_table::{Error, TableId, View};
use tokio::task::spawn_blocking;

use super::House;
use crate::running::TableHandle;
use crate::system;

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
        let (view, name, id) = (table.view(), name.to_owned(), id.map(str::to_owned));
        let bot = spawn_blocking(move || BotSeat::new(&view, seat, &name, plan, id.as_deref()));
        let bot = bot.await.map_err(Error::unavailable)??;
        let player = match table.view().id {
            TableId::Practice(_) => bot.stand_in,
            TableId::Room(..) => return Err(Error::forbidden("a room's host seats its bots")),
            TableId::House(_) => {
                // A seat that would be refused earns no grant.
                let try_seat = || {
                    let sit = bot.sit(bot.stand_in);
                    table.snapshot().table.step(sit, system::now(), self.entropy).map(drop)
                };
                self.admit_bot(&bot.name, bot.buy_in, bot.id.as_deref(), try_seat).await?
            }
        };
        table.input(bot.sit(player)).await
    }
}
