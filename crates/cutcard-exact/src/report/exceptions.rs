//! The hands whose exact cards call for another move than their total does.

use cutcard_core::Move;
use cutcard_strategy::{Chart, Row, value_symbol};
use serde::Serialize;

use crate::analyser::Column;
use crate::holding::Holding;
use crate::play::{Opening, Origin, Policy, TIE, Walk};
use crate::{Analyser, AnalysisError};

/// A hand that should not play as a chart says.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = ChartException))]
pub struct Exception {
    /// The hand's cards, highest first: `T 2`.
    pub hand: String,
    /// The row that it plays by.
    #[cfg_attr(feature = "openapi", schema(value_type = String))]
    pub row: Row,
    /// The value of the upcard, with an ace as 1.
    pub upcard: u8,
    /// What the chart does.
    pub chart: Move,
    /// What these cards should do.
    pub best: Move,
    /// The share of rounds in which the chart's player is dealt this hand against this upcard.
    pub chance: f64,
    /// What the better move adds to the edge.
    pub worth: f64,
}

impl Analyser {
    /// The unsplit hands that a chart's player meets and could play better, most valuable first.
    pub fn exceptions(&self, chart: &Chart) -> Result<Vec<Exception>, AnalysisError> {
        let mut all = self.by_upcard(|column| exceptions(column, chart))?.concat();
        all.sort_by(|first, second| second.worth.total_cmp(&first.worth));
        Ok(all)
    }
}

fn exceptions(column: &Column, chart: &Chart) -> Result<Vec<Exception>, AnalysisError> {
    let (by_chart, perfect) = (column.solve(Policy::Chart(chart)), column.solve(Policy::Best));
    let mut walk = Walk::new(&by_chart, Origin::Dealt);
    let mut decisions = Vec::new();
    for &(opening, chance) in &column.openings {
        let (play, _) = by_chart.open(&opening)?;
        walk.make(opening.holding, play, [chance]);
        decisions.push((opening, play, chance));
    }
    decisions.extend(walk.finish().into_iter().map(|visit| {
        let opening = Opening { holding: visit.holding, origin: Origin::Dealt, pair: None };
        (opening, visit.play, visit.reached[0])
    }));

    let mut found: Vec<Exception> = Vec::new();
    for (opening, play, chance) in decisions {
        let (best, returned) = perfect.open(&opening)?;
        let gain = returned - perfect.making(&opening, play)?;
        if gain <= TIE || chance == 0.0 {
            continue;
        }
        let (hand, row) = (spelled(opening.holding), opening.situation(&column.matchup).row());
        let (upcard, chance) = (column.upcard(), column.chance * chance);
        match found.last_mut() {
            // Pairs of tens come once for each rank.
            Some(last) if (&last.hand, last.row, last.best) == (&hand, row, best) => {
                last.chance += chance;
                last.worth += chance * gain;
            }
            _ => {
                let worth = chance * gain;
                found.push(Exception { hand, row, upcard, chart: play, best, chance, worth });
            }
        }
    }
    Ok(found)
}

fn spelled(holding: Holding) -> String {
    let cards = holding.cards.values().rev().flat_map(|value| {
        std::iter::repeat_n(value_symbol(value).to_string(), holding.cards.count(value).into())
    });
    cards.collect::<Vec<_>>().join(" ")
}
