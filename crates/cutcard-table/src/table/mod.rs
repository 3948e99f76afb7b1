//! A table of the house, as a pure state machine with time as an input.
//!
//! It wraps the engine with what a casino adds: who sits where, timers, provably fair shoes and
//! the pit boss's orders. Its state is a fold over its events and the house's seeds.

mod absence;
mod checkpoint;
mod early;
mod fold;
mod frames;
mod listing;
mod order;
mod pit;
mod players;
mod practice;
mod queueing;
mod reactions;
mod room_play;
mod sealing;
mod seen_rounds;
mod settings;
mod shoes;
mod shuffling;
mod step;
#[cfg(test)]
mod tests;
mod timers;
mod view;
mod viewing;

use std::collections::BTreeSet;

use cutcard_core::{Rules, Seat, Spot, Table};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::clock::Millis;
use crate::fairness::HouseSeed;
use crate::ids::{PlayerId, TableId};
use crate::ledger::TableLedger;
use crate::record::{Bans, Departure, Occupant, Queue, Sight, Timing, Tournament};
pub use listing::Listing;
pub(crate) use listing::Seating;
pub use order::{Answer, PitCommand, PitOrder, PlayerCommand, PlayerOrder, Seen, Stakes};
pub use practice::ChosenCards;
pub use room_play::RoomOrder;
use sealing::Secret;
pub use sealing::{OwnBet, OwnMove, OwnSecrets};
pub use seen_rounds::{MOST_ROUNDS_REVIEWED, SeenRound, SeenRounds};
pub use settings::{RulesRequest, Settings};
use shoes::Shoes;
pub use step::{Input, Restart, Step};
use timers::Clocks;
pub use view::{
    DealerView, HandView, Prompt, RoomTableView, SeatView, ShoeView, Unavailable, Update, View,
};

/// Whether a table deals.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// It does.
    Open,
    /// It finishes its round and waits for the pit boss.
    Paused,
    /// It finishes its round and closes.
    Closing,
    /// It has closed for good.
    Closed,
}

/// A table as its events so far leave it.
#[derive(Debug, Clone)]
pub struct HouseTable {
    id: TableId,
    owner: Option<PlayerId>,
    name: String,
    status: Status,
    timing: Timing,
    next_rules: Option<Rules>,
    sight: Sight,
    sitters: [Option<Sitter>; Seat::COUNT],
    bans: Bans,
    queue: Queue,
    /// What a room's table plays for, and the seed that seals its bets.
    tournament: Option<Tournament>,
    sealing_seed: Option<HouseSeed>,
    shoes: Shoes,
    clocks: Clocks,
    ledger: TableLedger,
    /// The number of the last event.
    seq: u64,
    /// The number of the last event that a reader could start from.
    checkpoint: u64,
    /// The number of the event that started the latest round.
    round_start: u64,
    /// The cards that a practice table deals next.
    chosen: Option<ChosenCards>,
}

/// What the house knows about a seat's occupant.
#[derive(Debug, Clone)]
struct Sitter {
    occupant: Occupant,
    ready: bool,
    leaving: Option<Departure>,
    away: bool,
    secret: Option<Secret>,
    /// When the player may react as often as anyone again.
    calm_at: Millis,
    /// How many commands the player has given since the last deal.
    commands: u32,
    idle_rounds: u32,
    last_active: Millis,
    /// The number of the seat's latest prompt, and when the player could first see it.
    turn: u64,
    asked_at: Millis,
}

impl Sitter {
    fn is_bot(&self) -> bool {
        self.occupant.bot.is_some()
    }
}

/// A round that has just ended, for the books.
#[derive(Debug, Clone)]
pub struct FinishedRound {
    /// Where it was dealt.
    pub table: TableId,
    /// Its number there.
    pub round: u64,
    /// When it ended.
    pub at: Millis,
    /// The format of the entry that ended it.
    pub format: u32,
    /// The numbers of the round's first and last events.
    pub events: (u64, u64),
    /// The rules that it was dealt under.
    pub rules: Rules,
    /// The seats that were dealt to.
    pub seats: Vec<(Seat, Occupant, Spot)>,
}

