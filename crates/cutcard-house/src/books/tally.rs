//! What a player's rounds add up to.

use cutcard_core::{BetKind, Money, Outcome, Reason, Settlement, Spot};
use cutcard_table::{Error, Millis, PlayerId};
use serde::Serialize;
use utoipa::ToSchema;

use crate::database::{Row, Value, params};

/// The slot of a player's tally for all time.
pub(super) const ALL_TIME: i64 = 0;

/// The slot of the tally that holds this moment. Half-hours up to the epoch's first make way for
/// all time.
pub(super) fn slot_of(at: Millis) -> i64 {
    let slot = super::periods::slot_of(at);
    slot - i64::from(slot <= ALL_TIME)
}

/// The columns of `tallies`, as [`Tally::params`] writes them and [`Tally::read`] reads them.
pub(super) const COLUMNS: &str = "player, slot, first_at, last_at, rounds, won, lost, pushed,
    naturals, doubles, splits, wagered, net, best, worst";

/// What some of a player's rounds add up to. A bet that a void round gave back counts for nothing.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, ToSchema)]
pub struct Tally {
    /// When the first of the rounds ended; 0 if there are none.
    pub first_at: Millis,
    /// When the last of them ended; 0 if there are none.
    pub last_at: Millis,
    /// Rounds played, in however many seats.
    pub rounds: u64,
    /// Hands won. Each hand of a split counts.
    pub won: u64,
    /// Hands lost or surrendered.
    pub lost: u64,
    /// Hands pushed.
    pub pushed: u64,
    /// Naturals, whatever the dealer had.
    pub naturals: u64,
    /// Hands doubled.
    pub doubles: u64,
    /// Pairs split.
    pub splits: u64,
    /// Every stake of the player's own: antes, splits, doubles, insurance and side bets.
    pub wagered: Money,
    /// What was won, less what was lost.
    pub net: Money,
    /// The net of the best round.
    pub best: Money,
    /// The net of the worst round.
    pub worst: Money,
}

/// A seat's bets that were decided, and not given back by a void round.
pub(super) fn decided(spot: &Spot) -> impl Iterator<Item = &Settlement> {
    spot.settlements().iter().filter(|bet| bet.reason != Reason::Void)
}

impl Tally {
    /// One round of a player who held these seats.
    pub(super) fn of_round<'a>(at: Millis, spots: impl Iterator<Item = &'a Spot>) -> Tally {
        let mut tally = Tally { first_at: at, last_at: at, rounds: 1, ..Tally::default() };
        for spot in spots {
            decided(spot).for_each(|bet| tally.count(spot, bet));
        }
        Tally { best: tally.net, worst: tally.net, ..tally }
    }

    fn count(&mut self, spot: &Spot, bet: &Settlement) {
        self.wagered += bet.stake;
        self.net += bet.net();
        self.doubles += u64::from(matches!(bet.bet, BetKind::Double | BetKind::FreeDouble));
        self.splits += u64::from(matches!(bet.bet, BetKind::Split | BetKind::FreeSplit));
        // Each hand has exactly one bet of these kinds.
        if matches!(bet.bet, BetKind::Ante | BetKind::Split | BetKind::FreeSplit) {
            let hand = spot.hands().get(usize::from(bet.hand));
            self.naturals += u64::from(hand.is_some_and(|hand| hand.is_natural()));
            match bet.outcome {
                Outcome::Won => self.won += 1,
                Outcome::Push => self.pushed += 1,
                Outcome::Lost | Outcome::Surrendered => self.lost += 1,
            }
        }
    }

    /// Hands that were won, lost or pushed.
    pub fn hands(&self) -> u64 {
        self.won + self.lost + self.pushed
    }

    pub(super) fn add(&mut self, more: &Tally) {
        if self.rounds == 0 {
            *self = *more;
        } else if more.rounds > 0 {
            *self = Tally {
                first_at: self.first_at.min(more.first_at),
                last_at: self.last_at.max(more.last_at),
                rounds: self.rounds + more.rounds,
                won: self.won + more.won,
                lost: self.lost + more.lost,
                pushed: self.pushed + more.pushed,
                naturals: self.naturals + more.naturals,
                doubles: self.doubles + more.doubles,
                splits: self.splits + more.splits,
                wagered: self.wagered + more.wagered,
                net: self.net + more.net,
                best: self.best.max(more.best),
                worst: self.worst.min(more.worst),
            };
        }
    }

    pub(super) fn params(&self, player: PlayerId, slot: i64) -> [Value; 15] {
        let Tally { first_at, last_at, rounds, won, lost, pushed, .. } = *self;
        let Tally { naturals, doubles, splits, wagered, net, best, worst, .. } = *self;
        params![
            player, slot, first_at, last_at, rounds, won, lost, pushed, naturals, doubles, splits,
            wagered, net, best, worst
        ]
    }

    pub(super) fn read(row: &Row) -> Result<Tally, Error> {
        Ok(Tally {
            first_at: Millis(row.get(2)?),
            last_at: Millis(row.get(3)?),
            rounds: row.count(4)?,
            won: row.count(5)?,
            lost: row.count(6)?,
            pushed: row.count(7)?,
            naturals: row.count(8)?,
            doubles: row.count(9)?,
            splits: row.count(10)?,
            wagered: row.money(11)?,
            net: row.money(12)?,
            best: row.money(13)?,
            worst: row.money(14)?,
        })
    }
}
