//! What insurance is worth.

use serde::Serialize;

use crate::cards::{ACE, TEN};
use crate::{Analyser, AnalysisError};

/// The worth of insurance on the first round off a shoe.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = InsuranceOdds))]
pub struct Insurance {
    /// The share of rounds in which it is offered.
    pub offered: f64,
    /// The chance that it wins. It breaks even at a third.
    pub hit_rate: f64,
    /// The expected gain of each unit staked on it.
    pub ev: f64,
    /// What always insuring in full adds to the edge.
    pub always: f64,
    /// What insuring in full adds to the edge when it is done only on the hands that make it pay.
    pub when_favourable: f64,
}

/// The expected gain of one unit at 2:1.
pub(super) fn insurance_gain(natural: f64) -> f64 {
    3.0 * natural - 1.0
}

impl Analyser {
    /// The worth of insurance, unless the rules do not have it or the shoe has no ace.
    pub fn insurance(&self) -> Result<Option<Insurance>, AnalysisError> {
        crate::supported::check(&self.rules)?;
        let shoe = self.shoe().cards();
        if shoe.len() < 4 {
            return Err(AnalysisError::ShoeTooSmall);
        } else if !self.rules.insurance || shoe.count(ACE) == 0 {
            return Ok(None);
        }
        let (ace_up, shoe) = (shoe.chance(ACE), shoe.without(ACE));
        // Over the hands that may insure: their chance, that of a win, and the gain of those it suits.
        let (mut offered, mut won, mut favourable) = (0.0, 0.0, 0.0);
        for first in shoe.values() {
            let rest = shoe.without(first);
            for second in rest.values() {
                let is_natural = (first.min(second), first.max(second)) == (ACE, TEN);
                if !(is_natural && self.rules.player_21_wins) {
                    let chance = ace_up * shoe.chance(first) * rest.chance(second);
                    let natural = rest.without(second).chance(TEN);
                    offered += chance;
                    won += chance * natural;
                    favourable += chance * insurance_gain(natural).max(0.0);
                }
            }
        }
        let ev = insurance_gain(won / offered);
        Ok(Some(Insurance {
            offered,
            hit_rate: won / offered,
            ev,
            always: offered * ev / 2.0,
            when_favourable: favourable / 2.0,
        }))
    }
}
