//! Seating a bot.

use std::sync::Arc;

use cutcard_core::{Money, Seat};
use cutcard_table::record::{BotPlan, Occupant};
use cutcard_table::text::{NAME, order_id};
use cutcard_table::{Error, Input, PlayerCommand, PlayerId, PlayerOrder, View, sha256};

use crate::bots::spec;

/// A bot's chips, in least antes.
const BANKROLL: i64 = 100;
const LONGEST_PLAN: usize = 16 << 10;

/// A bot who is about to sit down.
pub struct BotSeat {
    /// Its name at the table.
    pub name: String,
    /// The chips that it brings.
    pub buy_in: Money,
    /// The order's id, made unique among all tables.
    pub id: Option<String>,
    /// Its number where it has no account. No real player's is below zero.
    pub stand_in: PlayerId,
    seat: Seat,
    plan: Arc<BotPlan>,
}

impl BotSeat {
    /// A bot for the last free seat, unless one is named. One who cannot play by the table's rules
    /// is refused, which takes an analysis to find out.
    pub fn new(
        view: &View,
        seat: Option<Seat>,
        name: &str,
        plan: BotPlan,
        id: Option<&str>,
    ) -> Result<BotSeat, Error> {
        if plan.player.len() + plan.chart.len() > LONGEST_PLAN {
            return Err(Error::invalid("a bot's player file and chart are 16 KiB at most"));
        }
        let player = spec(&plan).read(&view.rules).map_err(Error::invalid)?;
        player.check(&view.rules).map_err(Error::invalid)?;
        let (name, buy_in) = (NAME.check(name)?, view.rules.min_bet * BANKROLL);
        let is_free = |seat: &Seat| view.seats.iter().all(|taken| taken.seat != *seat);
        let seat = seat.or_else(|| Seat::ALL.into_iter().rfind(is_free)).unwrap_or(Seat::FIRST);
        let id = order_id(id)?.map(|id| format!("{} {id}", view.id));
        let order = id.clone().unwrap_or_else(|| format!("{} {seat}", view.seq));
        let stand_in = PlayerId(-1 - sha256(&[order.as_bytes()]).short() as i64);
        Ok(BotSeat { name, buy_in, id, stand_in, seat, plan: Arc::new(plan) })
    }

    /// The command that seats it as this player. A second one is a repeat, which the table knows.
    pub fn sit(&self, player: PlayerId) -> Input {
        let order = PlayerOrder::Sit { seat: self.seat, buy_in: self.buy_in };
        let who = Occupant { player, name: self.name.clone(), bot: Some(self.plan.clone()) };
        Input::Player(who, PlayerCommand { id: "sit".to_owned(), order })
    }
}
