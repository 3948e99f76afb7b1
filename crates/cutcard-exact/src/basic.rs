//! Total-dependent basic strategy.
//!
//! A cell is shared by many holdings, so it gets the move that is best for them on average, weighted
//! by how often play reaches each. Weights and values both depend on the other cells, so a column is
//! improved until it stops changing.

use std::collections::BTreeMap;

use cutcard_core::Move;
use cutcard_strategy::{Cell, Chart, Row, Situation};

use crate::analyser::Column;
use crate::holding::Holding;
use crate::play::{Opening, Origin, Pair, Policy, Solution, TIE, Walk, best, most_hands};
use crate::{Analyser, AnalysisError};

/// The cells to choose among. Of two that are worth the same, the earlier is chosen.
const CELLS: [Cell; 5] =
    [Cell::Stand, Cell::Hit, Cell::DoubleElseHit, Cell::DoubleElseStand, Cell::Split];

/// Columns settle in two or three passes. This bounds two cells that keep trading places.
const MOST_PASSES: usize = 8;

impl Analyser {
    /// Total-dependent basic strategy for these rules and this shoe.
    ///
    /// As in published charts, the move that a surrender falls back on is the one for a table without
    /// surrender: 16 against a ten is `Rh`, though a 16 of three or more cards does better to stand, on average.
    pub fn basic_strategy(&self) -> Result<Chart, AnalysisError> {
        let columns = self.by_upcard(|column| Ok((column.upcard(), generate(column)?)))?;
        Ok(Chart::from_fn(|row, upcard| {
            let column = columns.iter().find(|(generated, _)| *generated == upcard);
            column.map_or(unmet(row), |(_, chart)| chart.cell(row, upcard))
        }))
    }
}

/// A chart whose cells for this column's upcard are basic strategy.
pub(crate) fn generate(column: &Column) -> Result<Chart, AnalysisError> {
    let mut chart = improved(column, &column.solve(Policy::Best))?;
    for _ in 1..MOST_PASSES {
        let solution = column.solve(Policy::Chart(&chart));
        let next = improved(column, &solution)?;
        if next == chart {
            return with_surrender(column, &solution, next);
        }
        chart = next;
    }
    with_surrender(column, &column.solve(Policy::Chart(&chart)), chart.clone())
}

/// The cell for a hand that the shoe cannot deal.
fn unmet(row: Row) -> Cell {
    match row.as_total() {
        Row::Hard(17..) | Row::Soft(18..) => Cell::Stand,
        _ => Cell::Hit,
    }
}

/// What each of [`CELLS`] would return in one row.
#[derive(Default)]
struct Scores {
    /// Over the hands that play reaches.
    reached: [f64; 5],
    /// Over all the row's hands, were they not allowed to double. This settles what never comes up.
    fallback: [f64; 5],
}

impl Scores {
    fn best(&self, row: Row) -> Cell {
        let cells = if matches!(row, Row::Pair(_)) { CELLS.len() } else { CELLS.len() - 1 };
        let score = |place: usize| (self.reached[place], self.fallback[place]);
        CELLS[(0..cells).fold(0, |best, next| if score(next) > score(best) { next } else { best })]
    }
}

/// The best cells, surrender aside, for a player who goes on to play as `solution` does.
fn improved(column: &Column, solution: &Solution) -> Result<Chart, AnalysisError> {
    let matchup = solution.matchup;
    let mut rows: BTreeMap<Row, Scores> = BTreeMap::new();
    for (opening, chance) in decisions(column, solution)? {
        let situation = opening.situation(matchup);
        let scores = rows.entry(situation.row()).or_default();
        for (place, cell) in CELLS.into_iter().enumerate() {
            let returned =
                |can_double| solution.making(&opening, cell.choose(can_double, false, true));
            scores.reached[place] += chance * returned(situation.can_double)?;
            if situation.pair.is_some() {
                scores.fallback[place] += chance * returned(false)?;
            }
        }
    }
    for &holding in matchup.holdings.iter().filter(|holding| holding.len() >= 2) {
        let scores = rows.entry(matchup.situation(holding, Origin::Dealt).row()).or_default();
        // Each further card makes a holding some ten times rarer.
        let weight = 0.1f64.powi(holding.len().into());
        for (score, cell) in scores.fallback.iter_mut().zip(CELLS) {
            *score += weight * solution.playing(holding, cell.choose(false, false, true));
        }
    }
    let cell = |row| rows.get(&row).map(|scores| scores.best(row));
    let cells: BTreeMap<Row, Cell> = Row::all()
        .map(|row| (row, cell(row).or_else(|| cell(row.as_total())).unwrap_or(unmet(row))))
        .collect();
    Ok(Chart::from_fn(|row, _| cells[&row]))
}

/// The decisions that a player who never surrenders meets, with their chances.
fn decisions(column: &Column, solution: &Solution) -> Result<Vec<(Opening, f64)>, AnalysisError> {
    let mut decisions = Vec::new();
    let mut meet = |holding: Holding, origin, pair, chance| {
        if solution.matchup.situation(holding, origin).can_hit {
            decisions.push((Opening { holding, origin, pair }, chance));
        }
    };
    let mut dealt = Walk::new(solution, Origin::Dealt);
    let mut splitting: BTreeMap<u8, f64> = BTreeMap::new();
    for &(opening @ Opening { holding, origin, pair }, chance) in &column.openings {
        let Some(Pair { value, .. }) = pair else {
            dealt.arrive(holding, [chance]);
            continue;
        };
        meet(holding, origin, pair, chance);
        let moves = solution.moves(&opening)?;
        match best(moves.into_iter().filter(|(play, _)| *play != Move::Surrender)).0 {
            Move::Split => *splitting.entry(value).or_default() += chance,
            play => drop(dealt.make(holding, play, [chance])),
        }
    }
    for visit in dealt.finish() {
        meet(visit.holding, Origin::Dealt, None, visit.reached[0]);
    }
    for (value, chance) in splitting {
        // As weights, two hands are near enough, and one in a hundred pairs left unsplit at a full seat.
        let unsplit = if most_hands(solution.matchup.rules, value) > 2 { 0.01 } else { 1.0 };
        for visit in Walk::after_split(solution, value).finish() {
            let reached = visit.reached[0] + unsplit * visit.reached[1];
            meet(visit.holding, Origin::Split(value), None, 2.0 * chance * reached);
        }
    }
    Ok(decisions)
}

/// Surrenders in each row whose first two cards do better that way, on average.
fn with_surrender(
    column: &Column,
    solution: &Solution,
    mut chart: Chart,
) -> Result<Chart, AnalysisError> {
    let mut gains: BTreeMap<Row, f64> = BTreeMap::new();
    for (opening, chance) in &column.openings {
        if let situation @ Situation { can_surrender: true, .. } =
            opening.situation(solution.matchup)
        {
            let gain = solution.making(opening, Move::Surrender)? - solution.open(opening)?.1;
            *gains.entry(situation.row()).or_default() += chance * gain;
        }
    }
    for row in Row::all() {
        if gains.get(&row).or_else(|| gains.get(&row.as_total())).is_some_and(|gain| *gain > TIE) {
            chart.set(row, column.upcard(), chart.cell(row, column.upcard()).surrendering());
        }
    }
    Ok(chart)
}
