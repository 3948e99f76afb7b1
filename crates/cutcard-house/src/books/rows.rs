//! The rows that finished rounds make. Posting stores them, and an audit makes them again.

use std::collections::{BTreeMap, BTreeSet};

use cutcard_core::{BetKind, Money, Rules, Seat, Spot};
use cutcard_table::{Error, FinishedRound, Millis, PlayerId, sha256};
use serde::{Deserialize, Serialize};

use super::periods::{quarter_of, slot_of};
use super::takings::{Takings, TakingsKey, WHOLE_TABLE};
use super::tally::{self, ALL_TIME, Tally};
use crate::database::Row;

/// The id under which a set of rules is stored.
pub(super) fn rule_set(rules: &Rules) -> i64 {
    let hash = sha256(&[rules.json().as_bytes()]).0;
    i64::from_be_bytes(std::array::from_fn(|place| hash[place]))
}

/// A seat that was dealt to: what its round's own events do not say.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Dealt {
    pub(super) seat: Seat,
    pub(super) player: PlayerId,
    pub(super) name: String,
    pub(super) bot: bool,
    /// Its chips once the round was settled.
    pub(super) chips: Money,
}

#[derive(Debug, Hash)]
pub(super) struct RoundRow {
    pub(super) table: i64,
    pub(super) round: u64,
    pub(super) at: Millis,
    /// The numbers of its first and last events.
    pub(super) events: (u64, u64),
    pub(super) rules: i64,
    pub(super) seats: Vec<Dealt>,
}

impl RoundRow {
    pub(super) const COLUMNS: &str = "table_id, round, at, first_seq, last_seq, rules, seats";

    pub(super) fn read(row: &Row) -> Result<RoundRow, Error> {
        Ok(RoundRow {
            table: row.get(0)?,
            round: row.count(1)?,
            at: Millis(row.get(2)?),
            events: (row.count(3)?, row.count(4)?),
            rules: row.get(5)?,
            seats: row.json(6)?,
        })
    }
}

/// One player's part in one round.
#[derive(Debug, Clone, Copy, Hash)]
pub(super) struct Play {
    pub(super) player: PlayerId,
    pub(super) at: Millis,
    pub(super) table: i64,
    pub(super) round: u64,
    pub(super) net: Money,
}

/// Totals in order of key, so that two nodes never wait for each other's rows.
#[derive(Default)]
pub(super) struct Totals {
    pub(super) tallies: BTreeMap<(PlayerId, i64), Tally>,
    pub(super) takings: BTreeMap<TakingsKey, Takings>,
    pub(super) rule_sets: BTreeMap<i64, Rules>,
}

impl Totals {
    /// Adds a round, and returns the rows that are its own.
    pub(super) fn add(&mut self, finished: &FinishedRound) -> Result<(RoundRow, Vec<Play>), Error> {
        let FinishedRound { round, at, events, .. } = *finished;
        let rules = rule_set(&finished.rules);
        self.rule_sets.insert(rules, finished.rules.clone());
        let (table, slot) = (finished.table.number()?, slot_of(at));
        let quarter = if finished.format == 1 { 0 } else { quarter_of(at).rem_euclid(2) };
        let seats = finished.seats.iter().map(|(seat, who, spot)| Dealt {
            seat: *seat,
            player: who.player,
            name: who.name.clone(),
            bot: who.bot.is_some(),
            chips: spot.chips(),
        });
        let row = RoundRow { table, round, at, events, rules, seats: seats.collect() };
        // A room's rounds can be looked up, but its chips are in no total.
        if finished.table.is_in_a_room() {
            return Ok((row, Vec::new()));
        }
        let mut players: Vec<_> = finished.seats.iter().map(|(_, who, _)| who.player).collect();
        players.sort_unstable();
        players.dedup();

        for player in players.iter().copied().chain([WHOLE_TABLE]) {
            let made = spots_of(finished, player).flat_map(Spot::settlements).map(|it| it.bet);
            for bet in BTreeSet::from_iter(made.chain([BetKind::Ante])) {
                let spots = spots_of(finished, player);
                if let Some(takings) = Takings::of_round(at, bet, &finished.rules, spots) {
                    let key = TakingsKey { slot, player, table, rules, bet, quarter };
                    self.takings.entry(key).or_default().add(&takings);
                }
            }
        }
        let plays = players.into_iter().map(|player| {
            let tally = Tally::of_round(at, spots_of(finished, player));
            for slot in [ALL_TIME, tally::slot_of(at)] {
                self.tallies.entry((player, slot)).or_default().add(&tally);
            }
            Play { player, at, table, round, net: tally.net }
        });
        Ok((row, plays.collect()))
    }
}

fn spots_of(round: &FinishedRound, player: PlayerId) -> impl Iterator<Item = &Spot> {
    let seats = round.seats.iter();
    seats
        .filter(move |(_, who, _)| player == WHOLE_TABLE || who.player == player)
        .map(|seat| &seat.2)
}