impl FinishedRound {
    pub(crate) fn new<'a>(
        table: TableId,
        game: &Table,
        occupants: impl Iterator<Item = (Seat, &'a Occupant)>,
        at: Millis,
        format: u32,
        events: (u64, u64),
    ) -> FinishedRound {
        let dealt_to = occupants.filter_map(|(seat, occupant)| {
            let spot = game.spot(seat).filter(|spot| !spot.hands().is_empty())?;
            Some((seat, occupant.clone(), spot.clone()))
        });
        let (round, rules) = (game.round(), game.rules().clone());
        FinishedRound { table, round, at, format, events, rules, seats: dealt_to.collect() }
    }
}

impl HouseTable {
    /// The table's id.
    pub fn id(&self) -> TableId {
        self.id
    }

    /// Whether it deals.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The number of its last event.
    pub fn seq(&self) -> u64 {
        self.seq
    }

    /// The time of the latest entry.
    pub fn last_step(&self) -> Millis {
        self.clocks.now
    }

    /// Whether its chips are its players' money, which those of practice and of a room are not.
    pub fn is_for_money(&self) -> bool {
        self.owner.is_none() && self.tournament.is_none()
    }

    /// Whose it is, if it is for practice.
    pub fn owner(&self) -> Option<PlayerId> {
        self.owner
    }

    /// The engine's table.
    pub fn game(&self) -> &Table {
        &self.sight.game
    }

    /// What someone who watched every card knows of it.
    pub fn sight(&self) -> Sight {
        self.sight.clone()
    }

    /// The people, and no bots, whose seats pass the test. Each comes once.
    pub fn people_with(&self, test: impl Fn(Seat) -> bool) -> BTreeSet<PlayerId> {
        let seats = self.people().filter(|(seat, _)| test(*seat));
        seats.map(|(_, sitter)| sitter.occupant.player).collect()
    }

    /// The number of the event that started the latest round.
    pub fn round_start(&self) -> u64 {
        self.round_start
    }

    /// Whether the player holds a seat.
    pub fn has_seated(&self, player: PlayerId) -> bool {
        !self.seats_of(player).is_empty()
    }

    /// Whether bots should bet now. Outside a room they wait for a person to, so that a table never
    /// plays by itself.
    pub fn awaits_bots_bets(&self) -> bool {
        self.status == Status::Open && self.clocks.first_bet.is_some()
    }

    /// The number of the seat's open prompt, and when a bot should answer it to keep the pace.
    pub fn bots_turn(&self, seat: Seat) -> Option<(u64, Millis)> {
        let sitter = self.game().question(seat).and(self.sitter(seat))?;
        Some((sitter.turn, sitter.asked_at + self.timing.pace.per_card() * 2))
    }

    fn sitter(&self, seat: Seat) -> Option<&Sitter> {
        self.sitters[seat.index()].as_ref()
    }

    fn sitters(&self) -> impl Iterator<Item = (Seat, &Sitter)> {
        Seat::ALL.into_iter().filter_map(|seat| Some((seat, self.sitter(seat)?)))
    }

    fn people(&self) -> impl Iterator<Item = (Seat, &Sitter)> {
        self.sitters().filter(|(_, sitter)| !sitter.is_bot())
    }

    fn occupants(&self) -> impl Iterator<Item = (Seat, &Occupant)> {
        self.sitters().map(|(seat, sitter)| (seat, &sitter.occupant))
    }

    fn seating(&self) -> Seating {
        Seating::of(Seat::ALL.map(|seat| Some(&self.sitter(seat)?.occupant)))
    }

    fn seats_of(&self, player: PlayerId) -> Vec<Seat> {
        let own = self.sitters().filter(|(_, sitter)| sitter.occupant.player == player);
        own.map(|(seat, _)| seat).collect()
    }

    /// Whether more than one person is seated.
    fn is_shared(&self) -> bool {
        let mut players = self.people().map(|(_, sitter)| sitter.occupant.player);
        players.next().is_some_and(|first| players.any(|other| other != first))
    }

    /// Whether the seat has cards in a round that is not over.
    fn is_playing(&self, seat: Seat) -> bool {
        self.game().phase().in_round()
            && self.game().spot(seat).is_some_and(|spot| !spot.hands().is_empty())
    }

    /// Whether the seat has stakes down for the coming round.
    pub fn has_bet(&self, seat: Seat) -> bool {
        self.game().spot(seat).is_some_and(|spot| spot.hands().is_empty() && spot.wager().is_some())
    }
}
