//! Setting a player's own limits.

use cutcard_table::record::{Actor, HouseEvent};
use cutcard_table::{Error, Limits, PlayerId};

use super::House;
use crate::books::{Allowance, own_limits};
use crate::database::{params, to_json};
use crate::system;

impl House {
    /// Sets a player's own limits. What is tighter holds at once, and the rest in 24 hours.
    pub async fn set_limits(&self, player: PlayerId, asked: Limits) -> Result<Allowance, Error> {
        asked.check()?;
        let (mut change, now) = (self.store.change_house().await?, system::now());
        let before = own_limits(&mut change.tx, player, now).await?;
        let limits = before.after_asking(asked, now);
        if limits == before {
            drop(change);
        } else {
            let sql = "INSERT INTO limits (player, limits) VALUES (?, ?)
                ON CONFLICT (player) DO UPDATE SET limits = excluded.limits";
            change.tx.run(sql, &params![player, &to_json(&limits)?]).await?;
            change.record(Actor::Player(player), HouseEvent::LimitsSet { player, limits }).await?;
            self.store.clear_caches().await;
            // A table that runs elsewhere looks at the limits again before it deals.
            for table in self.profile(player).await?.tables {
                if let Some(table) = self.floor.running(table.number()?) {
                    table.review_limits().await;
                }
            }
        }
        self.books().allowance(player).await
    }
}
