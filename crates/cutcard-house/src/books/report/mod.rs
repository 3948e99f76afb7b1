//! Reports by table, player, kind of bet or period, summed from the takings.

mod figures;
mod lines;
mod request;
mod spreadsheet;

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use cutcard_core::{BetKind, Rules};
use cutcard_lab::Odds;
use cutcard_table::{Error, Millis, TableId};
use serde::Serialize;
use utoipa::ToSchema;

use super::Books;
use super::rounds::table_name;
use crate::database::{Transaction, params};
use figures::Sum;
pub use figures::{Expectation, Figures};
use lines::{Line, players_left_out, select};
use request::Calendar;
pub use request::{Grouping, ReportRequest};

/// How the house has done.
#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
pub struct HouseReport {
    /// What each row stands for.
    pub by: Grouping,
    /// Players by what they wagered, the most first; anything else in its own order.
    pub rows: Vec<ReportRow>,
    /// The players past `top`, who have no row. They still count in the totals.
    pub left_out: u64,
    /// Antes, splits and doubles together. They have an expected hold only as one.
    pub main_game: Figures,
    /// Everything. A round counts once, however many played it.
    pub total: Figures,
}

/// One table, player, kind of bet or period.
#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
pub struct ReportRow {
    /// The table's or the player's number, the kind of bet, or the period's start.
    pub key: String,
    /// What people call it.
    pub name: String,
    /// When the period starts, in a report by period.
    pub start: Option<Millis>,
    /// How it went.
    #[serde(flatten)]
    pub figures: Figures,
}

impl Books {
    /// A report. `edges` is asked once about each set of rules in it, with no database held open;
    /// where it has no answer, the rows that it touches have no expected hold.
    pub async fn report<F: Future<Output = Option<Odds>>>(
        &self,
        request: &ReportRequest,
        edges: impl Fn(Rules) -> F,
    ) -> Result<HouseReport, Error> {
        let calendar = Calendar::new(request.zone.as_deref())?;
        let period = calendar.covered(request)?;
        let mut tx = self.readers.snapshot().await?;
        // An empty report of a table or a player that there never was would mislead.
        if let Some(table) = request.table {
            table_name(&mut tx, table).await?;
        }
        if let Some(player) = request.player {
            player_name(&mut tx, player.0).await?;
        }
        let mut lines = select(&mut tx, request, request.by, &period).await?;
        // Players share rounds, so their rows cannot be added up to count them.
        let mut whole = match request.by {
            Grouping::Player => Some(select(&mut tx, request, Grouping::Bet, &period).await?),
            _ => None,
        };
        let labels = labels(&mut tx, request.by, &calendar, &lines).await?;
        let rule_sets = rule_sets(&mut tx, whole.as_ref().unwrap_or(&lines)).await?;
        let left_out = players_left_out(&mut tx, request, &period).await?;
        drop(tx);

        for (&id, rules) in &rule_sets {
            let edges = edges(rules.clone()).await;
            let all = lines.iter_mut().chain(whole.iter_mut().flatten());
            all.filter(|line| line.rules == id).for_each(|line| line.price(edges.as_ref(), rules));
        }
        let whole = whole.as_ref().unwrap_or(&lines);
        let total = add_up(whole.iter());
        let rows = match request.by {
            Grouping::Bet => rows_by_bet(&lines, &total, &rule_sets),
            by => rows_by_label(by, &lines, &labels),
        };
        let main_game = add_up(whole.iter().filter(|line| line.bet.is_main())).figures();
        Ok(HouseReport { by: request.by, rows, left_out, main_game, total: total.figures() })
    }
}

/// Every round has an ante, so the antes count the rounds.
fn add_up<'a>(lines: impl Iterator<Item = &'a Line>) -> Sum {
    let mut sum = Sum::default();
    lines.for_each(|line| sum.add(&line.sum, line.bet == BetKind::Ante));
    sum
}

fn rows_by_bet(lines: &[Line], total: &Sum, rule_sets: &HashMap<i64, Rules>) -> Vec<ReportRow> {
    let pace = total.figures().rounds_per_hour;
    let row = |(bet, rules): (BetKind, i64)| {
        let mut sum = Sum::default();
        lines.iter().filter(|line| line.bet == bet).for_each(|line| sum.add(&line.sum, true));
        let mut figures = sum.figures();
        figures.rounds_per_hour = pace.map(|pace| pace * sum.rounds as f64 / total.rounds as f64);
        figures.expected = figures.expected.filter(|_| !bet.is_main());
        let mut name = rule_sets.get(&rules).map_or(bet.to_string(), |it| it.name_of(bet).into());
        name.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
        ReportRow { key: bet.key().into(), name, start: None, figures }
    };
    // Tables may give one key several titles. The row has the title that took the most money.
    let mut by_stakes = Vec::from_iter(lines);
    by_stakes.sort_by_key(|line| (line.sum.wagered, line.rules));
    let named_by = BTreeMap::from_iter(by_stakes.iter().map(|line| (line.bet, line.rules)));
    named_by.into_iter().map(row).collect()
}

/// A row's place and name: a table's or a player's number, or a period's start.
type Label = (i64, String);

fn rows_by_label(by: Grouping, lines: &[Line], labels: &HashMap<i64, Label>) -> Vec<ReportRow> {
    let mut sums = BTreeMap::<&Label, Sum>::new();
    for (line, label) in lines.iter().filter_map(|line| Some((line, labels.get(&line.group)?))) {
        sums.entry(label).or_default().add(&line.sum, line.bet == BetKind::Ante);
    }
    let is_period = !matches!(by, Grouping::Table | Grouping::Player);
    let rows = sums.into_iter().map(|((place, name), sum)| ReportRow {
        key: if is_period { name.clone() } else { place.to_string() },
        name: name.clone(),
        start: is_period.then_some(Millis(*place)),
        figures: sum.figures(),
    });
    let mut rows: Vec<_> = rows.collect();
    if by == Grouping::Player {
        rows.sort_by_key(|row| Reverse(row.figures.wagered));
    }
    rows
}

async fn player_name(tx: &mut Transaction, player: i64) -> Result<String, Error> {
    let row = tx.one("SELECT name FROM players WHERE id = ?", &params![player]).await?;
    row.ok_or_else(|| Error::not_found(format_args!("there is no player {player}")))?.get(0)
}

async fn labels(
    tx: &mut Transaction,
    by: Grouping,
    calendar: &Calendar,
    lines: &[Line],
) -> Result<HashMap<i64, Label>, Error> {
    let mut labels = HashMap::new();
    for &Line { group, .. } in lines.iter().filter(|line| line.bet == BetKind::Ante) {
        let label = match by {
            Grouping::Bet => break,
            Grouping::Table => (group, table_name(tx, TableId::House(group)).await?),
            Grouping::Player => (group, player_name(tx, group).await?),
            _ => {
                let (start, name) = calendar.period(by, group).map_err(Error::damaged)?;
                (start.0, name)
            }
        };
        labels.insert(group, label);
    }
    Ok(labels)
}

async fn rule_sets(tx: &mut Transaction, lines: &[Line]) -> Result<HashMap<i64, Rules>, Error> {
    let mut rule_sets = HashMap::new();
    for line in lines {
        if !rule_sets.contains_key(&line.rules)
            && let Some(row) =
                tx.one("SELECT rules FROM rule_sets WHERE id = ?", &params![line.rules]).await?
        {
            rule_sets.insert(line.rules, row.json(0)?);
        }
    }
    Ok(rule_sets)
}
