//! The analyser's commands.

pub(crate) mod chart;
pub(crate) mod edge;
mod figures;
pub(crate) mod flags;
pub(crate) mod grade;
pub(crate) mod hand;
pub(crate) mod removal;
pub(crate) mod rule_effects;
pub(crate) mod side_bets;
