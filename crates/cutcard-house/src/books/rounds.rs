//! Finished rounds, read back from their tables' chains.

use std::collections::BTreeMap;

use cutcard_core::{BetKind, Card, Event, Money, Rules, Seat, Settlement, Wager};
use cutcard_table::ledger::{TableLedger, Transfer};
use cutcard_table::record::{Occupant, PitEvent, PublicEvent, TableEvent, table_before_deal};
use cutcard_table::{Error, Listing, Millis, PlayerId, Sight, TableId};
use serde::Serialize;
use utoipa::ToSchema;

use super::Books;
use super::rows::{Dealt, RoundRow};
use super::tally::decided;
use crate::database::{ENTRIES_BEFORE, Transaction, params};

/// Rounds in a page.
const PAGE: u64 = 20;

/// Entries read at once in looking back for a round's bets.
const LOOK_BACK: u64 = 32;

/// A finished round in full.
#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
pub struct Round {
    /// Who played, and how it ended.
    #[serde(flatten)]
    pub summary: RoundSummary,
    /// The rules that it was dealt under.
    pub rules: Rules,
    /// All that happened at the table, from `round_started` to `round_complete`.
    pub events: Vec<PublicEvent>,
    /// Each stake, collection and payout, with the number of the event that caused it.
    pub transfers: Vec<Transfer>,
}

/// Who played a round, and how it ended.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, ToSchema)]
pub struct RoundSummary {
    /// Where it was dealt.
    pub table: TableId,
    /// That table's name.
    pub table_name: String,
    /// Its number at that table.
    pub round: u64,
    /// When it ended.
    pub at: Millis,
    /// Whether it was called off.
    pub void: bool,
    /// The dealer's cards that were shown.
    pub dealer: Vec<Card>,
    /// The seats that were dealt to.
    pub seats: Vec<RoundSeat>,
}

/// One seat's part in a round.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, ToSchema)]
pub struct RoundSeat {
    /// Which seat.
    pub seat: Seat,
    /// The player's name at the time.
    pub player: String,
    /// The player's number.
    pub player_id: PlayerId,
    /// Whether the player is a bot.
    pub bot: bool,
    /// The seat's chips before the deal, those of `wager` included.
    pub chips: Money,
    /// Its stakes before the deal.
    pub wager: Wager,
    /// The cards of each of its hands.
    pub hands: Vec<Vec<Card>>,
    /// Whether it doubled any of them.
    pub doubled: bool,
    /// All that it staked, but for what a void round gave back.
    pub wagered: Money,
    /// What it won, less what it lost.
    pub net: Money,
}

/// A page of rounds, the latest first.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, ToSchema)]
pub struct Rounds {
    /// Up to 20 rounds.
    pub rounds: Vec<RoundSummary>,
    /// What to give as `from` for the next page; `null` on the last.
    pub next: Option<u64>,
}

impl Books {
    /// A finished round at a table of the house or of a room.
    pub async fn round(&self, table: TableId, round: u64) -> Result<Round, Error> {
        let mut tx = self.readers.snapshot().await?;
        let mut found = read(&mut tx, table, round).await?;
        if !table.is_in_a_room() {
            found.transfers = transfers(&mut tx, &found).await?;
        }
        Ok(found)
    }

    /// A player's rounds, back from the one that was their number `from`, or from their latest.
    pub async fn history(&self, player: PlayerId, from: Option<u64>) -> Result<Rounds, Error> {
        let sql = "SELECT ordinal, table_id, round FROM plays WHERE player = ? AND ordinal <= ?
            ORDER BY ordinal DESC LIMIT ?";
        self.page(sql, player.0, from, TableId::House).await
    }

    /// A table's rounds, back from number `from`, or from its latest.
    pub async fn rounds(&self, table: TableId, from: Option<u64>) -> Result<Rounds, Error> {
        let sql = "SELECT round, table_id, round FROM rounds WHERE table_id = ? AND round <= ?
            ORDER BY rounds.round DESC LIMIT ?";
        self.page(sql, table.number()?, from, |_| table).await
    }

    /// `sql` selects each round's place in the list, its table and its number.
    async fn page(
        &self,
        sql: &str,
        owner: i64,
        from: Option<u64>,
        id_of: impl Fn(i64) -> TableId,
    ) -> Result<Rounds, Error> {
        let mut tx = self.readers.snapshot().await?;
        let rows = tx.all(sql, &params![owner, from.unwrap_or(u64::MAX), PAGE + 1]).await?;
        let mut rounds = Vec::new();
        for row in rows.iter().take(PAGE as usize) {
            rounds.push(read(&mut tx, id_of(row.get(1)?), row.count(2)?).await?.summary);
        }
        Ok(Rounds { rounds, next: rows.get(PAGE as usize).map(|row| row.count(0)).transpose()? })
    }
}

pub(super) async fn table_name(tx: &mut Transaction, table: TableId) -> Result<String, Error> {
    let sql = "SELECT listing FROM listings WHERE table_id = ?";
    let row = tx.one(sql, &params![table.number()?]).await?;
    let listing = row.map(|row| row.json::<Listing>(0)).transpose()?;
    Ok(listing.filter(|listing| listing.id == table).ok_or_else(Error::no_such_table)?.name)
}

