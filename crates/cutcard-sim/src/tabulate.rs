//! Putting a way to play of one's own on the fast engine.

use std::ops::RangeInclusive;

use cutcard_core::Rules;
use cutcard_exact::{Analyser, AnalysisError};
use cutcard_strategy::Situation;

/// The counts at which to ask a way to play, for the fast engine to take every answer.
pub const TABULATED_COUNTS: RangeInclusive<i32> = -100..=100;

/// Every choice that a table with these rules can put to a player, [in brief](Situation::in_brief).
/// They are what a [`Tabulated`](cutcard_strategy::Tabulated) player must be asked about.
pub fn situations(rules: &Rules) -> Result<Vec<Situation>, AnalysisError> {
    let at_random = Analyser::new(rules).evaluate(|it| it.situation.in_brief(), |_| [0.2; _])?;
    Ok(at_random.states.into_keys().filter(|it| it.has_choice()).collect())
}
