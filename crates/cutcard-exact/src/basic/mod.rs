//! Total-dependent basic strategy.
//!
//! A cell is shared by many holdings, so it gets the move that is best for them on average, weighted
//! by how often play reaches each. Weights and values both depend on the other cells, so a column is
//! improved until it stops changing.

mod decisions;
mod scores;

use std::array::from_fn;
use std::collections::BTreeMap;

use cutcard_core::{Doubling, Move, Rules};
use cutcard_strategy::{Cell, Chart, Entry, Reach, Row, Section, UPCARDS};

use crate::analyser::Column;
use crate::play::{Hand, Opening, Origin, Policy, Solution, Stakes, TIE};
use crate::{Analyser, AnalysisError, Splits};
use decisions::decisions;
use scores::Scores;

/// Columns settle in two or three passes. This bounds two cells that keep trading places.
const MOST_PASSES: usize = 8;

impl Analyser {
    /// Total-dependent basic strategy for these rules and this shoe. Where the rules call for them,
    /// it has sections for free and doubled hands, and cells that draw to a bonus or a Charlie.
    ///
    /// As in published charts, the move that a surrender falls back on is the one for a table without
    /// surrender: 16 against a ten is `Rh`, though a 16 of three or more cards does better to stand, on average.
    pub fn basic_strategy(&self) -> Result<Chart, AnalysisError> {
        let columns = self.by_upcard(|column| Ok((column.upcard(), generate(column)?)))?;
        Ok(chart(&self.rules, &UPCARDS, |section, row, upcard| {
            let column = columns.iter().find(|(generated, _)| *generated == upcard);
            column.map_or(unmet(section, row), |(_, chart)| chart.entry(section, row, upcard))
        }))
    }
}

/// A chart whose cells for this column's upcard are basic strategy.
pub(crate) fn generate(column: &Column) -> Result<Chart, AnalysisError> {
    let best = column.solve(Policy::Best(Splits::Cdz));
    let pairs = column.openings.iter().filter_map(|(opening, _)| opening.pair);
    let kept = Vec::from_iter(pairs.filter(|it| best.rules_out_split(it)).map(|pair| pair.value));
    let improved = |solution: &Solution| improved(column, solution, &kept);
    let mut chart = improved(&best)?;
    for _ in 1..MOST_PASSES {
        let solution = column.solve(Policy::Chart(&chart));
        let next = improved(&solution)?;
        if next == chart {
            return with_surrender(column, &solution, next);
        }
        chart = next;
    }
    with_surrender(column, &column.solve(Policy::Chart(&chart)), chart.clone())
}

/// A chart with the sections that these rules need, filled in for some upcards.
fn chart(rules: &Rules, upcards: &[u8], entry: impl Fn(Section, Row, u8) -> Entry) -> Chart {
    let is_needed = |section: &Section| match section {
        Section::Main => true,
        Section::Free => rules.free_splits && rules.max_hands > 1,
        Section::Doubled => rules.asks_after_double() && rules.double != Doubling::None,
    };
    let mut chart = Chart::from_fn(|_, _| Cell::Stand);
    for section in Section::ALL.into_iter().filter(is_needed) {
        for row in section.rows() {
            for &upcard in upcards {
                chart.set_entry(section, row, upcard, entry(section, row, upcard));
            }
        }
    }
    chart
}

/// The entry for a hand that the shoe cannot deal.
fn unmet(section: Section, row: Row) -> Entry {
    match (section, row.as_total()) {
        (Section::Doubled, _) | (_, Row::Hard(17..) | Row::Soft(18..)) => Cell::Stand.into(),
        _ => Cell::Hit.into(),
    }
}

/// The best entries, surrender aside, for a player who goes on to play as `solution` does. Pairs of
/// the values that are `kept` are never split.
fn improved(column: &Column, solution: &Solution, kept: &[u8]) -> Result<Chart, AnalysisError> {
    let (matchup, rules) = (solution.matchup, solution.matchup.rules);
    let mut rows = Scores::new(kept);
    for (opening, chance) in decisions(column, solution, kept)? {
        rows.meet(solution, &opening, chance)?;
    }
    // Most rows of the main section, whose stakes come first, have nothing left to settle.
    let settled =
        [Row::Hard, Row::Soft].map(|row| from_fn::<_, 21, _>(|it| rows.settle(row(it as u8))));
    // Each further card makes a holding some ten times rarer.
    let weights: [f64; 22] = from_fn(|cards| 0.1f64.powi(cards as i32));
    for &holding in column.finishes.holdings[1..].iter().filter(|holding| holding.total < 21) {
        let weight = weights[usize::from(holding.len())];
        let is_settled = settled[usize::from(holding.is_soft())][usize::from(holding.total)];
        let asked = &matchup.asked[usize::from(is_settled)..];
        for &stakes in asked.iter().filter(|it| holding.len() >= 2 + u16::from(it.doubles())) {
            let origin = if stakes == Stakes::Free { Origin::Split(2) } else { Origin::Dealt };
            rows.imagine(solution, &Opening::plain(Hand { holding, stakes }, origin), weight)?;
        }
    }
    Ok(chart(rules, &[column.upcard()], |section, row, _| {
        let entry = |row| rows.best(section, row, rules);
        entry(row).or_else(|| entry(row.as_total())).unwrap_or(unmet(section, row))
    }))
}

/// Surrenders in each row whose first two cards do better that way, on average.
fn with_surrender(
    column: &Column,
    solution: &Solution,
    mut chart: Chart,
) -> Result<Chart, AnalysisError> {
    let hits_for = [None, Some(Reach::Spades), Some(Reach::Suited), Some(Reach::Mixed)];
    // What a surrender gains, if it makes way for each of those bonuses.
    let mut gains: BTreeMap<Row, [f64; 4]> = BTreeMap::new();
    for (opening, chance) in &column.openings {
        let situation = opening.situation(solution.matchup);
        if situation.can_surrender {
            let played = solution.open(opening)?.1;
            for (gain, hit_for) in
                gains.entry(situation.row()).or_default().iter_mut().zip(hits_for)
            {
                let hits = hit_for.is_some() && situation.reach >= hit_for;
                let play = if hits { Move::Hit } else { Move::Surrender };
                *gain += chance * (solution.making(opening, play)? - played);
            }
        }
    }
    for row in Row::all() {
        let gains = gains.get(&row).or_else(|| gains.get(&row.as_total())).into_iter().flatten();
        let (entry, mut most) = (chart.entry(Section::Main, row, column.upcard()), 0.0);
        for (&gain, hit_for) in gains.zip(hits_for) {
            if gain > most + TIE {
                let entry = Entry { cell: entry.cell.surrendering(), hit_for, ..entry };
                chart.set_entry(Section::Main, row, column.upcard(), entry);
                most = gain;
            }
        }
    }
    Ok(chart)
}
