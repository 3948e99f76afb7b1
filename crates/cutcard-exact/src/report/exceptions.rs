//! The hands whose exact cards call for another move than their total does.

use cutcard_core::Move;
use cutcard_strategy::{Chart, Reach, Row, Situation, value_symbol};
use serde::Serialize;

use crate::analyser::Column;
use crate::holding::Holding;
use crate::play::{Origin, Policy, TIE, Visit, Walk};
use crate::{Analyser, AnalysisError, Splits};

/// A hand that should not play as a chart says.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = ChartException))]
pub struct Exception {
    /// The hand's cards, highest first, and any suits or doubles that matter: `T 2`, `8 7 in spades`
    /// or `9 4 3 doubled`.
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
        let mut all = self.by_upcard(|column| exceptions(column, chart, self.splits))?.concat();
        all.sort_by(|first, second| second.worth.total_cmp(&first.worth));
        Ok(all)
    }
}

fn exceptions(
    column: &Column,
    chart: &Chart,
    splits: Splits,
) -> Result<Vec<Exception>, AnalysisError> {
    let by_chart = column.solve(Policy::Chart(chart));
    let (perfect, matchup) = (column.solve(Policy::Best(splits)), &column.matchup);
    let mut walk = Walk::new(matchup.shoe);
    for &(opening, chance) in &column.openings {
        walk.make(matchup, opening, by_chart.open(&opening)?.0, chance);
    }
    let mut found: Vec<Exception> = Vec::new();
    for Visit { opening, play, chance } in walk.finish(by_chart.returns(), Origin::Dealt) {
        let (best, returned) = perfect.open(&opening)?;
        let gain = returned - perfect.making(&opening, play)?;
        if gain <= TIE || chance == 0.0 {
            continue;
        }
        let situation = opening.situation(matchup);
        let (hand, row) = (spelled(opening.hand.holding, situation), situation.row());
        let (upcard, chance) = (column.upcard(), column.chance * chance);
        // Two cards may come more than once, for the ranks and suits that they and the upcard have.
        let is_same =
            |known: &&mut Exception| (&known.hand, known.row, known.best) == (&hand, row, best);
        match found.iter_mut().filter(|_| situation.cards == 2).find(is_same) {
            Some(known) => {
                known.chance += chance;
                known.worth += chance * gain;
            }
            None => {
                let worth = chance * gain;
                found.push(Exception { hand, row, upcard, chart: play, best, chance, worth });
            }
        }
    }
    Ok(found)
}

fn spelled(holding: Holding, situation: Situation) -> String {
    let cards = holding.cards.values().rev().flat_map(|value| {
        std::iter::repeat_n(value_symbol(value).to_string(), holding.cards.count(value).into())
    });
    let note = match (situation.reach, situation.doubles) {
        (Some(Reach::Mixed), _) => " unsuited",
        (Some(Reach::Suited), _) => " suited",
        (Some(Reach::Spades), _) => " in spades",
        (None, 0) => "",
        (None, 1) => " doubled",
        (None, 2) => " doubled twice",
        (None, _) => " doubled three times",
    };
    cards.collect::<Vec<_>>().join(" ") + note
}
