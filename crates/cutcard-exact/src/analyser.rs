//! The rules and the shoe that questions are asked about.

use std::rc::Rc;

use cutcard_core::{Card, Rules, Splitting};
use cutcard_strategy::Chart;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::basic;
use crate::holding::Holding;
use crate::play::{Finishes, Matchup, Opening, Origin, Policy, Solution};
use crate::{AnalysisError, Composition, supported};

/// How the player chooses moves.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Play<'a> {
    /// The best move for the hand's exact cards and the upcard. Split hands play as the
    /// analyser's [`Splits`] say.
    CompositionDependent,
    /// The chart that [`Analyser::basic_strategy`] gives.
    Basic,
    /// A given chart.
    Chart(&'a Chart),
}

/// How composition-dependent play goes on after a split.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "lowercase")]
pub enum Splits {
    /// Each hand makes the best move for its own cards and stakes, knowing that the pair is gone.
    /// The pair is split again up to the number of hands that is worth the most.
    #[default]
    Own,
    /// Each hand plays as the same cards would unsplit, and the pair is split again whenever the
    /// rules allow. This is "CDZ-", the convention of most published figures.
    Cdz,
}

/// Answers questions about the first round off one shoe, under one set of rules.
///
/// It works on the caller's thread unless it is made [`parallel`](Analyser::parallel), and its
/// answers are the same to the last bit either way.
#[derive(Debug, Clone)]
pub struct Analyser {
    pub(crate) rules: Rules,
    /// The shoe, unless it is the rules' full one.
    pub(crate) given_shoe: Option<Composition>,
    pub(crate) splits: Splits,
    parallel: bool,
}

/// All the rounds that start with one upcard.
pub(crate) struct Column<'a> {
    pub(crate) matchup: Matchup<'a>,
    pub(crate) finishes: Rc<Finishes<1>>,
    /// The chance of the upcard.
    pub(crate) chance: f64,
    pub(crate) openings: Vec<(Opening, f64)>,
}

impl Analyser {
    /// An analyser of a full shoe.
    pub fn new(rules: &Rules) -> Analyser {
        Analyser { rules: rules.clone(), given_shoe: None, splits: Splits::Own, parallel: false }
    }

    /// Deals from this shoe instead, whatever the rules say of decks.
    pub fn with_shoe(self, shoe: Composition) -> Analyser {
        Analyser { given_shoe: Some(shoe), ..self }
    }

    /// Plays split hands this way.
    pub fn with_splits(self, splits: Splits) -> Analyser {
        Analyser { splits, ..self }
    }

    /// Spreads the work over the current `rayon` pool.
    pub fn parallel(self) -> Analyser {
        Analyser { parallel: true, ..self }
    }

    /// The shoe that is dealt from.
    pub fn shoe(&self) -> Composition {
        self.shoe_after(&[])
    }

    /// The shoe, which the cards `seen` have left already.
    pub(crate) fn shoe_after(&self, seen: &[Card]) -> Composition {
        let shoe = self.given_shoe.unwrap_or_else(|| Composition::full(&self.rules));
        let shoe = shoe.suited_for(&self.rules, seen);
        if self.rules.split == Splitting::Value { shoe.with_tens_alike() } else { shoe }
    }

    /// The player's expected gain from a round, in antes, without insurance or side bets. The house
    /// edge is its negative.
    pub fn edge(&self, play: Play) -> Result<f64, AnalysisError> {
        self.average(play, |column, solution| solution.gain(&column.openings))
    }

    /// The average over upcards of some measure of a way to play.
    pub(crate) fn average(
        &self,
        play: Play,
        measure: impl Fn(&Column, &Solution) -> Result<f64, AnalysisError> + Sync,
    ) -> Result<f64, AnalysisError> {
        let parts = self.by_upcard(|column| {
            let generated;
            let policy = match play {
                Play::CompositionDependent => Policy::Best(self.splits),
                Play::Chart(chart) => Policy::Chart(chart),
                Play::Basic => {
                    generated = basic::generate(column)?;
                    Policy::Chart(&generated)
                }
            };
            Ok(column.chance * measure(column, &column.solve(policy))?)
        })?;
        Ok(parts.iter().sum())
    }

    /// Does some work for each upcard that the shoe has, lowest first.
    pub(crate) fn by_upcard<T: Send>(
        &self,
        work: impl Fn(&Column) -> Result<T, AnalysisError> + Sync,
    ) -> Result<Vec<T>, AnalysisError> {
        supported::check(&self.rules)?;
        let shoe = self.shoe();
        let cards = shoe.cards();
        let upcards: Vec<u8> = cards.values().collect();
        let column = |&upcard: &u8| {
            let matchup = Matchup::new(&self.rules, upcard, cards.without(upcard), Holding::EMPTY)?;
            let (finishes, openings) = (Finishes::all(&matchup), Opening::all(&matchup, shoe));
            work(&Column { matchup, finishes, chance: cards.chance(upcard), openings })
        };
        if upcards.is_empty() {
            Err(AnalysisError::ShoeTooSmall)
        } else if self.parallel {
            upcards.par_iter().with_max_len(1).map(column).collect()
        } else {
            upcards.iter().map(column).collect()
        }
    }
}

impl Column<'_> {
    pub(crate) fn upcard(&self) -> u8 {
        self.matchup.dealer.upcard
    }

    pub(crate) fn solve<'a>(&'a self, policy: Policy<'a>) -> Solution<'a> {
        Solution::new(&self.matchup, &self.finishes, policy, Origin::Dealt)
    }
}
