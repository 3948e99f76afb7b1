//! What each kind of bet took and paid.

use cutcard_core::{BetKind, LooksAt, Money, Rules, Spot};
use cutcard_table::{Error, Millis, PlayerId};

use super::tally::decided;
use crate::database::{Row, Value, params};

/// Stands for all the players at a table together.
pub(super) const WHOLE_TABLE: PlayerId = PlayerId(0);

/// Where exposure stops growing, so that no stake can overflow a column and stop a table.
pub(super) const MOST_EXPOSURE: i64 = i64::MAX / 2;

/// The columns of `takings`, as [`Takings::params`] writes them and [`Takings::read`] reads them.
/// Schema 1 lacks the quarter, which follows them.
pub(super) const COLUMNS: &str =
    "slot, player, table_id, rules, bet, first_at, last_at, rounds, wagered, paid, exposure";

pub(super) fn bet_named(name: &str) -> Result<BetKind, Error> {
    serde_json::from_value(name.into())
        .map_err(|_| Error::damaged("the takings have an unknown kind of bet"))
}

/// How closely two seats' bets of this kind rise and fall together in one round, in per cent.
///
/// Hands meet the same dealer: about 0.48 of covariance against 1.30 of variance. Insurance is
/// one bet on one card. So is a side bet on the dealer, and the others hang on each seat's cards.
fn correlation(bet: BetKind, rules: &Rules) -> i128 {
    match bet {
        BetKind::Insurance => 100,
        BetKind::Side(bet)
            if rules.side_bets.get(&bet).is_some_and(|bet| bet.looks_at == LooksAt::Dealer) =>
        {
            100
        }
        BetKind::Side(_) => 0,
        BetKind::Ante
        | BetKind::Split
        | BetKind::Double
        | BetKind::FreeSplit
        | BetKind::FreeDouble => 37,
    }
}

/// Which row of the takings a bet belongs in.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct TakingsKey {
    pub(super) slot: i64,
    pub(super) player: PlayerId,
    pub(super) table: i64,
    pub(super) rules: i64,
    pub(super) bet: BetKind,
    pub(super) quarter: i64,
}

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Takings {
    first_at: Millis,
    last_at: Millis,
    /// The rounds in which the bet was made.
    rounds: u64,
    wagered: Money,
    paid: Money,
    /// What it is by today's [`correlation`], and the least and most that any other would give.
    exposure: [i64; 3],
}

impl Takings {
    /// One round's bets of this kind in these seats, if they made any.
    pub(super) fn of_round<'a>(
        at: Millis,
        kind: BetKind,
        rules: &Rules,
        spots: impl Iterator<Item = &'a Spot>,
    ) -> Option<Takings> {
        let mut takings = Takings { first_at: at, last_at: at, rounds: 1, ..Takings::default() };
        let square = |stake: Money| i128::from(stake.cents()).pow(2);
        let (mut squares, mut is_made) = (0, false);
        for bet in spots.flat_map(decided).filter(|bet| bet.bet == kind) {
            is_made = true;
            takings.wagered += bet.stake;
            takings.paid += bet.paid;
            squares += square(bet.stake);
        }
        let shared = square(takings.wagered) - squares;
        takings.exposure = [correlation(kind, rules), 0, 100]
            .map(|percent| (squares + shared * percent / 100).min(MOST_EXPOSURE.into()) as i64);
        // The antes count the rounds, so they have a row even for a void one.
        (kind == BetKind::Ante || is_made).then_some(takings)
    }

    pub(super) fn add(&mut self, more: &Takings) {
        self.first_at =
            if self.rounds == 0 { more.first_at } else { self.first_at.min(more.first_at) };
        self.last_at = self.last_at.max(more.last_at);
        self.rounds += more.rounds;
        self.wagered += more.wagered;
        self.paid += more.paid;
        for (exposure, more) in self.exposure.iter_mut().zip(more.exposure) {
            *exposure = exposure.saturating_add(more).min(MOST_EXPOSURE);
        }
    }

    /// Whether a stored row fits these bets. Its exposure rests on an assumption that a later
    /// release may change, so that need only lie within what the stakes allow.
    pub(super) fn allows(&self, stored: &Takings) -> bool {
        let facts = |it: &Takings| (it.first_at, it.last_at, it.rounds, it.wagered, it.paid);
        let [_, least, most] = self.exposure;
        facts(self) == facts(stored) && (least..=most).contains(&stored.exposure[0])
    }

    pub(super) fn params(&self, key: &TakingsKey) -> [Value; 12] {
        let TakingsKey { slot, player, table, rules, bet, quarter } = *key;
        let Takings { first_at, last_at, rounds, wagered, paid, exposure: [exposure, ..] } = *self;
        params![
            slot,
            player,
            table,
            rules,
            bet.key(),
            first_at,
            last_at,
            rounds,
            wagered,
            paid,
            exposure,
            quarter
        ]
    }

    pub(super) fn read(row: &Row) -> Result<(TakingsKey, Takings), Error> {
        let key = TakingsKey {
            slot: row.get(0)?,
            player: PlayerId(row.get(1)?),
            table: row.get(2)?,
            rules: row.get(3)?,
            bet: bet_named(row.get(4)?)?,
            quarter: row.get(11)?,
        };
        let takings = Takings {
            first_at: Millis(row.get(5)?),
            last_at: Millis(row.get(6)?),
            rounds: row.count(7)?,
            wagered: row.money(8)?,
            paid: row.money(9)?,
            exposure: [row.get(10)?; 3],
        };
        Ok((key, takings))
    }
}