/// A round without its transfers.
async fn read(tx: &mut Transaction, id: TableId, round: u64) -> Result<Round, Error> {
    let (table, table_name) = (id.number()?, table_name(tx, id).await?);
    let sql = format!(
        "SELECT {}, (SELECT rule_sets.rules FROM rule_sets WHERE id = rounds.rules)
        FROM rounds WHERE table_id = ? AND round = ?",
        RoundRow::COLUMNS
    );
    let row = tx.one(&sql, &params![table, round]).await?.ok_or_else(|| {
        Error::not_found(format_args!("table {id} has no finished round {round}"))
    })?;
    let (rules, row): (Rules, _) = (row.json(7)?, RoundRow::read(&row)?);

    // An entry bears the number of its last event, so the round's last entry may bear a later one.
    let sql = "SELECT seq, body, hash, signature FROM entries WHERE chain = ? AND seq >= ?
        AND seq <= (SELECT MIN(seq) FROM entries WHERE chain = ? AND seq >= ?) ORDER BY seq";
    let (first, last) = row.events;
    let mut events = Vec::new();
    for entry in tx.all(sql, &params![table, first, table, last]).await? {
        let entry = entry.sealed()?.open::<TableEvent>()?;
        events
            .extend(entry.into_public_events().filter(|event| (first..=last).contains(&event.seq)));
    }
    let summary = summarise(&row, (id, table_name), &rules, &events);
    Ok(Round { summary, rules, events, transfers: Vec::new() })
}

fn summarise(
    row: &RoundRow,
    (table, table_name): (TableId, String),
    rules: &Rules,
    events: &[PublicEvent],
) -> RoundSummary {
    let played = || {
        events.iter().filter_map(|public| match &public.event {
            TableEvent::Game(event) => Some(event),
            TableEvent::Pit(_) => None,
        })
    };
    let mut seats: Vec<_> = row.seats.iter().map(|dealt| before_deal(dealt, played())).collect();
    let staked = seats.iter().map(|held| (held.seat, held.chips, Some(held.wager)));
    let mut sight = Sight { game: table_before_deal(rules.clone(), 0, staked), ..Sight::default() };
    events.iter().for_each(|public| sight.watch(&public.event));
    for seat in &mut seats {
        let Some(spot) = sight.game.spot(seat.seat) else { continue };
        seat.hands = spot.hands().iter().map(|hand| hand.cards.cards().to_vec()).collect();
        seat.doubled = spot.hands().iter().any(|hand| hand.is_doubled());
        seat.wagered = decided(spot).map(|bet| bet.stake).sum();
        seat.net = decided(spot).map(Settlement::net).sum();
    }
    RoundSummary {
        table,
        table_name,
        round: row.round,
        at: row.at,
        void: played().any(|event| *event == Event::RoundVoided),
        dealer: sight.game.dealer_hand().cards().to_vec(),
        seats,
    }
}

/// Works back from a seat's chips after the round to its chips and stakes before.
fn before_deal<'a>(dealt: &Dealt, events: impl Iterator<Item = &'a Event>) -> RoundSeat {
    let (mut chips, mut wager) = (dealt.chips, Wager::default());
    for event in events.filter(|event| event.seat() == Some(dealt.seat)) {
        match event {
            Event::ChipsAdded { chips: added, .. } => chips -= *added,
            Event::Settled(bet) => {
                chips -= bet.net();
                match bet.bet {
                    BetKind::Ante => wager.ante = bet.stake,
                    BetKind::Side(side) => {
                        wager.side = wager.side.with(side, bet.stake).unwrap_or(wager.side)
                    }
                    BetKind::Split
                    | BetKind::Double
                    | BetKind::FreeSplit
                    | BetKind::FreeDouble
                    | BetKind::Insurance => {}
                }
            }
            _ => {}
        }
    }
    RoundSeat {
        seat: dealt.seat,
        player: dealt.name.clone(),
        player_id: dealt.player,
        bot: dealt.bot,
        chips,
        wager,
        hands: Vec::new(),
        doubled: false,
        wagered: Money::ZERO,
        net: Money::ZERO,
    }
}

async fn transfers(tx: &mut Transaction, round: &Round) -> Result<Vec<Transfer>, Error> {
    let (mut ledger, mut transfers) = (TableLedger::new(round.summary.table), Vec::new());
    for seat in &round.summary.seats {
        let occupant = Occupant { player: seat.player_id, name: seat.player.clone(), bot: None };
        ledger.post(0, &PitEvent::SeatTaken { seat: seat.seat, occupant }.into(), &mut transfers);
    }
    let bets = bets_before(tx, round).await?;
    let of_the_round = |public: &&PublicEvent| {
        matches!(public.event, TableEvent::Game(Event::Acted { .. } | Event::Settled(_)))
    };
    for public in bets.iter().chain(round.events.iter().filter(of_the_round)) {
        ledger.post(public.seq, &public.event, &mut transfers);
    }
    Ok(transfers)
}

/// The `bet_placed` event that stood for each seat when the cards came, in order.
async fn bets_before(tx: &mut Transaction, round: &Round) -> Result<Vec<PublicEvent>, Error> {
    let (table, seats) = (round.summary.table.number()?, &round.summary.seats);
    let mut before = round.events.first().map_or(0, |start| start.seq);
    let mut bets = BTreeMap::new();
    while bets.len() < seats.len() && before > 0 {
        let rows = tx.all(ENTRIES_BEFORE, &params![table, before, LOOK_BACK]).await?;
        for row in &rows {
            for public in row.sealed()?.open::<TableEvent>()?.into_public_events() {
                if let TableEvent::Game(Event::BetPlaced { seat, .. }) = public.event
                    && seats.iter().any(|dealt| dealt.seat == seat)
                {
                    bets.entry(seat).or_insert(public);
                }
            }
        }
        before = rows.last().map_or(Ok(0), |oldest| oldest.count(0))?;
    }
    let mut bets: Vec<_> = bets.into_values().collect();
    bets.sort_by_key(|bet| bet.seq);
    Ok(bets)
}
