//! Summing the takings that a report covers.

use std::ops::Range;

use cutcard_core::{BetKind, Rules};
use cutcard_lab::Odds;
use cutcard_table::{Error, Millis};

use super::figures::Sum;
use super::{Grouping, ReportRequest};
use crate::books::periods::{QUARTER, slot_of};
use crate::books::takings::{MOST_EXPOSURE, bet_named};
use crate::database::{Transaction, Value, params};

/// The takings of one kind of bet under one set of rules, for a table, a player or a quarter of
/// an hour.
pub(super) struct Line {
    pub(super) group: i64,
    pub(super) rules: i64,
    pub(super) bet: BetKind,
    pub(super) sum: Sum,
    exposure: f64,
}

impl Line {
    pub(super) fn price(&mut self, odds: Option<&Odds>, rules: &Rules) {
        if let Some(edge) = odds.and_then(|odds| odds.of_bet(self.bet, rules)) {
            self.sum.mean = -edge.ev * self.sum.wagered.cents() as f64;
            self.sum.variance = edge.variance * self.exposure;
        }
    }
}

/// The rows that a request covers, as the end of a query and its parameters.
fn covered(
    request: &ReportRequest,
    by: Grouping,
    period: &Range<Millis>,
) -> Result<(String, Vec<Value>), Error> {
    let mut params: Vec<Value> =
        params![slot_of(period.start), slot_of(period.end), period.start, period.end].into();
    params.extend(request.player.map(Value::from));
    params.extend(request.table.map(|table| table.number()).transpose()?.map(Value::from));
    let whose = match (request.player, by) {
        (Some(_), _) => "player = ?",
        (None, Grouping::Player) => "player > 0",
        (None, _) => "player = 0",
    };
    let table = if request.table.is_some() { "AND table_id = ?" } else { "" };
    let when = "slot >= ? AND slot <= ? AND first_at >= ? AND first_at < ?";
    Ok((format!("FROM takings WHERE {when} AND {whose} {table}"), params))
}

pub(super) async fn select(
    tx: &mut Transaction,
    request: &ReportRequest,
    by: Grouping,
    period: &Range<Millis>,
) -> Result<Vec<Line>, Error> {
    let (mut from, mut params) = covered(request, by, period)?;
    if let (Grouping::Player, Some(top)) = (by, request.top) {
        from = format!(
            "{from} AND player IN
            (SELECT player {from} GROUP BY player ORDER BY SUM(wagered) DESC, player LIMIT ?)"
        );
        params.extend_from_within(..);
        params.push(Value::from(i64::from(top)));
    }
    let group = match by {
        Grouping::Table | Grouping::Bet => "table_id",
        Grouping::Player => "player",
        _ => &format!("slot * 2 + first_at / {QUARTER} % 2"),
    };
    let sums = ["rounds", "rounds - 1", "last_at - first_at", "wagered", "paid"]
        .map(|column| format!("CAST(SUM({column}) AS BIGINT)"))
        .join(", ");
    let sql = format!(
        "SELECT {group}, rules, bet, {sums}, SUM(CAST(exposure AS DOUBLE PRECISION)), MAX(exposure)
        {from} GROUP BY {group}, rules, bet"
    );
    let rows = tx.all(&sql, &params).await?;
    let lines = rows.iter().map(|row| {
        let sum = Sum {
            rounds: row.count(3)?,
            gaps: row.count(4)?,
            millis: row.count(5)?,
            wagered: row.money(6)?,
            paid: row.money(7)?,
            mean: f64::NAN,
            variance: f64::NAN,
        };
        let exposure = if row.get::<i64>(9)? < MOST_EXPOSURE { row.get(8)? } else { f64::NAN };
        let (group, rules, bet) = (row.get(0)?, row.get(1)?, bet_named(row.get(2)?)?);
        Ok(Line { group, rules, bet, sum, exposure })
    });
    lines.collect()
}

/// How many players a report by player has no row for.
pub(super) async fn players_left_out(
    tx: &mut Transaction,
    request: &ReportRequest,
    period: &Range<Millis>,
) -> Result<u64, Error> {
    let (Grouping::Player, Some(top)) = (request.by, request.top) else { return Ok(0) };
    let (from, params) = covered(request, request.by, period)?;
    let sql = format!("SELECT COUNT(DISTINCT player) {from}");
    let counted = tx.one(&sql, &params).await?;
    Ok(counted.map_or(Ok(0), |row| row.count(0))?.saturating_sub(top.into()))
}
